"""The pool as arrays of pieces, and batches in which several rows may form one text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from tokenizers import Tokenizer

from figlang._arrays import IntArray, bounds, lengths, ranges
from figlang.encoder._pieces import PASSAGE_PIECES, cut
from figlang.text import TokenBatch
from training.encoder import targets
from training.encoder.settings import Settings
from training.encoder.targets import Targets

Texts = Sequence[Sequence[int]]
"""Texts, each given as the rows of the pool that it joins."""


@dataclass
class Batch:
    """``T`` texts, made of ``R`` rows with ``S`` sentences, as ``P`` passages with ``N`` pieces."""

    ids: IntArray  # (P, L), padded
    marks: IntArray  # (P, L)
    mask: IntArray  # (P, L)
    positions: IntArray  # (N,), of the pieces in the flattened (P, L)
    piece_sentence: IntArray  # (N,), below S
    piece_passage: IntArray  # (N,), below P
    passage_text: IntArray  # (P,), below T
    row_sentences: IntArray  # (R, most sentences), the last one repeated as padding
    sentences: IntArray  # (S,), among all the pool's sentences
    whole_rows: IntArray  # (2, n): the passages that are exactly one row, and those rows
    twins: IntArray  # (2, n): the texts that are twins, and their originals
    twin_rows: IntArray  # (2, n): the same, among the rows
    text_targets: Targets  # (T, ...)
    row_targets: Targets  # (R, ...)
    sentence_targets: Targets  # (S, ...)
    piece_targets: Targets  # (N,)


class Examples:
    """A pool, cut into pieces once."""

    def __init__(self, pool: pd.DataFrame, tokenizer: Tokenizer, settings: Settings) -> None:
        self.pool = pool
        self.tokens = batch = TokenBatch(pool["text"].tolist())
        self.pieces = cut(tokenizer, batch)
        self.sizes = np.diff(self.pieces.text_bounds)
        self.originals = pool["original"].fillna(-1).to_numpy(int)
        self._ends = tokenizer.encode("").ids
        self._row_targets = targets.of_rows(pool, settings)
        self._sentence_targets = targets.of_sentences(pool, batch)
        self._piece_targets = {}
        for name, values in targets.of_tokens(pool, batch).items():
            self._piece_targets[name] = np.full(len(self.pieces.ids), np.nan, np.float32)
            self._piece_targets[name][self.pieces.token_bounds[:-1]] = values

    def batch(self, texts: Texts, hidden: float = 0) -> Batch:
        """Lay out texts in passages as the encoder will, with a share of their pieces hidden."""
        rows, text_rows = np.concatenate(texts), bounds(lengths(texts))
        counts = np.diff(self.tokens.text_sentence_bounds)[rows]
        sentences = ranges(self.tokens.text_sentence_bounds[rows], counts)
        starts = self.pieces.sentence_bounds[sentences]
        sizes = (self.pieces.sentence_bounds[sentences + 1] - starts).clip(max=PASSAGE_PIECES)
        taken, row_edges = ranges(starts, sizes), bounds(counts)
        sentence_text = np.arange(len(texts)).repeat(np.diff(row_edges[text_rows]))
        firsts = _pack(sizes, sentence_text)
        passage_sizes, passage_text = np.add.reduceat(sizes, firsts), sentence_text[firsts]

        ids, marks, mask, positions = self.frame(taken, passage_sizes)
        blank = np.random.default_rng(rows).random(len(taken)) < hidden
        ids.flat[positions[blank]] = 0
        leading = rows[text_rows[:-1]]
        whole = np.flatnonzero(self.sizes[leading[passage_text]] == passage_sizes)
        whole = whole[np.diff(text_rows)[passage_text[whole]] == 1]
        twins = np.flatnonzero(self.originals[leading[1:]] == leading[:-1])
        row_targets = {name: values[rows] for name, values in self._row_targets.items()}
        return Batch(
            ids,
            marks,
            mask,
            positions,
            piece_sentence=np.arange(len(sizes)).repeat(sizes),
            piece_passage=np.arange(len(firsts)).repeat(passage_sizes),
            passage_text=passage_text,
            row_sentences=np.minimum(
                row_edges[:-1, None] + np.arange(counts.max()), row_edges[1:, None] - 1
            ),
            sentences=sentences,
            whole_rows=np.stack([whole, leading[passage_text[whole]]]),
            twins=np.stack([twins + 1, twins]),
            twin_rows=text_rows[np.stack([twins + 1, twins])],
            text_targets=targets.of_texts(row_targets, text_rows),
            row_targets=row_targets,
            sentence_targets={n: values[sentences] for n, values in self._sentence_targets.items()},
            piece_targets={
                name: np.where(blank, np.nan, values[taken])
                for name, values in self._piece_targets.items()
            },
        )

    def frame(self, taken: IntArray, sizes: IntArray) -> tuple[IntArray, ...]:
        """The ids, marks and mask of passages of these sizes, and where their pieces lie."""
        width = -(-(sizes.max() + 2) // 8) * 8
        origins = np.arange(len(sizes)) * width
        positions = ranges(origins + 1, sizes)
        ids, marks = np.zeros((2, len(sizes), width), np.int64)
        ids.flat[positions], marks.flat[positions] = (
            self.pieces.ids[taken],
            self.pieces.marks[taken],
        )
        ids.flat[origins], ids.flat[origins + sizes + 1] = self._ends
        return ids, marks, (np.arange(width) < sizes[:, None] + 2).astype(np.int64), positions


def by_size(sizes: IntArray, pieces: int) -> list[IntArray]:
    """Group items of like size, to spare padding, into batches of about this many pieces."""
    order = sizes.argsort(kind="stable")
    totals = (sizes[order] + 2).cumsum()
    return np.split(order, np.flatnonzero(np.diff(totals // pieces)) + 1)


def _pack(sizes: IntArray, texts: IntArray) -> IntArray:
    """The first sentence of each passage."""
    firsts, room, previous = [], 0, -1
    for sentence, (size, text) in enumerate(zip(sizes.tolist(), texts.tolist(), strict=True)):
        if text != previous or size > room:
            firsts.append(sentence)
            room, previous = PASSAGE_PIECES, text
        room -= size
    return np.array(firsts)
