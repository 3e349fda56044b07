"""A pipeline whose memory does not grow with the number of texts that it predicts."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if

from figlang._arrays import FloatArray
from figlang.text import chunks

_CHARACTERS = 900_000  # at a time; with their n-grams, texts take some fifty times their size


class TextPipeline(Pipeline):
    """A scikit-learn pipeline from texts, which predicts a few thousand of them at a time."""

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
