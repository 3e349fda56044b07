"""The machinery that every feature family shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from figlang._arrays import FloatArray
from figlang.features._reader import Batch, Reader, builtin_reader
from figlang.resources import Lexicon, LexiconChoice
from figlang.text import iter_texts

Role = Callable[[LexiconChoice], Lexicon]


class TextInputMixin:
    """Tells scikit-learn that X is a column of texts."""

    def __sklearn_tags__(self) -> Tags:
        tags: Tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.string = tags.input_tags.allow_nan = True
        tags.input_tags.two_d_array = False
        return tags


class TextTransformer(TextInputMixin, TransformerMixin, BaseEstimator, ABC):
    """A family of named features, each worked out from one text alone.

    A subclass gives its names in ``_columns`` and its formula in ``_compute``, which gets a
    `figlang.text.TokenBatch`.

    Examples
    --------
    >>> class Length(TextTransformer):
    ...     def _columns(self):
    ...         return ["words"]
    ...
    ...     def _compute(self, batch):
    ...         return batch.sum_per_text(batch.is_word)[:, None]
    >>> Length().transform(["Late again!"]).tolist()
    [[2.0]]
    """

    @abstractmethod
    def _columns(self) -> list[str]:
        """The features' names."""

    @abstractmethod
    def _compute(self, batch: Batch) -> FloatArray:
        """The features, of shape (n_texts, n_columns)."""

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Keep the resources that the features need. Nothing is learned from the texts."""
        iter_texts(X)  # checks the container without using up a generator
        self.reader_ = builtin_reader()
        return self

    def transform(self, X: Iterable[Any]) -> FloatArray:
        """Return a row of finite numbers for each text, from any column or iterable of them."""
        features = np.empty((0, len(self._columns())))
        reader: Reader = getattr(self, "reader_", None) or builtin_reader()
        for batch in reader.batches(X):
            # Growing in place, unlike joining blocks, never holds the output twice.
            features.resize((len(features) + len(batch), features.shape[1]), refcheck=False)
            features[-len(batch) :] = self._compute(batch)
        return features

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Return the columns' names."""
        return np.array(self._columns(), dtype=object)

    def _require_builtin(self, setting: str) -> None:
        """Only ``fit`` opens a file, so that predicting never follows a path in a saved model."""
        if (choice := getattr(self, setting)) != "builtin":
            raise NotFittedError(
                f"{type(self).__name__} reads {setting}={choice!r} when it is fitted. "
                "Call fit or fit_transform first."
            )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class LexiconTransformer(TextTransformer):
    """A family that reads the lexicons named in its ``_roles``, and keeps them once fitted."""

    _roles: ClassVar[tuple[Role, ...]]

    def __init__(self, lexicons: LexiconChoice = "builtin") -> None:
        self.lexicons = lexicons

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Read and keep the lexicons. Nothing is learned from the texts."""
        builtin = self.lexicons == "builtin"
        self.lexicons_ = {
            r.__name__: _builtin(r) if builtin else r(self.lexicons) for r in self._roles
        }
        return super().fit(X, y)

    def _lexicon(self, role: Role) -> Lexicon:
        if hasattr(self, "lexicons_"):
            return self.lexicons_[role.__name__]
        self._require_builtin("lexicons")
        return _builtin(role)


@cache
def _builtin(role: Role) -> Lexicon:
    return role("builtin")
