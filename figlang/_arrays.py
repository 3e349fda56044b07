"""Array types, and the few array idioms that several layers share."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

BoolArray = NDArray[np.bool_]
IntArray = NDArray[np.integer]
FloatArray = NDArray[np.floating]

T = TypeVar("T", bound=Hashable)


def lengths(items: Sequence[Sequence[object]]) -> IntArray:
    """The length of each item."""
    return np.fromiter(map(len, items), np.intp, len(items))


def bounds(sizes: IntArray) -> IntArray:
    """Where runs of these sizes start when laid end to end, and where the last one ends.

    >>> bounds(np.array([2, 0, 3])).tolist()
    [0, 2, 2, 5]
    """
    return np.concatenate(([0], sizes.cumsum()))


def ranges(starts: IntArray, sizes: IntArray) -> IntArray:
    """The concatenation of ``range(start, start + size)`` for each pair.

    >>> ranges(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    edges = bounds(sizes)
    return np.repeat(starts - edges[:-1], sizes) + np.arange(edges[-1])


def run_sums(rows: NDArray[Any], edges: IntArray) -> FloatArray:
    """The sum of each run of values, or of rows, between two edges; zeros where a run is empty.

    >>> run_sums(np.array([1, 2, 4]), np.array([0, 2, 2, 3])).tolist()
    [3.0, 0.0, 4.0]
    """
    filled = np.diff(edges) > 0
    sums = np.zeros((len(filled), *rows.shape[1:]))
    sums[filled] = np.add.reduceat(rows, edges[:-1][filled], dtype=float)
    return sums


def run_means(
    rows: FloatArray, edges: IntArray, weights: FloatArray | IntArray | None = None
) -> FloatArray:
    """The mean of each run of rows between two edges; zeros where a run is empty."""
    sizes = np.diff(edges)
    if weights is None:
        return run_sums(rows, edges) / sizes.clip(1)[:, None]
    totals = np.where(sizes, run_sums(weights, edges), 1)
    return run_sums(rows * weights[:, None], edges) / totals[:, None]


def factorize(items: Sequence[T]) -> tuple[list[T], IntArray]:
    """The distinct items in order of appearance, and each item's index among them."""
    indices = {item: index for index, item in enumerate(dict.fromkeys(items))}
    return list(indices), np.fromiter(map(indices.__getitem__, items), np.intp, len(items))


def quantize(vectors: NDArray[Any]) -> NDArray[np.int8]:
    """Each row's direction in a byte a value. Doing it twice changes nothing.

    >>> quantize(np.array([[0.6, -0.8], [0.0, 0.0]])).tolist()
    [[95, -127], [0, 0]]
    """
    values = vectors.astype(np.float32)
    return np.rint(127 * values / abs(values).max(axis=1, keepdims=True).clip(1e-12)).astype("i1")
