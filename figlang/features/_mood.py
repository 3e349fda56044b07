"""The moods that a text's words carry."""

from figlang._arrays import FloatArray
from figlang.features._base import LexiconTransformer
from figlang.features._reader import Batch
from figlang.resources import mood_lexicon


class MoodFeatures(LexiconTransformer):
    """Mean strength of eight moods over a text's words.

    Parameters
    ----------
    lexicons : str, Path or mapping, default="builtin"
        ``"published"`` for DepecheMood, or a file of your own.

    Examples
    --------
    >>> features = MoodFeatures().set_output(transform="pandas")
    >>> features.transform(["Terrified and scared"]).loc[0].idxmax()
    'builtin_mood_afraid'
    """

    _roles = (mood_lexicon,)

    def _columns(self) -> list[str]:
        moods = self._lexicon(mood_lexicon)
        return [f"{moods.name}_{mood}" for mood in moods.column_names]

    def _compute(self, batch: Batch) -> FloatArray:
        return batch.terms.mean(self._lexicon(mood_lexicon))
