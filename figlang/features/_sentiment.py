"""How positive and how negative a text's words are."""

import numpy as np

from figlang._arrays import FloatArray
from figlang.features._base import LexiconTransformer
from figlang.features._reader import Batch
from figlang.resources import mood_polarity_lexicon, polarity_lexicon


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

    def _columns(self) -> list[str]:
        polarity, moods = (self._lexicon(role).name for role in self._roles)
        sides = ("positive", "negative", "contrast")
        return [f"{name}_{side}" for name in (polarity, "vader", "afinn", moods) for side in sides]

    def _compute(self, batch: Batch) -> FloatArray:
        polarity, moods = map(self._lexicon, self._roles)
        columns = []
        for lexicon in polarity, batch.reader.vader, batch.reader.afinn, moods:
            positive, negative = batch.terms.mean(lexicon).T
            columns += [positive, negative, positive - negative]
        return np.column_stack(columns)
