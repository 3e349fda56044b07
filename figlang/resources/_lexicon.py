"""A table from words to values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from figlang.resources._installed import dictionary_forms

# The regular endings and what replaces each, in the order tried: "hated" is "hate" before "hat".
# The dictionary only confirms a guess, since it lacks slang.
_ENDINGS = (
    *(("'s", ""), ("s'", ""), ("s", ""), ("ies", "y"), ("es", "")),
    *(("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    *(("ier", "y"), ("er", "e"), ("er", ""), ("iest", "y"), ("est", "e"), ("est", "")),
)
_SHORTEST_STEM = 2


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words, each with the same named values.

    Attributes
    ----------
    name : str
        The source of the values, fit to begin a feature's name.
    column_names : list of str
    index : dict of str to int
        Each word's row. Words are in lower case, with straight apostrophes.
    values : ndarray of shape (n_words, n_columns)
        Read-only, since lexicons are shared.
    inflects : bool
        Whether an unlisted word with a regular ending takes its base form's values.
    selective : bool
        Whether it may leave out common words. "number" is then no sign of a form of "numb", so a
        dictionary confirms each base form.

    Examples
    --------
    >>> lexicon = Lexicon.from_mapping("mine", ["size"], {"cat": [2.0]}, inflects=True)
    >>> lexicon.look_up(["cats", "dog"]).tolist()
    [[2.0], [0.0]]
    """

    name: str
    column_names: list[str]
    index: dict[str, int] = field(repr=False)
    values: NDArray[np.float64] = field(repr=False)
    inflects: bool = False
    selective: bool = False

    def __post_init__(self) -> None:
        self.values.flags.writeable = False

    @classmethod
    def from_mapping(
        cls,
        name: str,
        column_names: Sequence[str],
        entries: Mapping[str, ArrayLike],
        inflects: bool = False,
    ) -> "Lexicon":
        """Make a lexicon from each word's row of values."""
        shape = len(entries), len(column_names)
        values = np.array(list(entries.values()), dtype=float).reshape(shape)
        index = {word: row for row, word in enumerate(entries)}
        return cls(name, list(column_names), index, values, inflects)

    def __deepcopy__(self, memo: object) -> "Lexicon":
        return self  # it never changes, and every fitted model keeps several

    def __len__(self) -> int:
        return len(self.index)

    def __contains__(self, word: str) -> bool:
        return self._row(word) >= 0

    @property
    def phrases(self) -> list[str]:
        """The entries of more than one word, such as AFINN's "fed up"."""
        return [word for word in self.index if " " in word]

    def rows(self, words: Iterable[str]) -> NDArray[np.intp]:
        """Return each word's row in `values`, or -1 for an unknown word."""
        return np.fromiter(map(self._row, words), dtype=np.intp)

    def look_up(self, words: Iterable[str], missing: float = 0.0) -> NDArray[np.float64]:
        """Return a row of values a word, filled with `missing` for an unknown word."""
        rows = self.rows(words)
        return np.where(rows[:, None] >= 0, self.values[rows], missing)

    def select(self, column_names: Sequence[str], name: str) -> "Lexicon":
        """Return a lexicon of some of the columns, under its own name."""
        columns = [self.column_names.index(column) for column in column_names]
        values = self.values[:, columns]
        return replace(self, name=name, column_names=list(column_names), values=values)

    def _row(self, word: str) -> int:
        row = self.index.get(word, -1)
        if row < 0 and self.inflects:
            for base in _base_forms(word):
                if base in self.index and (not self.selective or _inflects(base, word)):
                    return self.index[base]
        return row


def _base_forms(word: str) -> Iterator[str]:
    """Yield what a word could be a regular inflection of, likeliest first."""
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= _SHORTEST_STEM:
            yield stem + replacement
            if not replacement and ending[0] in "ei" and stem[-1] == stem[-2]:
                yield stem[:-1]  # "stopped"


def _inflects(base: str, word: str) -> bool:
    """Whether the dictionary has `word` as a form of `base`, or lacks it, as it does slang."""
    lemmas = {lemma for some in dictionary_forms(word).values() for lemma in some}
    # A word in -er that has its own entry is seldom meant as a comparative.
    return not lemmas or (base in lemmas and not (word.endswith("er") and word in lemmas))
