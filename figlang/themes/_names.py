"""The key phrases of each theme, and a name made from them."""

from collections.abc import Callable, Iterator, Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np
import pandas as pd

from figlang._arrays import BoolArray, FloatArray, IntArray
from figlang.text import TAGS
from figlang.themes._phrases import log_likelihood, wording
from figlang.themes._space import unit

_CANDIDATES = 25
_KEY_PHRASES = 6
_FEWEST = 2  # sentences of the theme that hold a phrase
_FEWEST_FOR_A_NAME = 3
_COMMON = 0.06  # of its sentences, likewise
_MOSTLY = 0.5
_HOLDS = 0.3  # what holding a phrase adds to a sentence's cosine with it
_AS_A_NAME = {"NOUN": 1.0, "VERB": 0.8, "ADJ": 0.75}  # how well each part of speech serves
_OTHER_WORD = 0.5
_SECOND = 1.2  # how much better two phrases must fit than one, for the name to have both


class Candidate(NamedTuple):
    """A phrase that marks a theme out."""

    text: str
    key: int
    tag: str
    """Its last word's part of speech."""
    vector: FloatArray
    holds: BoolArray
    """Which of the theme's sentences hold it."""
    fits: FloatArray
    """How well it would name each of the theme's sentences."""

    def goes_with(self, other: "Candidate") -> bool:
        """Whether "and" can join the two: they are of a kind, and share no word or its start."""
        mine, theirs = ({word[:4] for word in one.text.split()} for one in (self, other))
        return self.tag == other.tag and mine.isdisjoint(theirs)


class Name(NamedTuple):
    """One phrase, or two."""

    parts: tuple[Candidate, ...]

    @property
    def text(self) -> str:
        return " and ".join(part.text for part in self.parts)

    @property
    def fit(self) -> float:
        """How well it names the theme's sentences, on average."""
        return float(np.max([part.fits for part in self.parts], axis=0).mean())


def find_candidates(
    texts: Sequence[str],
    vectors: FloatArray,
    phrases: pd.DataFrame,
    themes: IntArray,
    embed: Callable[[list[str]], FloatArray],
) -> dict[int, list[Candidate]]:
    """For each theme, the phrases that are over-represented in it, the best-fitting first.

    `themes` gives each sentence's theme, or -1, and `phrases` is what `find_phrases` found.
    """
    uses = phrases.assign(theme=themes[phrases["sentence"]])
    chosen = uses.merge(_over_represented(uses, themes), on=["theme", "key"])
    groups = chosen.groupby(["theme", "key"]).indices
    if not groups:
        return {}
    sentences, tags = chosen["sentence"].to_numpy(), chosen["tag"].to_numpy()
    spans = chosen[["sentence", "start", "end"]].to_numpy().tolist()
    wordings = np.array([wording(texts[index], start, end) for index, start, end in spans], object)
    shown = [mode(wordings[rows]) for rows in groups.values()]
    read = embed(shown)
    # What all short phrases have in common says nothing of a subject.
    read = unit(read - read.sum(axis=0) / (len(read) + _CANDIDATES))
    found: dict[int, list[Candidate]] = {}
    for text, vector, ((theme, key), rows) in zip(shown, read, groups.items(), strict=True):
        members = np.flatnonzero(themes == theme)
        holds = np.isin(members, sentences[rows])
        fits = vectors[members] @ vector + _HOLDS * holds
        fits *= _AS_A_NAME.get(tag := TAGS[mode(tags[rows])], _OTHER_WORD)
        found.setdefault(theme, []).append(Candidate(text, key, tag, vector, holds, fits))
    return {
        theme: sorted(each, key=lambda one: (-one.fits.mean(), one.text))
        for theme, each in found.items()
    }


def possible_names(candidates: list[Candidate]) -> Iterator[Name]:
    """Names for a theme, the best first: one phrase, or two where one would leave much out."""
    common = [
        _in_full(one, candidates)
        for one in candidates
        if one.holds.sum() >= max(_FEWEST_FOR_A_NAME, _COMMON * len(one.holds))
        and not any(map(str.isdigit, one.text))
    ]
    for first in common:
        alone = Name((first,))
        pairs = [Name((first, other)) for other in common if other.goes_with(first)]
        names = [alone, *sorted(pairs, key=lambda pair: -pair.fit)[:1]]
        yield from names[::-1] if names[-1].fit >= _SECOND * alone.fit else names


def _in_full(word: Candidate, candidates: list[Candidate]) -> Candidate:
    """A word, or the phrase in which it mostly stands, as "service" does in "customer service"."""
    fuller = [
        other
        for other in candidates
        if f" {word.text} " in f" {other.text} " and other.holds.sum() > _MOSTLY * word.holds.sum()
    ]
    return max(fuller, key=lambda other: len(other.text))._replace(fits=word.fits)


def key_phrases(candidates: list[Candidate]) -> list[str]:
    """The best phrases, without those whose words have all been said."""
    listed: list[str] = []
    for candidate in candidates:
        if set(candidate.text.split()).difference(*map(str.split, listed)):
            listed.append(candidate.text)
    return listed[:_KEY_PHRASES]


def _over_represented(uses: pd.DataFrame, themes: IntArray) -> pd.DataFrame:
    """The ``theme`` and ``key`` of each theme's strongest phrases."""
    counts = uses[uses["theme"] >= 0].groupby(["theme", "key"]).size().reset_index(name="inside")
    counts = counts[counts["inside"] >= _FEWEST]
    totals = counts["key"].map(uses["key"].value_counts())
    sizes = np.bincount(themes + 1)[counts["theme"] + 1]
    counts["strength"] = log_likelihood(counts["inside"], totals, sizes, len(themes))
    ranked = counts.sort_values(["strength", "inside"], ascending=False, kind="stable")
    return ranked.groupby("theme").head(_CANDIDATES)[["theme", "key"]]
