"""The presets' pipeline."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, gen_batches
from sklearn.utils.metaestimators import available_if

from figlang._arrays import FloatArray
from figlang.models._columns import GroupedMatrix, column_groups
from figlang.models._fitting import fit_params
from figlang.models._tables import reads_table
from figlang.text import chunks

# At a time, so that memory does not grow with the number of texts.
_CHARACTERS, _ROWS = 200_000, 2_000


class TextPipeline(Pipeline):
    """A scikit-learn pipeline from texts, which predicts a few thousand of them at a time.

    Its parameters are those of ``Pipeline``. In its last step, `Columns` finds features by name.
    """

    steps: list[tuple[str, Any]]

    def fit(
        self, X: Any, y: Any = None, sample_weight: Any = None, groups: Any = None, **params: Any
    ) -> Self:
        """Fit the steps in turn. The last gets the weights, and the groups if it makes folds."""
        params |= fit_params(self, sample_weight, groups)
        *_, (name, last) = self.steps
        own = {key: params.pop(key) for key in list(params) if key.startswith(f"{name}__")}
        if len(self) > 1:
            X = (features := self[:-1]).fit_transform(X, y, **params)
            self.steps = [*features.steps, (name, last)]
            with suppress(AttributeError):  # a step does not name its columns
                kinds = column_groups(features.get_feature_names_out())
                # A ColumnTransformer makes the n-grams of a few texts dense.
                X = GroupedMatrix.of(X, kinds) if sparse.issparse(X) or "ngrams" in kinds else X
        Pipeline(self.steps[-1:]).fit(X, y, **own)
        return self

    @available_if(lambda self: hasattr(self[-1], "predict"))
    def predict(self, X: Iterable[Any], **params: Any) -> NDArray[Any]:
        """Return a label or a score for each text."""
        return self._in_chunks(super().predict, X, params)

    @available_if(lambda self: hasattr(self[-1], "predict_proba"))
    def predict_proba(self, X: Iterable[Any], **params: Any) -> FloatArray:
        """Return a row of probabilities for each text, in the order of ``classes_``."""
        return self._in_chunks(super().predict_proba, X, params)

    def _in_chunks(self, method: Callable[..., Any], X: Any, params: Any) -> NDArray[Any]:
        if reads_table(self, X):
            parts = (_safe_indexing(X, rows) for rows in gen_batches(len(X), _ROWS))
            return np.concatenate([method(part, **params) for part in parts] or [method(X)])
        blocks = [method(chunk, **params) for chunk in chunks(X, _CHARACTERS)]
        # scikit-learn refuses an empty matrix, so no texts get the first 0 rows of one's answer.
        return np.concatenate(blocks) if blocks else method([""], **params)[:0]
