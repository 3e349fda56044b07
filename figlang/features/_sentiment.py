"""How positive and how negative a text's words are."""

import numpy as np

from figlang._arrays import FloatArray
from figlang.features._base import LexiconTransformer
from figlang.features._terms import terms_of
from figlang.resources import (
    Lexicon,
    afinn_lexicon,
    mood_polarity_lexicon,
    polarity_lexicon,
    vader_lexicon,
)
from figlang.text import TokenBatch


class SentimentFeatures(LexiconTransformer):
    """Mean positive strength, mean negative strength and their contrast, in four lexicons.

    This is equation 6 of the DESC paper. The lexicons are one of word polarity, VADER's, AFINN's
    and one of moods.

    Parameters
    ----------
    lexicons : str, Path or mapping, default="builtin"
        ``"published"`` for SentiWordNet and DepecheMood, or a file of your own.

    Examples
    --------
    >>> features = SentimentFeatures().set_output(transform="pandas")
    >>> features.transform(["I am fed up"]).filter(like="afinn").loc[0].tolist()
    [0.0, 0.75, -0.75]
    """

    _roles = (polarity_lexicon, mood_polarity_lexicon)

    def _sources(self) -> list[Lexicon]:
        polarity, moods = map(self._lexicon, self._roles)
        return [polarity, vader_lexicon(), afinn_lexicon(), moods]

    def _columns(self) -> list[str]:
        sides = ("positive", "negative", "contrast")
        return [f"{lexicon.name}_{side}" for lexicon in self._sources() for side in sides]

    def _compute(self, batch: TokenBatch) -> FloatArray:
        columns = []
        for lexicon in self._sources():
            positive, negative = terms_of(batch).mean(lexicon).T
            columns += [positive, negative, positive - negative]
        return np.column_stack(columns)
