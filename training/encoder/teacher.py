"""Label the pool with a trained network's logits, for a smaller one to learn from."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch

from figlang._arrays import FloatArray, ranges
from figlang.deep import EncoderNetwork
from figlang.encoder._pieces import PASSAGE_PIECES
from training.encoder import labels, targets
from training.encoder.examples import Examples, by_size
from training.encoder.network import SENTENCE_OUTPUTS, score

STORED = labels.FOLDER / "teacher.parquet"
"""The built-in model's teacher's logits, by the hash of each text."""

_STEPS_A_LOGIT = 4
_BATCH_PIECES = 32_000
_TAUGHT_WORDS = ("metaphor", "idiom")


class Taught(NamedTuple):
    """A network's logits for a pool. They are zeros for a row that it did not read."""

    rows: FloatArray  # sentiment and polarity
    sentences: FloatArray  # SENTENCE_OUTPUTS
    tokens: FloatArray  # metaphor and idiom


@torch.inference_mode()
def read(network: EncoderNetwork, examples: Examples) -> Taught:
    """Run a network over every row that is not a twin."""
    edges = examples.pieces.sentence_bounds
    rows = np.zeros((len(examples.sizes), 4), np.float32)
    sentences = np.zeros((len(edges) - 1, sum(targets.SENTENCE_LABELS.values())), np.float32)
    pieces = np.zeros((edges[-1], len(_TAUGHT_WORDS)), np.float32)
    wanted = np.flatnonzero((examples.sizes > 0) & (examples.originals < 0))
    for chosen in by_size(examples.sizes[wanted], _BATCH_PIECES):
        batch = examples.batch(wanted[chosen, None].tolist())
        with torch.autocast("cuda", torch.bfloat16, enabled=network.marks.weight.is_cuda):
            scores = score(network, batch)
        sizes = (edges[batch.sentences + 1] - edges[batch.sentences]).clip(max=PASSAGE_PIECES)
        for table, index, found, names in [
            (rows, wanted[chosen], scores.texts, ("sentiment", "polarity")),
            (sentences, batch.sentences, scores.sentences, SENTENCE_OUTPUTS),
            (pieces, ranges(edges[batch.sentences], sizes), scores.pieces, _TAUGHT_WORDS),
        ]:
            table[index] = torch.cat([found[name] for name in names], dim=1).cpu()
    return Taught(rows, sentences, pieces[examples.pieces.token_bounds[:-1]])


def store(examples: Examples, taught: Taught, path: Path) -> None:
    """Write the logits of training texts and their sentences, rounded to a byte each."""
    by_text = np.split(_rounded(taught.sentences), examples.tokens.text_sentence_bounds[1:-1])
    table = pd.DataFrame(
        {
            "hash": examples.pool["text"].map(labels.text_hash),
            "text": list(_rounded(taught.rows)),
            "sentences": [logits.ravel() for logits in by_text],
        }
    )
    kept = (examples.pool["split"] == "train") & (examples.originals < 0) & (examples.sizes > 0)
    table = table[kept].drop_duplicates("hash").sort_values("hash")
    table.to_parquet(path, index=False, compression="zstd", compression_level=15)


def with_stored(pool: pd.DataFrame, path: Path) -> pd.DataFrame:
    """Add stored logits to the pool. A text keeps any that a soft-label file gave it."""
    hashes = pool["text"].map(labels.text_hash).where(pool["original"].isna())
    found = (
        hashes.to_frame("hash").join(pd.read_parquet(path).set_index("hash"), on="hash").dropna()
    )
    text, sentences = (found[name] / _STEPS_A_LOGIT for name in ("text", "sentences"))
    pool = pool.assign(teacher_sentences=sentences)
    for name, logits in [("teacher_sentiment", text.str[:3]), ("teacher_polarity", text.str[3])]:
        pool[name] = pool[name].fillna(logits) if name in pool else logits
    return pool


def with_words(examples: Examples, taught: Taught) -> pd.DataFrame:
    """Add each word's logits, with figlang's own tokens as the words of the training rows."""
    pool, tokens = examples.pool, examples.tokens
    known = targets.of_tokens(pool, tokens)
    columns = {"word_start": tokens.starts, "word_length": tokens.ends - tokens.starts}
    columns |= {name: np.nan_to_num(known[name], nan=-1) for name in targets.WORD_LABELS}
    columns |= {f"teacher_{n}": x for n, x in zip(_TAUGHT_WORDS, taught.tokens.T, strict=True)}
    split = {name: np.split(values, tokens.text_bounds[1:-1]) for name, values in columns.items()}
    table = pd.DataFrame(split, pool.index)[examples.originals < 0]
    return pool.assign(**dict(table.items()))


def _rounded(logits: FloatArray) -> np.ndarray:
    return (logits * _STEPS_A_LOGIT).round().clip(-40, 40).astype(np.int8)
