"""Check what a tagger is given: sentences as tokens, their targets, and their labels."""

from collections.abc import Iterable, Sequence, Sized
from itertools import chain, pairwise
from numbers import Integral
from typing import Any

import numpy as np

from figlang._arrays import IntArray
from figlang.errors import InputError
from figlang.text import STAND_INS, TokenBatch

UNLABELLED = NO_TARGET = -1


def as_sentences(X: Iterable[Any]) -> tuple[list[list[str]], IntArray]:
    """Return token lists, and each one's target or `NO_TARGET`.

    >>> sentences, targets = as_sentences([["Time", "flies"], (["Birds", "fly"], 1)])
    >>> sentences, targets.tolist()
    ([['Time', 'flies'], ['Birds', 'fly']], [-1, 1])
    """
    if isinstance(X, str) or not isinstance(X, Iterable):
        raise InputError("X must be a list of token lists. For a plain text, call tag(text).")
    read = [_as_sentence(item, number) for number, item in enumerate(X, start=1)]
    return [tokens for tokens, _ in read], np.array([target for _, target in read], np.intp)


def as_word_labels(y: Iterable[Any], sentences: Sequence[Sized]) -> IntArray:
    """Return the labels of all words, sentence after sentence."""
    rows = list(y) if isinstance(y, Iterable) else []
    if len(rows) != len(sentences):
        raise InputError(
            f"There are {len(sentences)} sentences and {len(rows)} lists of labels. "
            "Pass a list for each sentence."
        )
    for number, (row, tokens) in enumerate(zip(rows, sentences, strict=True), start=1):
        if not isinstance(row, Sized) or len(row) != len(tokens):
            raise InputError(
                f"Sentence {number} has {len(tokens)} tokens, and not as many labels. "
                "Give each token 1, 0, or -1 for unlabelled."
            )
    labels = list(chain.from_iterable(rows))
    if wrong := [label for label in labels if label not in (1, 0, UNLABELLED)]:
        raise InputError(f"y holds the label {wrong[0]!r}. Give 1, 0, or -1 for unlabelled.")
    return np.array(labels, np.intp)


def token_lists(batch: TokenBatch, edges: IntArray) -> list[list[str]]:
    """The tokens between each pair of edges, with one word for all links and one for all names."""
    tokens = batch.spread(list(map(STAND_INS.get, batch.form_kinds.tolist(), batch.forms)), object)
    return [tokens[start:end].tolist() for start, end in pairwise(edges.tolist())]


def _as_sentence(item: Any, number: int) -> tuple[list[str], int]:
    parts = _as_list(item)
    is_pair = parts is not None and len(parts) == 2 and isinstance(parts[1], Integral)
    tokens, target = (
        (_as_list(parts[0]), int(parts[1])) if parts and is_pair else (parts, NO_TARGET)
    )
    if tokens is None or not all(isinstance(token, str) for token in tokens):
        raise InputError(
            f"Sentence {number} is not a list of strings. Pass tokens or (tokens, target_index); "
            "for a plain text, call tag(text)."
        )
    if is_pair and not 0 <= target < len(tokens):
        raise InputError(
            f"Sentence {number} has {len(tokens)} tokens and the target {target}. Count from 0."
        )
    return tokens, target


def _as_list(value: Any) -> list[Any] | None:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else None
