"""The pool as arrays of pieces and targets, and batches in which several rows may form one text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from tokenizers import Tokenizer

from figlang._arrays import FloatArray, IntArray, bounds, lengths, ranges, run_means
from figlang.encoder import _heads as heads
from figlang.encoder._pieces import PASSAGE_PIECES, SENTENCE_START, cut
from figlang.encoder._reading import opinion, softmax
from figlang.text import TokenBatch
from training.encoder.settings import Settings

TEXT_LABELS = {"irony": 1, "sarcasm": 1, "irony_type": 4, "sentiment": 3, "polarity": 1}
"""Each label of a text, and the number of logits that predict it."""
WORD_LABELS = ("metaphor", "idiom")

_COLLECTED_FOR_SARCASM = {"isarcasm": 0.5} | dict.fromkeys(
    ["ghosh", "iac2", "sarcasm-v2", "reddit", "semeval2018", "semeval2015", "semeval2015-untagged"],
    1.0,
)


def token_labels(pool: pd.DataFrame, batch: TokenBatch, column: str) -> FloatArray:
    """A per-word column of the pool, for each of the batch's tokens. NaN where there is none."""
    labels = np.full(len(batch.ids), np.nan, np.float32)
    if column not in pool:
        return labels
    for row in np.flatnonzero(pool[column].notna()):
        tokens = slice(*batch.text_bounds[row : row + 2])
        starts, sizes, values = (
            np.asarray(pool[c].iat[row]) for c in ("word_start", "word_length", column)
        )
        if len(starts):
            word = starts.searchsorted(batch.starts[tokens], "right") - 1
            inside = (word >= 0) & (batch.starts[tokens] < (starts + sizes)[word])
            labels[tokens] = np.where(inside, values[word], np.nan)
    if column in WORD_LABELS:
        labels[labels < 0] = np.nan
    return labels


@dataclass
class Batch:
    """``B`` texts padded to ``L`` pieces, made of ``R`` rows with ``S`` sentences in all."""

    pieces: IntArray  # (B, L)
    marks: IntArray  # (B, L)
    mask: IntArray  # (B, L)
    places: IntArray  # (N,), where the rows' pieces lie in the flattened (B, L)
    piece_text: IntArray  # (N,), below B
    piece_sentence: IntArray  # (N,), below S
    row_sentences: IntArray  # (R, most sentences), the last one repeated as padding
    row_targets: dict[str, FloatArray]  # (R, ...)
    text_targets: dict[str, FloatArray]  # (B, ...)
    piece_targets: dict[str, FloatArray]  # (N,)


