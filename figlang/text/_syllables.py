"""Count syllables from spelling, with weights on runs of one to four letters."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from figlang._arrays import FloatArray, IntArray

STEP = 1 / 64
"""The unit of the stored weights."""

_BASE = 27  # a to z, and 0 for the edge of a word
_ORDERS = (1, 2, 3, 4)
N_WEIGHTS = sum(_BASE**order for order in _ORDERS)

# The backtick comes just before "a" in ASCII, so it serves as the edge.
_NOT_LETTERS = bytes(set(range(128)) - set(b"`abcdefghijklmnopqrstuvwxyz"))


def letter_runs(words: Sequence[str]) -> tuple[IntArray, IntArray]:
    """The weight's index for each run of letters in the words, and the word that it is in."""
    spelling = "`".join(word.replace("`", "") for word in words).lower().replace("é", "ay")
    plain = unicodedata.normalize("NFD", spelling.replace("\u1fef", "")).encode("ascii", "ignore")
    letters = np.frombuffer(b"`" + plain.translate(None, _NOT_LETTERS) + b"````", np.uint8) & 31
    size = len(letters) - 4
    owners = (letters[:size] == 0).cumsum() - 1
    indices, words_of = [], []
    code, inside, offset = np.zeros(size, np.intp), np.ones(size, bool), 0
    for order in _ORDERS:
        if order > 2:  # a run may start or end at an edge, but not cross one
            inside = inside & (letters[order - 2 : size + order - 2] > 0)
        code = code * _BASE + letters[order - 1 : size + order - 1]
        indices.append(code[inside] + offset)
        words_of.append(owners[inside])
        offset += _BASE**order
    return np.concatenate(indices), np.concatenate(words_of)


def count_syllables(words: Sequence[str], weights: FloatArray | None = None) -> IntArray:
    """Count each word's syllables.

    Parameters
    ----------
    words : sequence of str
    weights : array, optional
        In place of the built-in weights.

    Returns
    -------
    array of int
        At least one for each word.

    Examples
    --------
    >>> count_syllables(["walked", "irony", "beautiful", "idea"]).tolist()
    [1, 3, 3, 3]
    """
    indices, owners = letter_runs(words)
    table = builtin_syllable_weights() if weights is None else weights
    counts = np.bincount(owners, table[indices], minlength=len(words))[: len(words)]
    return np.maximum(np.rint(counts), 1).astype(np.intp)


@cache
def builtin_syllable_weights() -> FloatArray:
    """The weights that `count_syllables` uses unless it is given others."""
    with (files("figlang.text") / "syllables.npz").open("rb") as file:
        return np.load(file)["weights"] * np.float32(STEP)
