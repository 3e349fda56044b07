"""Cut examples into batches of few distinct shapes, since each new shape costs a compilation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from scipy import sparse

from figlang._arrays import FloatArray, IntArray, bounds

# 8, 16, 24, 32, 48, 64, 96...: the same for every data set, so that folds share their shapes.
_WIDTHS = np.array(sorted([8, *(base << power for base in (16, 24) for power in range(13))]))
# A narrower shape repays its compilation if it saves this many padded tokens an epoch.
_WORTH_A_SHAPE = 6000
# Batches of texts longer than this hold fewer of them, which bounds memory.
_FULL_BATCH_WIDTH = 128


class Batch(NamedTuple):
    """A network's inputs, and for each output its index among the labels, or -1 for padding."""

    inputs: list[Any]
    indices: IntArray


class Examples(Protocol):
    """What a network learns from or predicts for."""

    def batches(
        self, rows: IntArray, size: int, rng: np.random.Generator | None = None
    ) -> Iterator[Batch]:
        """Yield each of `rows` once, shuffled if there is an `rng`."""


class Vectors(NamedTuple):
    """A vector a token, without repeating those that tokens share: ``table[rows]``."""

    table: FloatArray
    rows: IntArray


@dataclass
class Sequences:
    """Sentences whose tokens' inputs are ``(concatenated parts - centre) / scale``."""

    parts: Sequence[Vectors]
    centre: FloatArray
    scale: FloatArray
    sizes: IntArray
    labels_words: bool

    def batches(
        self, rows: IntArray, size: int, rng: np.random.Generator | None = None
    ) -> Iterator[Batch]:
        starts = bounds(self.sizes)
        for group, width in plan(rows, self.sizes[rows], size, rng):
            present = (np.arange(width) < self.sizes[group, None]) & (group[:, None] >= 0)
            tokens = np.where(present, starts[group, None] + np.arange(width), -1)
            found = [part.table[part.rows[tokens[present]]] for part in self.parts]
            vectors = np.zeros((*present.shape, len(self.centre)), np.float32)
            vectors[present] = (np.hstack(found, dtype=np.float32) - self.centre) / self.scale
            yield Batch([vectors, present], tokens if self.labels_words else group)


@dataclass
class SparseRows:
    """A sparse matrix, made dense a batch at a time and padded to `width` columns."""

    matrix: sparse.csr_array
    width: int

    def batches(
        self, rows: IntArray, size: int, rng: np.random.Generator | None = None
    ) -> Iterator[Batch]:
        for group in _groups(rng.permutation(rows) if rng else rows, size):
            found = self.matrix[group[group >= 0]]
            found.resize(size, self.width)
            yield Batch([found.toarray()], group)


def plan(
    rows: IntArray, sizes: IntArray, batch_size: int, rng: np.random.Generator | None = None
) -> list[tuple[IntArray, int]]:
    """Group rows of like size. Each group comes with its width, and is filled up with -1."""
    widths = _WIDTHS[_WIDTHS.searchsorted(sizes)]
    batches = []
    kept: list[int] = []
    for width in np.unique(widths)[::-1].tolist():
        chosen = widths == width
        if kept and chosen.sum() * (kept[-1] - width) < _WORTH_A_SHAPE:
            widths[chosen] = kept[-1]
        else:
            kept.append(width)
    for width in kept:
        bucket = rows[widths == width]
        height = max(1, batch_size * _FULL_BATCH_WIDTH // max(width, _FULL_BATCH_WIDTH))
        groups = _groups(rng.permutation(bucket) if rng else bucket, height)
        batches += [(group, width) for group in groups]
    return [batches[index] for index in rng.permutation(len(batches))] if rng else batches


def _groups(rows: IntArray, size: int) -> IntArray:
    return np.pad(rows, (0, -len(rows) % size), constant_values=-1).reshape(-1, size)
