"""What every classifier does with its labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import column_or_1d

from figlang._arrays import FloatArray, IntArray
from figlang.errors import InputError
from figlang.models._fitting import Samples, as_rows, as_weights, count_rows, encode_groups


class ProbabilisticClassifier(ClassifierMixin, BaseEstimator):
    """Base of classifiers that take any labels, and predict the likeliest.

    A subclass sets ``classes_`` from `encode_labels` in ``fit``, and defines ``predict_proba``.
    """

    classes_: NDArray[Any]

    def predict_proba(self, X: Any) -> FloatArray:
        """Return a row of probabilities for each sample, in the order of ``classes_``."""
        raise NotImplementedError

    def _samples(self, X: Any, y: Any, sample_weight: Any, groups: Any) -> Samples:
        """Set ``classes_``, and return the checked arguments of ``fit``, with labels as indices."""
        count = count_rows(X := as_rows(X))
        self.classes_, codes = encode_labels(y, count)
        return Samples(X, codes, as_weights(sample_weight, count), encode_groups(groups, count))

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the likeliest class of each sample."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]


def as_labels(y: Iterable[Any]) -> NDArray[Any]:
    """Return a column of labels or scores as an array of one type, with none missing.

    Parameters
    ----------
    y : iterable

    Returns
    -------
    ndarray of shape (n_samples,)

    Examples
    --------
    >>> as_labels(iter([1, 3])).tolist()
    [1, 3]
    """
    if isinstance(y, str) or not (isinstance(y, Iterable) or hasattr(y, "__array__")):
        raise InputError("This requires y to be passed, but the target y is None or one value.")
    values = np.asarray(y) if hasattr(y, "__array__") else np.array(list(y), dtype=object)
    if values.ndim != 1 and values.shape[1:] != (1,):
        raise InputError(f"y has the shape {values.shape}. Pass one label for each row.")
    labels = column_or_1d(values, warn=True)
    blank = [isinstance(label, str) and not label.strip() for label in labels.tolist()]
    if len(missing := np.flatnonzero(pd.isna(labels) | np.array(blank, bool))):
        raise InputError(
            f"Label {missing[0] + 1} is missing (None, NaN or blank), of {len(missing)} in all. "
            "Leave out the unlabelled rows."
        )
    if labels.dtype != object:
        return labels
    if any(isinstance(label, list | tuple | set) for label in labels):
        raise InputError("Some rows have a list of labels. For several, see OneVsRestClassifier.")
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError("The labels mix text and numbers. Make them all one type.")
    return np.array(labels.tolist())


def encode_labels(y: Iterable[Any], n_samples: int) -> tuple[NDArray[Any], IntArray]:
    """Return the sorted classes, and each sample's index among them.

    Raises `InputError` unless there is one label a sample, from two classes or more.

    Parameters
    ----------
    y : iterable
    n_samples : int

    Returns
    -------
    classes, codes : ndarray

    Examples
    --------
    >>> classes, codes = encode_labels(["yes", "no", "yes"], 3)
    >>> classes.tolist(), codes.tolist()
    (['no', 'yes'], [1, 0, 1])
    """
    labels = as_labels(y)
    if len(labels) != n_samples or not n_samples:
        raise InputError(
            f"There are {n_samples} rows and {len(labels)} labels. Pass rows with one label each."
        )
    classes, codes = np.unique(labels, return_inverse=True)
    if classes.dtype.kind == "f" and not all(map(float.is_integer, classes.tolist())):
        raise InputError(
            "The labels are continuous numbers, not classes. Use a regressor, such as the "
            '"polarity" preset.'
        )
    if len(classes) == 1:
        raise InputError(
            f"The labels have only one class, {classes.tolist()[0]!r}. Add examples of another."
        )
    return classes, codes


def balanced_weights(codes: IntArray, sample_weight: Any = None) -> FloatArray:
    """Return a weight a sample, such that every class weighs the same and the mean is 1.

    Parameters
    ----------
    codes : ndarray of int
    sample_weight : array-like of shape (n_samples,), optional
        It multiplies the result.

    Returns
    -------
    ndarray of shape (n_samples,)

    Examples
    --------
    >>> balanced_weights(np.array([0, 0, 1])).tolist()
    [0.75, 0.75, 1.5]
    """
    sizes = np.bincount(codes)
    weights = len(codes) / (np.count_nonzero(sizes) * sizes[codes])
    return weights if sample_weight is None else weights * as_weights(sample_weight, len(codes))
