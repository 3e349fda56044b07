"""Topic vectors without what makes no theme: the names of products, and praise or blame."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from figlang._arrays import FloatArray
from figlang.text.english import FUNCTION_WORDS, with_s, without_s
from figlang.themes._store import Sentences

_WORD = re.compile(r"@(?=\w)|https?(?=:)|(?<![@\w])[^\W\d_]{2,}")
_ALWAYS_NAMES = ("@", "http", "https")
_MOST_NAMES = 100
_FEWEST_USES = 4
_CAPITALISED = 0.6  # of a word's uses inside a sentence, for it to be a name
_FEW = 100  # sentences, whose mean says more of their subjects than of what all share
_RIDGE = 2.0  # sentences: a name that few hold keeps some of its effect


class TopicSpace(NamedTuple):
    """A linear model of what polarity and names add to a vector. Themes lie in what is left."""

    names: list[str]
    effects: FloatArray
    """A row for the mean, for polarity, and for each of the names."""

    @classmethod
    def fit(cls, sample: Sentences, ignore: Iterable[str]) -> Self:
        """Learn from these sentences, taking the words of `ignore` as names too."""
        names = _find_names(sample.table["text"], ignore)
        causes = _causes(sample.table, names)
        penalty = _RIDGE * np.eye(causes.shape[1])
        effects = np.linalg.solve(causes.T @ causes + penalty, causes.T @ unit(sample.vectors))
        return cls(names, effects.astype(np.float32))

    @classmethod
    def centred(cls, sample: Sentences) -> Self:
        """Take away only the mean: the user's own themes may well turn on a name, or on anger."""
        vectors = unit(sample.vectors)
        mean = vectors.sum(axis=0) / (len(vectors) + _FEW)
        return cls([], np.array([mean, 0 * mean]))

    def project(self, sentences: Sentences) -> FloatArray:
        """Each sentence's unit vector, less those effects."""
        return unit(unit(sentences.vectors) - _causes(sentences.table, self.names) @ self.effects)

    def has_name(self, text: str) -> bool:
        """Whether a text holds one of the names."""
        return not set(_WORD.findall(text.lower())).isdisjoint(self.names)


def unit(vectors: np.ndarray) -> FloatArray:
    """Rows scaled to length 1."""
    values = vectors.astype(np.float32)
    return values / np.linalg.norm(values, axis=1, keepdims=True).clip(1e-12)


def _causes(table: pd.DataFrame, names: list[str]) -> FloatArray:
    columns = {name: column for column, name in enumerate(names, 2)}
    causes = np.zeros((len(table), 2 + len(names)), np.float32)
    causes[:, 0], causes[:, 1] = 1, table["polarity"]
    for row, text in enumerate(table["text"].tolist() if names else ()):
        for word in columns.keys() & _WORD.findall(text.lower()):
            causes[row, columns[word]] = 1
    return causes


def _find_names(texts: Iterable[str], given: Iterable[str]) -> list[str]:
    """The commonest of the given words, handles, and words that people write with a capital."""
    uses: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for words in map(_WORD.findall, texts):
        uses.update(map(str.lower, words))
        later = [word for word in words if word != "@"][1:]
        inside.update(map(str.lower, later))
        # A word in capitals throughout is shouted, or a thing such as a PIN.
        capitals.update(word.lower() for word in later if word != word.lower() != word.swapcase())
    named = {word for text in given for word in _WORD.findall(text.lower())} - FUNCTION_WORDS
    named |= {form for word in named for form in with_s(word) | without_s(word)}
    proper = {w for w, n in capitals.items() if n >= max(_CAPITALISED * inside[w], _FEWEST_USES)}
    names = named.union(_ALWAYS_NAMES, proper - FUNCTION_WORDS) & uses.keys()
    return sorted(names, key=lambda name: (-uses[name], name))[:_MOST_NAMES]
