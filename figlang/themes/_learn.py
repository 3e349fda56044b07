"""Learning themes from a sample of sentences: new ones, or the user's own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from figlang._arrays import FloatArray, IntArray, lengths, quantize
from figlang.encoder import Encoder
from figlang.errors import InputError
from figlang.themes._clusters import count_clusters, find_centres, join_alike, mean_directions
from figlang.themes._names import Candidate, Name, find_candidates, key_phrases, possible_names
from figlang.themes._phrases import find_phrases, wording
from figlang.themes._sample import weights
from figlang.themes._sorter import NO_THEME, Sorter
from figlang.themes._space import TopicSpace, unit
from figlang.themes._store import Sentences, embed

# Chosen on dev splits, by the measures of benchmarks/themes.py and by reading. First, the cosine to
# its centre that a sentence needs: in a plain cluster, one drawn to its name, and the user's own.
_CLOSE, _CLOSE_TO_NAME, _CLOSE_TO_OWN = 0.2, 0.25, 0.38
_NAME_FITS = 0.22  # the least `Name.fit` for a cluster to be a theme
_NEAR_NAME = 0.7  # of the best cosine between a theme's centres and its name, for one to stay
_FEWEST_SENTENCES = 20  # with a subject, for any theme to be found
_MOST_VAGUE_CENTRES = 8
_SAME_AS_OWN = 0.5  # the cosine from which a cluster that holds an example is of its theme
_OTHERS_WEIGH = 0.92  # a centre fitted to the very sentences is nearer than a few examples can be
_HALF_TRUSTED = 5  # sentences, at which their mean has half the weight of the examples'
_ROUNDS = 3


class Learned(NamedTuple):
    """A sorter, and each of its themes' name and key phrases."""

    sorter: Sorter
    names: list[str]
    phrases: list[list[str]]


