"""A part-of-speech tagger that reads a window of five tokens with one hidden layer."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count, repeat
from typing import Any

import numpy as np

from figlang._arrays import FloatArray, IntArray, factorize
from figlang.text._tokens import STAND_INS, Kind, shorten_repeats

TAGS = ("NOUN", "VERB", "ADJ", "ADV", "PRON", "DET", "ADP", "NUM", "CONJ", "PRT", ".", "X")
"""The universal tagset of Petrov, Das and McDonald (2012)."""
CONTENT_TAGS = TAGS[:4]
"""The parts of speech that carry meaning of their own."""

REACH = 2
"""Tokens read on each side."""
STEP = 1 / 64
"""Weights are multiples of this, so sums are exact, and no tag depends on the batch's size."""

_BLOCK = 2048  # tokens whose hidden layer fits in the processor's cache
_STAND_INS = STAND_INS | {Kind.URL: "http://a.com", Kind.EMOJI: "🙂"}  # shapes matter here
_SHAPES = str.maketrans(
    string.ascii_lowercase + string.ascii_uppercase + string.digits, "x" * 26 + "X" * 26 + "9" * 10
)


def word_clues(forms: Sequence[str], kinds: IntArray) -> tuple[list[list[str]], IntArray]:
    """What the tagger sees: a list per type of clue, and each form's index in those lists."""
    seen, indices = factorize(list(map(_STAND_INS.get, kinds.tolist(), forms)))
    words = shorten_repeats("\n".join(seen).lower(), 2).split("\n")
    shapes = "\n".join(seen).translate(_SHAPES).split("\n")
    clues = [words, [shape[:2] + shape[2:][-1:] for shape in shapes]]
    clues += [[word[-size:] for word in words] for size in (1, 2, 3, 4)]
    clues += [[word[:size] for word in words] for size in (1, 3, 5)]
    return clues, indices


def windows(ids: IntArray, sentence_ids: IntArray, edge: int) -> IntArray:
    """The ids around each token, with ``edge`` beyond its sentence: (n_tokens, 2 * REACH + 1)."""
    positions = np.arange(len(ids)) + REACH * (sentence_ids + 1)
    padded = np.full(positions[-1] + REACH + 1, edge)
    padded[positions] = ids
    return padded[positions[:, None] + np.arange(-REACH, REACH + 1)]


@dataclass(frozen=True)
class Tagger:
    """The weights that ``training/tagger.py`` fits. Row 0 of ``vectors`` is any unknown clue."""

    clue_rows: list[dict[str, int]]
    vectors: FloatArray
    hidden: FloatArray
    hidden_bias: FloatArray
    output: FloatArray

    def tag(
        self, forms: Sequence[str], kinds: IntArray, ids: IntArray, sentence_ids: IntArray
    ) -> IntArray:
        """Tag tokens, given as indices in ``forms``."""
        tags = np.zeros(len(ids), np.int8)
        if not len(ids):
            return tags
        clues, indices = word_clues(forms, kinds)
        vectors = np.zeros((len(clues[0]) + 1, self.vectors.shape[1]), np.float32)
        for rows, values in zip(self.clue_rows, clues, strict=True):
            vectors[:-1] += self.vectors[np.fromiter(map(rows.get, values, repeat(0)), np.intp)]
        around = windows(indices[ids], sentence_ids, edge=-1)
        for start in range(0, len(ids), _BLOCK):
            block = around[start : start + _BLOCK]
            hidden = vectors.take(block, axis=0).reshape(len(block), -1) @ self.hidden
            hidden += self.hidden_bias
            np.maximum(hidden, 0, out=hidden)
            tags[start : start + _BLOCK] = (hidden @ self.output).argmax(axis=1)
        return tags

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Tagger":
        """Build a tagger from its stored form: clues as text, and weights in units of STEP."""
        rows = count(1)
        clue_rows = [
            dict(zip(line.split("\t"), rows, strict=False))
            for line in arrays["clues"].tobytes().decode().split("\n")
        ]
        vectors, hidden, bias, output = (
            arrays[name].astype(np.float32) * np.float32(STEP)
            for name in ("vectors", "hidden", "hidden_bias", "output")
        )
        return cls(clue_rows, vectors, hidden, bias, output.astype(np.float64))


@cache
def builtin_tagger() -> Tagger:
    """The tagger that ships with figlang."""
    with (files("figlang.text") / "tagger.npz").open("rb") as file:
        return Tagger.from_arrays(np.load(file))


def is_known_word(word: str) -> bool:
    """Whether a lower-case word is among the 12,000 or so that the tagger met more than once."""
    return word in builtin_tagger().clue_rows[0]
