"""The key phrases of each theme, and a name made from them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from figlang._arrays import FloatArray, IntArray
from figlang.text import TAGS
from figlang.themes._phrases import log_likelihood, wording

_CANDIDATES = 20
_KEY_PHRASES = 6
_FEWEST = 2  # sentences of the theme that hold a phrase
_PART_OF_SPEECH = {"NOUN": 1.0, "VERB": 0.75, "ADJ": 0.6}  # how well each serves as a name
_OTHER_WORD = 0.3
_A_FURTHER_WORD = 1.25
_SECOND = 0.45  # of the first phrase's merit, for a second to join it in the name


class Candidate(NamedTuple):
    """A phrase that marks a theme out."""

    text: str
    key: int
    sentences: frozenset[int]
    """The theme's sentences that hold it."""
    quality: float
    """How well it would stand for the theme, apart from how many sentences hold it."""

    def merit(self, covered: Collection[int] = ()) -> float:
        """How good a name it makes for the sentences that no other covers."""
        return self.quality * len(self.sentences.difference(covered)) ** 0.5

    def overlaps(self, other: "Candidate") -> bool:
        """Whether the two share a word, or the start of one, as "price" and "pricey" do."""
        mine, theirs = ({word[:4] for word in one.text.split()} for one in (self, other))
        return not mine.isdisjoint(theirs)


def find_candidates(
    texts: Sequence[str],
    phrases: pd.DataFrame,
    labels: IntArray,
    centres: FloatArray,
    embed: Callable[[list[str]], FloatArray],
) -> list[list[Candidate]]:
    """For each centre, the best first: phrases that mark its sentences out, and lie close to it.

    `labels` gives each sentence's centre, or -1, and `phrases` is what `find_phrases` found.
    """
    uses = phrases.assign(label=labels[phrases["sentence"]])
    counts = uses[uses["label"] >= 0].groupby(["label", "key"]).size().reset_index(name="inside")
    counts = counts[counts["inside"] >= _FEWEST]
    counts["total"] = counts["key"].map(uses["key"].value_counts())
    sizes = np.bincount(labels + 1)[counts["label"] + 1]
    counts["strength"] = log_likelihood(counts["inside"], counts["total"], sizes, len(texts))
    ranked = counts.sort_values(["strength", "inside"], ascending=False, kind="stable")
    chosen = uses.merge(ranked.groupby("label").head(_CANDIDATES), on=["label", "key"])

    found: dict[tuple[int, int], list] = {}
    for use in chosen.itertuples():
        found.setdefault((use.label, use.key), []).append(use)
    shown = [
        _commonest(wording(texts[u.sentence], u.start, u.end) for u in v) for v in found.values()
    ]
    candidates: list[list[Candidate]] = [[] for _ in centres]
    for text, vector, ((label, key), held) in zip(shown, embed(shown), found.items(), strict=True):
        closeness = max(float(vector @ centres[label]), 0.01)
        form = _PART_OF_SPEECH.get(TAGS[_commonest(use.tag for use in held)], _OTHER_WORD)
        form *= _A_FURTHER_WORD if " " in text else 1
        own = (held[0].inside / held[0].total) ** 0.25
        sentences = frozenset(use.sentence for use in held)
        candidates[label].append(Candidate(text, key, sentences, closeness * form * own))
    return [sorted(each, key=lambda one: (-one.merit(), one.text)) for each in candidates]


def possible_names(candidates: list[Candidate]) -> Iterator[str]:
    """Names for a theme, the best first: one phrase, or two where one would leave much out."""
    for first in candidates:
        others = [other for other in candidates if not other.overlaps(first)]
        second = max(others, key=lambda other: other.merit(first.sentences), default=None)
        pair = [f"{first.text} and {second.text}"] if second else []
        needed = second and second.merit(first.sentences) >= _SECOND * first.merit()
        yield from [*pair, first.text] if needed else [first.text, *pair]


def key_phrases(candidates: list[Candidate]) -> list[str]:
    """The best phrases, without those whose words have all been said."""
    listed: list[str] = []
    for candidate in candidates:
        if set(candidate.text.split()).difference(*map(str.split, listed)):
            listed.append(candidate.text)
    return listed[:_KEY_PHRASES]


def _commonest(values):
    return Counter(values).most_common(1)[0][0]
