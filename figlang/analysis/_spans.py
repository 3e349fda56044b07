"""From a batch's arrays to each text's spans."""

from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from figlang._arrays import FloatArray, IntArray
from figlang.text import TokenBatch

T = TypeVar("T")


def extents(
    batch: TokenBatch, first: IntArray, last: IntArray
) -> tuple[list[int], list[int], list[str]]:
    """The start, end and text of the spans from each first token to each last."""
    starts, ends = batch.starts[first].tolist(), batch.ends[last].tolist()
    owners = zip(batch.text_ids[first].tolist(), starts, ends, strict=True)
    return starts, ends, [batch.texts[text][start:end] for text, start, end in owners]


def by_text(batch: TokenBatch, spans: list[T], first: IntArray) -> list[list[T]]:
    """Deal out spans, given in order with their first tokens, to their texts."""
    return [spans[start:end] for start, end in pairwise(first.searchsorted(batch.text_bounds))]


def rounded(scores: FloatArray | None, count: int) -> list[Any]:
    """Scores as a result shows them, or ``count`` times None if the model gives none."""
    return [None] * count if scores is None else np.round(scores.astype(float), 4).tolist()