class Learner:
    """A sample of sentences, made ready for learning."""

    def __init__(self, sample: Sentences, encoder: Encoder, space: TopicSpace) -> None:
        self._encoder, self._texts = encoder, sample.table["text"].tolist()
        self._space = space
        self._read: dict[str, FloatArray] = {}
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
        if n_themes and n_themes > specific.sum():
            raise InputError(
                f"n_themes is {n_themes}, but only {specific.sum()} different sentences have a "
                "subject. Pass more texts, or ask for fewer themes."
            )
        if not n_themes and specific.sum() < _FEWEST_SENTENCES:
            return Learned(Sorter(self._space, self._vectors[:0], np.empty(0, int), _CLOSE), [], [])
        k = n_themes or count_clusters(specific.sum())
        centres = find_centres(self._vectors[specific], k, self._weights[specific])
        owners = np.arange(len(centres)) if n_themes else join_alike(centres)
        sorter = self._with_others(centres, owners, self._vague_centres())
        if not n_themes:
            sorter = _joined(sorter, list(map(_subject, self._candidates(sorter))))
        candidates = self._candidates(sorter)
        names = _distinct_names(candidates)
        if not n_themes:
            named = [number for number, name in enumerate(names) if name]
            sorter = _joined(sorter, [name and name.text for name in names])
            candidates, names = [candidates[n] for n in named], [names[n] for n in named]
            sorter = _drawn_to_names(sorter, names) if names else sorter
        shown = [name.text if name else f"theme {n}" for n, name in enumerate(names, 1)]
        return Learned(sorter, shown, list(map(key_phrases, candidates)))

    def follow(self, examples: Mapping[str, Sequence[str]]) -> Learned:
        """Start from the user's examples, and move towards the sentences that are like them."""
        texts = [text for each in examples.values() for text in each]
        table = pd.DataFrame({"text": texts, "polarity": 0.0})
        vectors = self._space.project(Sentences(table, quantize(embed(self._encoder, texts))))
        owners = np.arange(len(examples))
        of_theme = np.repeat(owners, lengths(list(examples.values())))
        seeds = mean_directions(vectors, of_theme)
        others = self._vague_centres()
        if (n := self._specific.sum()) >= _FEWEST_SENTENCES:
            # The texts' other subjects compete for sentences: the clusters that hold no example.
            found = find_centres(self._vectors[self._specific], 2 * count_clusters(n))
            taken = (vectors @ found.T).argmax(axis=1)
            taken = taken[(found[taken] * seeds[of_theme]).sum(axis=1) >= _SAME_AS_OWN]
            others = np.vstack([others, _OTHERS_WEIGH * np.delete(found, taken, axis=0)])
        sorter = self._with_others(seeds, owners, others, _CLOSE_TO_OWN)
        for _ in range(_ROUNDS):
            themes, _ = sorter.sort_projected(self._vectors)
            sums = (themes == owners[:, None]).astype(np.float32) @ self._vectors
            counts = np.bincount(themes + 1, minlength=len(owners) + 1)[1:, None]
            moved = seeds + unit(sums) * counts / (counts + _HALF_TRUSTED)
            sorter = self._with_others(unit(moved), owners, others, _CLOSE_TO_OWN)
        return Learned(sorter, list(examples), list(map(key_phrases, self._candidates(sorter))))

    def _vague_centres(self) -> FloatArray:
        """Where greetings, thanks and bare praise lie."""
        vague = self._vectors[~self._specific]
        k = min(count_clusters(len(vague)) // 2, _MOST_VAGUE_CENTRES)
        return find_centres(vague, k) if k else vague[:0]

    def _with_others(
        self, centres: FloatArray, owners: IntArray, others: FloatArray, close: float = _CLOSE
    ) -> Sorter:
        owners = np.append(owners, np.full(len(others), NO_THEME))
        return Sorter(self._space, np.vstack([centres, others]), owners, close)

    def _candidates(self, sorter: Sorter) -> list[list[Candidate]]:
        themes, _ = sorter.sort_projected(self._vectors)
        found = find_candidates(self._texts, self._vectors, self._phrases, themes, self._embed)
        return [found.get(theme, []) for theme in range(sorter.owners.max(initial=NO_THEME) + 1)]

    def _embed(self, phrases: list[str]) -> FloatArray:
        """The phrases' vectors. Themes are named twice, from much the same ones."""
        if new := sorted(set(phrases) - self._read.keys()):
            self._read.update(zip(new, embed(self._encoder, new), strict=True))
        return np.array([self._read[phrase] for phrase in phrases])


def _subject(candidates: list[Candidate]) -> int | None:
    """The key of a cluster's best phrase, or None if no name fits it."""
    name = next(possible_names(candidates), None)
    return name.parts[0].key if name and name.fit >= _NAME_FITS else None


def _distinct_names(candidates: list[list[Candidate]]) -> list[Name | None]:
    """Each theme's best name that no earlier one has."""
    names: list[Name | None] = []
    for each in candidates:
        taken = {name.text for name in names if name}
        names.append(next((name for name in possible_names(each) if name.text not in taken), None))
    return names


def _drawn_to_names(sorter: Sorter, names: Sequence[Name | None]) -> Sorter:
    """Move centres halfway to their names, so that a theme holds what its name promises."""
    moved = [(centre, NO_THEME) for centre in sorter.centres[sorter.owners == NO_THEME]]
    for theme, name in enumerate(names):
        centres = sorter.centres[sorter.owners == theme]
        for part in name.parts if name else ():
            cosines = centres @ part.vector
            near = centres[cosines >= min(_NEAR_NAME * cosines.max(), cosines.max())]
            moved += [(centre + part.vector, theme) for centre in near]
    centres, owners = map(np.array, zip(*moved, strict=True))
    return Sorter(sorter.space, unit(centres), owners, _CLOSE_TO_NAME)


def _joined(sorter: Sorter, subjects: Sequence[object]) -> Sorter:
    """Join the themes that have one subject, and drop those that have none."""
    numbers, _ = pd.factorize(np.array([*subjects, None], object))
    owners = numbers[sorter.owners]
    kept = (owners != NO_THEME) | (sorter.owners == NO_THEME)
    return sorter._replace(centres=sorter.centres[kept], owners=owners[kept])
