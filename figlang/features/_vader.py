"""VADER's rule-based scores: the lexicon baseline, in the role of Williams's SentiStrength."""

from functools import cache

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from figlang._arrays import FloatArray
from figlang.features._base import TextTransformer
from figlang.features._reader import Batch
from figlang.text import Kind

_SCORES = {"compound": "compound", "positive": "pos", "negative": "neg"}
_PIECE = 100  # tokens, since VADER's time grows with the square of a text's length


class VaderFeatures(TextTransformer):
    """VADER's compound score, from -1 to 1, and its positive and negative shares.

    Unlike the VADER columns of `SentimentFeatures`, these apply its rules for negation, degree,
    capitals and "but". A text of over 100 tokens gets the weighted mean of its pieces' scores.

    Examples
    --------
    >>> VaderFeatures().transform(["I don’t like it"]).round(2).tolist()
    [[-0.28, 0.0, 0.41]]
    """

    def _columns(self) -> list[str]:
        return [f"vader_rules_{name}" for name in _SCORES]

    def _compute(self, batch: Batch) -> FloatArray:
        # Rebuilt from the tokens, a text has the straight quotes and spaced emoji that VADER needs.
        apart = batch.spaced | np.roll(batch.kinds == Kind.EMOJI, 1)
        tokens = (
            np.where(apart, " ", "").astype(object) + batch.spread(batch.forms, object)
        ).tolist()
        features = np.zeros((len(batch), len(_SCORES)))
        edges = batch.text_bounds.tolist()
        for row, first, stop in zip(features, edges, edges[1:], strict=False):
            for start in range(first, stop, _PIECE):
                piece = tokens[start : min(start + _PIECE, stop)]
                scores = _analyzer().polarity_scores("".join(piece))
                row += [scores[key] * (len(piece) / (stop - first)) for key in _SCORES.values()]
        return features


@cache
def _analyzer() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
