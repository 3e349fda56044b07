"""The teacher's and the student's outputs, and how pieces' logits become those of texts."""

from typing import NamedTuple

import torch
from torch import Tensor

from figlang._arrays import IntArray
from figlang.deep import EncoderNetwork
from figlang.encoder import Output
from training.encoder.domains import DOMAINS
from training.encoder.examples import Batch
from training.encoder.targets import FIGURES, WORD_LABELS

SENTENCE_OUTPUTS = (*FIGURES, "sentence_sentiment", "sentence_polarity")
_NAMES = (*SENTENCE_OUTPUTS, "irony_type", "sentiment", "polarity", "weight", *WORD_LABELS, "topic")
OUTPUTS = {name: Output.named(name) for name in _NAMES} | {"domain": Output("word", DOMAINS)}


class Scores(NamedTuple):
    """A batch's logits by output, with a row for each piece, sentence, passage or text."""

    pieces: dict[str, Tensor]
    sentences: dict[str, Tensor]
    passages: dict[str, Tensor]
    texts: dict[str, Tensor]


def score(network: EncoderNetwork, batch: Batch) -> Scores:
    """Run a batch, and pool it as `figlang.encoder` does."""
    hidden = hidden_states(network, batch.ids, batch.marks, batch.mask, batch.positions)

    def heads(level: str, states: Tensor) -> dict[str, Tensor]:
        levels = (level,) if level == "word" else (level, "vector")
        names = [name for name, output in OUTPUTS.items() if output.level in levels]
        return {name: network.heads[name](states) for name in names}

    def means(values: Tensor, groups: IntArray, weights: Tensor) -> Tensor:
        weighted = torch.cat([values * weights, weights], dim=1)
        totals = weighted.new_zeros(groups[-1] + 1, weighted.shape[1])
        totals = totals.index_add(0, network.tensor(groups), weighted)
        return totals[:, :-1] / totals[:, -1:]

    with torch.autocast(hidden.device.type, enabled=False):
        ones = torch.ones_like(hidden[:, :1])
        sentences = heads("sentence", means(hidden, batch.piece_sentence, ones))
        passages = heads("passage", means(hidden, batch.piece_passage, ones))
        sizes = network.tensor(batch.mask.sum(axis=1, keepdims=True) - 2)
        weights = sizes * passages["weight"].clamp(-10, 10).exp()
        texts = {
            name: means(passages[name], batch.passage_text, weights)
            for name in ("polarity", "irony_type")
        }
        mixture = means(passages["sentiment"].softmax(1), batch.passage_text, weights)
        texts["sentiment"] = mixture.clamp(min=1e-9).log()
        return Scores(heads("word", hidden), sentences, passages, texts)


def hidden_states(network: EncoderNetwork, *framed: IntArray) -> Tensor:
    """The last hidden state of each piece, given what `Examples.frame` returns."""
    *inputs, positions = framed
    return network(*inputs).flatten(0, 1).index_select(0, network.tensor(positions)).float()
