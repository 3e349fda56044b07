"""How concrete and how visible the things that a text names are."""

import numpy as np

from figlang._arrays import BoolArray, FloatArray
from figlang.features._base import LexiconTransformer
from figlang.features._reader import Batch
from figlang.features._terms import ratio
from figlang.resources import concreteness_lexicon, visibility_lexicon
from figlang.text import TAGS, Kind

_MIDDLE = 3.0  # of the scale from 1 to 5
_NOUN, _VERB = map(TAGS.index, ("NOUN", "VERB"))


class ConcretenessFeatures(LexiconTransformer):
    """The concreteness of a text's content words, and the visibility of all its words.

    Metaphors often give a concrete verb an abstract noun, which ``verb_noun_contrast`` measures.
    Where a text has no rated word, concreteness is 3, the middle of the scale, and contrast is 0.

    Parameters
    ----------
    lexicons : str, Path or mapping, default="builtin"
        ``"published"`` for Brysbaert et al.'s ratings and the vision-language vocabularies, or a
        file of your own.

    Examples
    --------
    >>> features = ConcretenessFeatures().set_output(transform="pandas")
    >>> table = features.transform(["She swallowed her pride", "She wanted a banana"])
    >>> (table["builtin_concreteness_verb_noun_contrast"] > 0).tolist()
    [True, False]
    """

    _roles = (concreteness_lexicon, visibility_lexicon)

    def _columns(self) -> list[str]:
        concreteness, visibility = (self._lexicon(role).name for role in self._roles)
        statistics = ("mean", "min", "max", "verb_noun_contrast")
        return [*(f"{concreteness}_{statistic}" for statistic in statistics), f"{visibility}_mean"]

    def _compute(self, batch: Batch) -> FloatArray:
        terms = batch.terms
        concreteness, visibility = map(self._lexicon, self._roles)
        rows, ratings = terms.rows(concreteness), terms.look_up(concreteness)[:, 0]
        tags, in_hashtag = batch.tags[terms.tokens], batch.kinds[terms.tokens] == Kind.HASHTAG
        content = (rows >= 0) & (batch.is_content[terms.tokens] | in_hashtag)

        def mean(chosen: BoolArray) -> FloatArray:
            counts = terms.sum(chosen)
            return np.where(counts > 0, ratio(terms.sum(ratings * chosen), counts), np.nan)

        highest = terms.max(np.where(content, ratings, -np.inf), initial=-np.inf)
        lowest = -terms.max(np.where(content, -ratings, -np.inf), initial=-np.inf)
        levels = np.where(terms.sum(content) > 0, [mean(content), lowest, highest], _MIDDLE)
        contrast = np.nan_to_num(mean(content & (tags == _VERB)) - mean(content & (tags == _NOUN)))
        return np.column_stack([*levels, contrast, terms.mean(visibility)])
