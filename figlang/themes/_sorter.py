"""The rule that gives a sentence its theme, which is all that a fitted model needs to keep."""

from typing import NamedTuple

import numpy as np

from figlang._arrays import FloatArray, IntArray
from figlang.themes._space import TopicSpace
from figlang.themes._store import Sentences

NO_THEME = -1


class Sorter(NamedTuple):
    """Gives a sentence the theme of its nearest centre. A theme may have several, or be none."""

    space: TopicSpace
    centres: FloatArray
    owners: IntArray
    """Each centre's theme. Those of greetings and other subjects have `NO_THEME`."""
    close: float
    """The cosine to its nearest centre below which a sentence has no theme."""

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
