"""The two scores of SemEval-2015 Task 11, for polarity from -5 to 5."""

import numpy as np
from numpy.typing import NDArray

from figlang.metrics._checks import Column, check_paired


def polarity_cosine(y_true: Column, y_pred: Column) -> float:
    """Cosine between the gold polarities and the predictions, rounded as the official scorer does.

    It is 0 if either is all zeros.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_texts,)

    Returns
    -------
    float

    Examples
    --------
    >>> polarity_cosine([3, -4], [2.5, -4.4])
    1.0
    """
    gold, rounded = _as_scored(y_true, y_pred)
    norms = np.linalg.norm(gold) * np.linalg.norm(rounded)
    return float(gold @ rounded / norms) if norms else 0.0


def polarity_mse(y_true: Column, y_pred: Column) -> float:
    """Mean squared error of the predictions, rounded as the official scorer does.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_texts,)

    Returns
    -------
    float

    Examples
    --------
    >>> polarity_mse([3, -4], [2.5, -2.4])
    2.0
    """
    gold, rounded = _as_scored(y_true, y_pred)
    return float(np.mean((gold - rounded) ** 2))


def _as_scored(y_true: Column, y_pred: Column) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    check_paired(y_true, y_pred)
    gold, predicted = (np.asarray(y, dtype=float).reshape(len(y)) for y in (y_true, y_pred))
    # Halves go up, where `np.round` would send them to the even neighbour.
    return gold, np.floor(predicted + 0.5)
