"""Learning themes from a sample of sentences: new ones, or the user's own."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from figlang._arrays import FloatArray, IntArray, lengths, quantize
from figlang.encoder import Encoder
from figlang.themes._clusters import count_clusters, find_centres, join_alike, mean_directions
from figlang.themes._names import Candidate, find_candidates, key_phrases, possible_names
from figlang.themes._phrases import find_phrases, wording
from figlang.themes._sample import weights
from figlang.themes._space import TopicSpace, unit
from figlang.themes._store import Sentences, embed

NO_THEME = -1

_CLOSE = 0.2  # the cosine to its nearest centre below which a sentence has no theme
_FEWEST_SENTENCES = 20  # with a subject, for any theme to be found
_SMALLEST_THEME = 3  # sentences
_MOST_VAGUE_CENTRES = 8
_SAME_AS_OWN = 0.5  # the cosine from which a cluster of the texts is one of the user's themes
_EXAMPLES_WEIGH = 0.5  # of an own theme's centre; the rest is the sentences that are nearest
_ROUNDS = 3


class Sorter(NamedTuple):
    """Gives a sentence the theme of its nearest centre. A theme may have several, or be none."""

    space: TopicSpace
    centres: FloatArray
    owners: IntArray
    """Each centre's theme. Those of greetings and other subjects have `NO_THEME`."""
    close: float = _CLOSE

    def sort(self, sentences: Sentences) -> tuple[IntArray, FloatArray]:
        """Each sentence's theme, and its cosine to the centre."""
        return self.sort_projected(self.space.project(sentences))

    def sort_projected(self, vectors: FloatArray) -> tuple[IntArray, FloatArray]:
        """As `sort`, for vectors that are already in the space."""
        if not len(self.centres):
            return np.full(len(vectors), NO_THEME), np.zeros(len(vectors), np.float32)
        # In double precision, rounding that depends on the batch's size tips no choice.
        cosines = vectors.astype(float) @ self.centres.T
        best = cosines.max(axis=1)
        return np.where(best >= self.close, self.owners[cosines.argmax(axis=1)], NO_THEME), best


class Learned(NamedTuple):
    """A sorter, and each of its themes' name and key phrases."""

    sorter: Sorter
    names: list[str]
    phrases: list[list[str]]


class Learner:
    """A sample of sentences, made ready for learning."""

    def __init__(self, sample: Sentences, encoder: Encoder, ignore: Iterable[str]) -> None:
        self._encoder, self._texts = encoder, sample.table["text"].tolist()
        self._space = TopicSpace.fit(sample, ignore)
        self._vectors, self._weights = self._space.project(sample), weights(sample.table)
        phrases = find_phrases(self._texts)
        distinct = phrases.drop_duplicates("key")[["key", "sentence", "start", "end"]]
        named = [
            key
            for key, sentence, start, end in distinct.itertuples(index=False)
            if self._space.has_name(wording(self._texts[sentence], start, end))
        ]
        self._phrases = phrases[~phrases["key"].isin(np.array(named, np.uint64))]
        self._specific = np.isin(np.arange(len(self._texts)), self._phrases["sentence"])

    def discover(self, n_themes: int | None) -> Learned:
        """Find so many themes, or as many as there are."""
        specific = self._specific
        if specific.sum() < (n_themes or _FEWEST_SENTENCES):
            return Learned(Sorter(self._space, self._vectors[:0], np.empty(0, int)), [], [])
        k = n_themes or count_clusters(specific.sum())
        centres = find_centres(self._vectors[specific], k, self._weights[specific])
        owners = np.arange(len(centres)) if n_themes else join_alike(centres)
        sorter = self._with_others(centres, owners, self._vague_centres())
        if not n_themes:
            sorter = _renumbered(sorter, self._one_theme_a_subject(sorter))
        candidates = self._candidates(sorter)
        names: list[str] = []
        for number, each in enumerate(candidates, 1):
            free = (name for name in possible_names(each) if name not in names)
            names.append(next(free, f"theme {number}"))
        return Learned(sorter, names, list(map(key_phrases, candidates)))

    def follow(self, examples: Mapping[str, Sequence[str]]) -> Learned:
        """Start from the user's examples, and move towards the sentences that are like them."""
        texts = [text for each in examples.values() for text in each]
        table = pd.DataFrame({"text": texts, "polarity": 0.0})
        vectors = self._space.project(Sentences(table, quantize(embed(self._encoder, texts))))
        owners = np.arange(len(examples))
        seeds = mean_directions(vectors, np.repeat(owners, lengths(list(examples.values()))))
        others = self._vague_centres()
        if (n := self._specific.sum()) >= _FEWEST_SENTENCES:
            found = find_centres(self._vectors[self._specific], count_clusters(n))
            others = np.vstack([others, found[(found @ seeds.T).max(axis=1) < _SAME_AS_OWN]])
        sorter = self._with_others(seeds, owners, others)
        for _ in range(_ROUNDS):
            themes, _ = sorter.sort_projected(self._vectors)
            sums = (themes == owners[:, None]).astype(np.float32) @ self._vectors
            counts = np.bincount(themes + 1, minlength=len(owners) + 1)[1:, None]
            moved = _EXAMPLES_WEIGH * seeds + (1 - _EXAMPLES_WEIGH) * unit(sums) * counts / (
                counts + 5
            )
            sorter = self._with_others(unit(moved), owners, others)
        return Learned(sorter, list(examples), list(map(key_phrases, self._candidates(sorter))))

    def _vague_centres(self) -> FloatArray:
        """Where greetings, thanks and bare praise lie."""
        vague = self._vectors[~self._specific]
        k = min(count_clusters(len(vague)) // 2, _MOST_VAGUE_CENTRES)
        return find_centres(vague, k) if k else vague[:0]

    def _with_others(self, centres: FloatArray, owners: IntArray, others: FloatArray) -> Sorter:
        owners = np.append(owners, np.full(len(others), NO_THEME))
        return Sorter(self._space, np.vstack([centres, others]), owners)

    def _candidates(self, sorter: Sorter) -> list[list[Candidate]]:
        themes, _ = sorter.sort_projected(self._vectors)
        owned = sorter.owners != NO_THEME
        if not owned.any():
            return []
        centres = mean_directions(sorter.centres[owned], sorter.owners[owned])
        read = partial(embed, self._encoder)
        return find_candidates(self._texts, self._phrases, themes, centres, read)

    def _one_theme_a_subject(self, sorter: Sorter) -> list[int | None]:
        """For each theme, its best phrase's key; None if no phrase holds enough of it together."""
        themes, _ = sorter.sort_projected(self._vectors)
        return [
            each[0].key if each and (themes == theme).sum() >= _SMALLEST_THEME else None
            for theme, each in enumerate(self._candidates(sorter))
        ]


def _renumbered(sorter: Sorter, subjects: Sequence[int | None]) -> Sorter:
    """Join the themes that have one subject, and drop those that have none."""
    numbers, _ = pd.factorize(np.array([*subjects, None], object))
    return sorter._replace(owners=numbers[sorter.owners])