class Examples:
    """A pool, cut into pieces once. Targets are NaN where unknown, and classes are one-hot."""

    def __init__(self, pool: pd.DataFrame, tokenizer: Tokenizer, settings: Settings) -> None:
        self.pool = pool
        self.tokens = batch = TokenBatch(pool["text"].tolist())
        self.pieces = cut(tokenizer, batch)
        self._frame = tokenizer.encode("").ids
        edges = self.pieces.token_bounds[batch.text_bounds]
        self.starts, self.sizes = edges[:-1], np.diff(edges).clip(max=PASSAGE_PIECES)
        self.row_targets = {
            prefix + label: _targets(pool, prefix + label, width)
            for label, width in TEXT_LABELS.items()
            for prefix in ("", "teacher_")
        }
        self.row_targets["lean"] = _leans(pool["source"], settings)
        self.piece_targets = {}
        for column in (*WORD_LABELS, *(f"teacher_{label}" for label in WORD_LABELS)):
            targets = np.full(len(self.pieces.ids), np.nan, np.float32)
            targets[self.pieces.token_bounds[:-1]] = token_labels(pool, batch, column)
            self.piece_targets[column] = targets
        self.piece_targets["teacher_idiom"][np.isnan(self.piece_targets["idiom"])] = np.nan

    def batch(self, texts: Sequence[Sequence[int]], hidden: float = 0) -> Batch:
        """Lay out texts, each given as the rows that it joins, with a share of pieces hidden."""
        rows = np.concatenate(texts)
        row_text = np.repeat(np.arange(len(texts)), lengths(texts))
        taken = ranges(self.starts[rows], self.sizes[rows])
        sizes = np.bincount(row_text, self.sizes[rows]).astype(np.intp)
        width = -(-(sizes.max() + 2) // 8) * 8
        origins = np.arange(len(texts)) * width
        places = ranges(origins + 1, sizes)
        pieces, marks = np.zeros((2, len(texts), width), np.int64)
        pieces.flat[places], marks.flat[places] = self.pieces.ids[taken], self.pieces.marks[taken]
        blank = np.random.default_rng(rows).random(len(places)) < hidden
        pieces.flat[places[blank]] = 0
        pieces.flat[origins], pieces.flat[origins + sizes + 1] = self._frame

        piece_sentence = (self.pieces.marks[taken] >= SENTENCE_START).cumsum() - 1
        row_edges = bounds(self.sizes[rows])
        first, last = piece_sentence[row_edges[:-1]], piece_sentence[row_edges[1:] - 1]
        steps = np.arange((last - first).max() + 1)
        row_targets = {name: values[rows] for name, values in self.row_targets.items()}
        return Batch(
            pieces=pieces,
            marks=marks,
            mask=(np.arange(width) < sizes[:, None] + 2).astype(np.int64),
            places=places,
            piece_text=np.repeat(np.arange(len(texts)), sizes),
            piece_sentence=piece_sentence,
            row_sentences=np.minimum(first[:, None] + steps, last[:, None]),
            row_targets=row_targets,
            text_targets=_text_targets(row_targets, bounds(lengths(texts))),
            piece_targets={
                name: np.where(blank, np.nan, values[taken])
                for name, values in self.piece_targets.items()
            },
        )


def _leans(sources: pd.Series, settings: Settings) -> FloatArray:
    """What to add to each row's scores before the loss: (n_rows, N_SCORES).

    A corpus collected to be half sarcastic would teach that its topics and its style are. Given
    its head start here, the network learns only what sets a sarcastic text apart.
    """
    leans = np.zeros((len(sources), heads.N_SCORES), np.float32)
    lean = sources.map(_COLLECTED_FOR_SARCASM).fillna(0).to_numpy()[:, None]
    leans[:, [heads.IRONY, heads.SARCASM]] = lean * settings.sarcasm_lean
    negative = [heads.SENTIMENT.start, heads.SENTENCE_SENTIMENT.start]
    leans[:, negative] = lean * settings.negative_lean
    return leans


def _targets(pool: pd.DataFrame, column: str, width: int) -> FloatArray:
    targets = np.full((len(pool), width), np.nan, np.float32)
    if column in pool and (known := pool[column].notna().to_numpy()).any():
        values = np.array(pool.loc[known, column].tolist())
        is_class = width > 1 and values.ndim == 1
        targets[known] = (
            np.eye(width)[values.astype(int)] if is_class else values.reshape(-1, width)
        )
    return targets


def _text_targets(rows: dict[str, FloatArray], edges: IntArray) -> dict[str, FloatArray]:
    """A text of one row has its targets. A joined one has the sentiment of its opinionated rows."""
    joined = np.diff(edges) > 1
    targets = {
        name: np.where(joined[:, None], np.nan, values[edges[:-1]]) for name, values in rows.items()
    }

    def best(label: str, teacher: FloatArray) -> FloatArray:
        return np.where(np.isnan(teacher), rows[label], teacher)

    sentiment = best("sentiment", softmax(rows["teacher_sentiment"]))
    # People who give one complaint and one compliment are more often unhappy than not.
    weights = opinion(sentiment) * (1 + 0.5 * sentiment[:, 0])
    for label, values in [
        ("sentiment", sentiment),
        ("polarity", best("polarity", rows["teacher_polarity"])),
    ]:
        targets[label][joined] = run_means(values, edges, weights)[joined]
    return targets
