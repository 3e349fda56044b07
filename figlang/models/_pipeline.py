"""The presets' pipeline."""

from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if

from figlang._arrays import FloatArray
from figlang.models._columns import GroupedMatrix, column_groups
from figlang.text import chunks

_CHARACTERS = 200_000  # at a time, so that memory does not grow with the number of texts


class TextPipeline(Pipeline):
    """A scikit-learn pipeline from texts, which predicts a few thousand of them at a time.

    Its parameters are those of ``Pipeline``. In its last step, `Columns` finds features by name.
    """

    def fit(self, X: Any, y: Any = None, **params: Any) -> Self:
        """Fit the steps in turn."""
        *_, (name, last) = self.steps
        own = {key: params.pop(key) for key in list(params) if key.startswith(f"{name}__")}
        if len(self) > 1:
            X = (features := self[:-1]).fit_transform(X, y, **params)
            self.steps = [*features.steps, (name, last)]
            if sparse.issparse(X) and hasattr(features[-1], "get_feature_names_out"):
                X = GroupedMatrix.of(X, column_groups(features.get_feature_names_out()))
        Pipeline(self.steps[-1:]).fit(X, y, **own)
        return self

    @available_if(lambda self: hasattr(self[-1], "predict"))
    def predict(self, X: Iterable[Any], **params: Any) -> NDArray[Any]:
        """Return a label or a score for each text."""
        return _in_chunks(super().predict, X, params)

    @available_if(lambda self: hasattr(self[-1], "predict_proba"))
    def predict_proba(self, X: Iterable[Any], **params: Any) -> FloatArray:
        """Return a row of probabilities for each text, in the order of ``classes_``."""
        return _in_chunks(super().predict_proba, X, params)


def _in_chunks(method: Callable[..., Any], X: Iterable[Any], params: Any) -> NDArray[Any]:
    blocks = [method(chunk, **params) for chunk in chunks(X, _CHARACTERS)]
    # scikit-learn refuses an empty matrix, so no texts get the first 0 rows of one text's answer.
    return np.concatenate(blocks) if blocks else method([""], **params)[:0]
