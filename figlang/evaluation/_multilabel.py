"""Scores for texts that have several labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from figlang._arrays import BoolArray, FloatArray
from figlang.errors import InputError
from figlang.evaluation._evaluation import Evaluation, Metric, mean_f1


def is_multilabel(labels: Any) -> bool:
    """Whether labels are a table of several columns."""
    if isinstance(labels, list) and labels and isinstance(labels[0], list):
        return all(isinstance(row, list) and len(row) == len(labels[0]) > 1 for row in labels)
    return len(getattr(labels, "shape", ())) == 2 and labels.shape[1] > 1


def as_indicators(y: Any) -> BoolArray:
    if not np.isin(table := y.toarray() if sparse.issparse(y) else np.asarray(y), (0, 1)).all():
        raise InputError("Several labels need a column of 0 and 1 each. See MultiLabelBinarizer.")
    return table.astype(bool)


class MultilabelEvaluation(Evaluation):
    """An `Evaluation` of columns of 0 and 1. For ``accuracy``, all of a text's must be right."""

    _read = staticmethod(as_indicators)

    def _set_classes(self, given: Iterable[Any] | None) -> None:
        self.classes = list(range(self.y_true.shape[1]) if given is None else given)
        self._true, self._predicted = self.y_true, self.y_pred

    def confusion(self) -> pd.DataFrame:
        raise InputError("Several labels a text have no one confusion matrix. See by_class().")

    def mistakes(self, n: int | None = 10) -> pd.DataFrame:
        """Return the texts with the most wrong labels first."""
        errors = (self.y_true != self.y_pred).sum(axis=1)
        names = np.array(self.classes, object)
        labels = ([names[row].tolist() for row in y] for y in (self.y_true, self.y_pred))
        return self._worst(self._table(*labels).assign(errors=errors)[errors > 0], ["errors"], n)

    def one_against_rest(self) -> dict[Any, tuple[BoolArray, FloatArray]]:
        if self.probabilities is None:
            return {}
        curves = zip(self.classes, self.y_true.T, self.probabilities.T, strict=True)
        return {name: (true, found) for name, true, found in curves if 0 < true.sum() < len(true)}

    def _indicators(self, y: NDArray[Any], classes: pd.Index) -> sparse.csr_array:
        return sparse.csr_array(y, dtype=float)

    def _class_metrics(self) -> dict[str, Metric]:
        return {"macro_f1": _macro_f1, "weighted_f1": _weighted_f1, "accuracy": _all_right}


def _macro_f1(true: BoolArray, predicted: BoolArray) -> float:
    return float(mean_f1((true & predicted).sum(axis=0), true.sum(axis=0) + predicted.sum(axis=0)))


def _weighted_f1(true: BoolArray, predicted: BoolArray) -> float:
    sizes = true.sum(axis=0)
    f1 = 2 * (true & predicted).sum(axis=0) / np.maximum(sizes + predicted.sum(axis=0), 1)
    return float(f1 @ sizes / max(sizes.sum(), 1))


def _all_right(true: BoolArray, predicted: BoolArray) -> float:
    return float((true == predicted).all(axis=1).mean())
