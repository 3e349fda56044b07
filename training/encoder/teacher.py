"""Label the pool with a trained network's logits, for a smaller one to learn from."""

import numpy as np
import pandas as pd
import torch

from figlang._arrays import ranges
from figlang.encoder import _heads as heads
from training.encoder.examples import WORD_LABELS, Examples, token_labels
from training.encoder.network import Network


@torch.inference_mode()
def label(examples: Examples, network: Network) -> pd.DataFrame:
    """The pool with its ``teacher_`` columns, and with figlang's own tokens as its words."""
    pool, tokens = examples.pool.copy(), examples.tokens
    texts = np.full((len(pool), heads.N_SCORES), np.nan, np.float32)
    words = np.full((len(examples.pieces.ids), len(WORD_LABELS)), np.nan, np.float32)
    filled = np.flatnonzero(examples.sizes)
    by_size = filled[examples.sizes[filled].argsort()]
    for rows in np.array_split(by_size, -(-len(by_size) // network.settings.batch_size)):
        batch = examples.batch([[row] for row in rows])
        scores = network(batch)
        sentences, whole = network.pooled(scores, batch)
        marked = [heads.IRONY, heads.SARCASM]
        whole[:, marked] = sentences.amax(dim=1)[:, marked]
        texts[rows] = whole.cpu()
        taken = ranges(examples.starts[rows], examples.sizes[rows])
        words[taken] = scores[:, [heads.METAPHOR, heads.IDIOM]].cpu()

    per_token = {"word_start": tokens.starts, "word_length": tokens.ends - tokens.starts}
    for name, logits in zip(WORD_LABELS, words[examples.pieces.token_bounds[:-1]].T, strict=True):
        per_token[name] = np.nan_to_num(token_labels(pool, tokens, name), nan=-1).astype(np.int8)
        per_token[f"teacher_{name}"] = logits
    return pool.assign(
        teacher_irony=texts[:, heads.IRONY],
        teacher_sarcasm=texts[:, heads.SARCASM],
        teacher_irony_type=list(texts[:, heads.IRONY_TYPE]),
        teacher_sentiment=list(texts[:, heads.SENTIMENT]),
        teacher_polarity=texts[:, heads.POLARITY],
        **{name: np.split(values, tokens.text_bounds[1:-1]) for name, values in per_token.items()},
    )
