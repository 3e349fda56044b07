"""Where a text's praise and blame lie, which averages over its words lose."""

import numpy as np

from figlang._arrays import BoolArray, FloatArray
from figlang.features._base import LexiconTransformer
from figlang.features._reader import Batch
from figlang.features._terms import ratio
from figlang.resources import polarity_lexicon
from figlang.text import Kind

_OPENING = 3  # words


class IncongruityFeatures(LexiconTransformer):
    """The strongest praise and blame, and the polarity of each part of a text, in two lexicons.

    Sarcasm often opens with praise, goes on to something bad, and comments on it in a hashtag or
    an emoji. The lexicons are one of word polarity, and VADER's.

    Parameters
    ----------
    lexicons : str, Path or mapping, default="builtin"
        ``"published"`` for SentiWordNet, or a file of your own.

    Examples
    --------
    >>> features = IncongruityFeatures().set_output(transform="pandas")
    >>> row = features.transform(["Great, it is late again #awful"]).loc[0]
    >>> row[["vader_opening", "vader_hashtags", "vader_clash"]].tolist()
    [3.1, -2.0, 2.0]
    """

    _roles = (polarity_lexicon,)

    def _columns(self) -> list[str]:
        parts = ("best", "worst", "clash", "opening", "rest", "hashtags", "emoji")
        sources = (self._lexicon(polarity_lexicon).name, "vader")
        return [f"{source}_{part}" for source in sources for part in parts]

    def _compute(self, batch: Batch) -> FloatArray:
        terms = batch.terms
        in_hashtag = batch.kinds[terms.tokens] == Kind.HASHTAG
        positions = np.arange(len(terms.ids)) - terms.text_ids.searchsorted(terms.text_ids)
        prose = terms.is_word & ~in_hashtag
        parts: list[BoolArray] = [prose & (positions < _OPENING), prose & (positions >= _OPENING)]
        parts += [in_hashtag, ~terms.is_word]
        columns = []
        for lexicon in self._lexicon(polarity_lexicon), batch.reader.vader:
            polarity = terms.look_up(lexicon) @ [1, -1]
            best, worst = (terms.max(side, initial=0) for side in (polarity, -polarity))
            columns += [best, worst, np.minimum(best, worst)]
            columns += [
                ratio(terms.sum(polarity * p), terms.sum(p & (polarity != 0))) for p in parts
            ]
        return np.column_stack(columns)
