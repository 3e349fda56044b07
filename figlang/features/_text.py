"""Everything that the presets read, from one pass over the texts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.features._base import TextInputMixin, TextTransformer
from figlang.features._ngrams import CharacterNgrams, Ngrams, ShapeNgrams, WordNgrams
from figlang.features._reader import Batch, builtin_reader
from figlang.text import Cleaning, as_texts

_KINDS: dict[str, Callable[[], Ngrams]] = {
    "word": WordNgrams,
    "char": CharacterNgrams,
    "shape": ShapeNgrams,
}
_MOST_DEVIATIONS = 4  # so that a long text among tweets cannot swamp a linear model


# Sparse, like TfidfVectorizer, so scikit-learn's setting for DataFrame output must pass it by.
class TextFeatures(TextInputMixin, TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Standardised named features, and then TF-IDF, as one sparse matrix.

    Texts are tokenised once for all of these. E-mail addresses and long numbers are masked first,
    so that the vocabulary holds none.

    Parameters
    ----------
    families : list of TextTransformer, default=()
        Such as `FigurativeFeatures`. Their columns come first.
    weight : float, default=0.1
        The standard deviation of each named column. Each kind of TF-IDF has length 1 in
        every text. Named values are held within four deviations of the training mean.
    ngrams : sequence of {"word", "char", "shape"}, default=all three
        Words and pairs of words; runs of two to five characters within a token; and runs of up to
        three tokens' shapes, such as ``<mention> XX !!``.
    min_df : int, default=2
        The number of training texts that an n-gram must be in; 1 with under 100 texts.
    max_features : int, default=200_000
        The most n-grams of each kind. The commonest are kept.
    whole_text : bool, default=False
        Whether to read quoted replies, signatures and footers too.

    Examples
    --------
    >>> features = TextFeatures(ngrams=["word"]).fit(["Greeeat"])
    >>> features.get_feature_names_out().tolist()
    ['word:<end>', 'word:<start>', 'word:great', 'word:<start> great', 'word:great <end>']
    """

    def __init__(
        self,
        families: Sequence[TextTransformer] = (),
        *,
        weight: float = 0.1,
        ngrams: Sequence[str] = ("word", "char", "shape"),
        min_df: int = 2,
        max_features: int = 200_000,
        whole_text: bool = False,
    ) -> None:
        self.families = families
        self.weight = weight
        self.ngrams = ngrams
        self.min_df = min_df
        self.max_features = max_features
        self.whole_text = whole_text

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Learn the n-grams, their IDF, and the named features' means and deviations."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> sparse.csr_array:
        """Fit, and return the training texts' features."""
        if not set(self.ngrams) <= set(_KINDS):
            raise InputError(f"ngrams is {self.ngrams!r}. Give a list from: {', '.join(_KINDS)}.")
        cleaning: Cleaning = "whole_text" if self.whole_text else "own_words"
        self.reader_ = replace(builtin_reader(), cleaning=cleaning, masks_contacts=True)
        batch = Batch(as_texts(X), self.reader_)
        if not len(batch.ids):
            raise InputError("The texts are all empty, so there is nothing to learn. Check them.")
        self.families_ = [clone(family).fit(batch.texts, y) for family in self.families]
        named = self._named(batch)
        self.mean_, deviations = named.mean(axis=0), named.std(axis=0)
        self.scale_ = np.where(deviations > 1e-9, deviations, 1)
        min_texts = self.min_df if len(batch) >= 100 else 1
        self.ngrams_ = [_KINDS[k]().learn(batch, min_texts, self.max_features) for k in self.ngrams]
        return self._join(named, batch)

    def transform(self, X: Iterable[Any]) -> sparse.csr_array:
        """Return a row for each text."""
        check_is_fitted(self)
        blocks = [self._join(self._named(batch), batch) for batch in self.reader_.batches(X)]
        if not blocks:
            raise InputError("There are no texts. Pass at least one.")
        return sparse.vstack(blocks, format="csr") if blocks[1:] else blocks[0]

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Return the named features, and then n-grams such as ``word:oh great``."""
        check_is_fitted(self)
        named = [name for family in self.families_ for name in family._columns()]
        return np.concatenate([np.array(named, object), *map(_names, self.ngrams_)])

    def _named(self, batch: Batch) -> FloatArray:
        columns = [family._compute(batch) for family in self.families_]
        return np.hstack([np.empty((len(batch), 0)), *columns])

    def _join(self, named: FloatArray, batch: Batch) -> sparse.csr_array:
        standard = np.clip((named - self.mean_) / self.scale_, -_MOST_DEVIATIONS, _MOST_DEVIATIONS)
        blocks = [sparse.csr_array(self.weight * standard), *(k.weigh(batch) for k in self.ngrams_)]
        return sparse.hstack(blocks, format="csr")


@lru_cache(maxsize=len(_KINDS))  # `explain` asks for every text
def _names(ngrams: Ngrams) -> NDArray[np.object_]:
    return np.array(ngrams.names(), object)
