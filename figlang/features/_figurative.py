"""The 44 features of the DESC paper together."""

import numpy as np

from figlang._arrays import FloatArray
from figlang.features._base import LexiconTransformer, TextTransformer
from figlang.features._demonstrative import DemonstrativeFeatures
from figlang.features._mood import MoodFeatures
from figlang.features._readability import ReadabilityFeatures
from figlang.features._reader import Batch
from figlang.features._sentiment import SentimentFeatures
from figlang.features._syntactic import SyntacticFeatures


class FigurativeFeatures(LexiconTransformer):
    """The syntactic, demonstrative, sentiment, mood and readability features: 44 in all.

    The result equals a union of the five families, but each text is tokenised only once.

    Parameters
    ----------
    lexicons : str, Path or mapping, default="builtin"
        ``"published"`` for SentiWordNet and DepecheMood, or a file of your own.

    Examples
    --------
    >>> FigurativeFeatures().transform(["I just love Mondays", None]).shape
    (2, 44)
    """

    _roles = (*SentimentFeatures._roles, *MoodFeatures._roles)

    def families(self) -> list[TextTransformer]:
        """Return the five families, unfitted."""
        sentiment, mood = SentimentFeatures(self.lexicons), MoodFeatures(self.lexicons)
        return [
            SyntacticFeatures(),
            DemonstrativeFeatures(),
            sentiment,
            mood,
            ReadabilityFeatures(),
        ]

    def _with_lexicons(self) -> list[TextTransformer]:
        lexicons = {role.__name__: self._lexicon(role) for role in self._roles}
        for family in (families := self.families()):
            if isinstance(family, LexiconTransformer):
                family.lexicons_ = lexicons
        return families

    def _columns(self) -> list[str]:
        return [name for family in self._with_lexicons() for name in family._columns()]

    def _compute(self, batch: Batch) -> FloatArray:
        return np.hstack([family._compute(batch) for family in self._with_lexicons()])
