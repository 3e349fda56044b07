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
from figlang.resources import Lexicon, LexiconChoice
from figlang.text import TokenBatch, batches, iter_texts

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

    A subclass gives its names in ``_columns`` and its formula in ``_compute``.
    """

    @abstractmethod
    def _columns(self) -> list[str]:
        """The features' names."""

    @abstractmethod
    def _compute(self, batch: TokenBatch) -> FloatArray:
        """The features, of shape (n_texts, n_columns)."""

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Check the input. Nothing is learned from the texts."""
        iter_texts(X)  # checks the container without using up a generator
        return self

    def transform(self, X: Iterable[Any]) -> FloatArray:
        """Return a row of finite numbers for each text.

        Parameters
        ----------
        X : iterable of str
            Anything that `figlang.text.as_texts` takes.
        """
        features = np.empty((0, len(self._columns())))
        for batch in batches(X):
            # Growing in place, unlike joining blocks, never holds the output twice.
            features.resize((len(features) + len(batch), features.shape[1]), refcheck=False)
            features[-len(batch) :] = self._compute(batch)
        return features

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Return the columns' names."""
        return np.array(self._columns(), dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class LexiconTransformer(TextTransformer):
    """A family that reads the lexicons named in its ``_roles``.

    Only ``fit`` opens a file, and it keeps what it read. So a fitted model works on a machine
    without the file, and a path inside a saved model is never followed to predict.
    """

    _roles: ClassVar[tuple[Role, ...]]

    def __init__(self, lexicons: LexiconChoice = "builtin") -> None:
        self.lexicons = lexicons

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Read and keep the lexicons that are not built in. Nothing is learned from the texts."""
        roles = () if self.lexicons == "builtin" else self._roles
        self.lexicons_ = {role.__name__: role(self.lexicons) for role in roles}
        return super().fit(X, y)

    def _lexicon(self, role: Role) -> Lexicon:
        if hasattr(self, "lexicons_"):
            return self.lexicons_[role.__name__] if self.lexicons_ else _builtin(role)
        if self.lexicons != "builtin":
            raise NotFittedError(
                f"{type(self).__name__} reads lexicons={self.lexicons!r} when it is fitted. "
                "Call fit or fit_transform first."
            )
        return _builtin(role)


@cache
def _builtin(role: Role) -> Lexicon:
    return role("builtin")


def ratio(amounts: NDArray[Any], totals: NDArray[Any]) -> FloatArray:
    """Divide each text's amount, or row of amounts, by its count; 0 over 0 is 0."""
    return (amounts.T / np.maximum(totals, 1)).T
