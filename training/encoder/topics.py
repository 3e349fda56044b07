"""The untouched base model's vectors, which the topic output learns to keep."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from figlang._arrays import IntArray, ranges
from figlang.deep import EncoderNetwork
from figlang.encoder._pieces import PASSAGE_PIECES
from training.encoder.examples import Examples, by_size


class Topics(NamedTuple):
    """A vector for each of the pool's sentences and rows, each read alone."""

    sentences: Tensor
    rows: Tensor


@torch.no_grad()
def base_vectors(base: EncoderNetwork, examples: Examples, batch_pieces: int) -> Topics:
    """The mean hidden states, start and end pieces included, as sentence-transformers has them."""
    device = base.marks.weight.device

    def vectors(edges: IntArray) -> Tensor:
        sizes = np.diff(edges).clip(max=PASSAGE_PIECES)
        found = torch.zeros(len(sizes), base.marks.embedding_dim, dtype=torch.half, device=device)
        for chosen in by_size(sizes, batch_pieces):
            ids, marks, mask, _ = examples.frame(
                ranges(edges[chosen], sizes[chosen]), sizes[chosen]
            )
            with torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda"):
                hidden = base(ids, marks, mask)
            shares = base.tensor(mask / mask.sum(axis=1, keepdims=True)).float()
            found[base.tensor(chosen)] = (hidden * shares[..., None]).sum(1).half()
        return found

    base.eval()
    return Topics(vectors(examples.pieces.sentence_bounds), vectors(examples.pieces.text_bounds))
