"""Scores for classes, of texts and of words.

They equal scikit-learn's. Counting here instead makes a bootstrap's thousand calls take a
fraction of a second, and lets the layers that load no scikit-learn use them.
"""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from figlang.errors import InputError
from figlang.metrics._checks import Column, check_paired


class _Counts(NamedTuple):
    """For each class that is labelled or predicted: how often it is true, predicted, and both."""

    classes: list[Any]
    true: NDArray[np.intp]
    predicted: NDArray[np.intp]
    right: NDArray[np.intp]

    @property
    def f1(self) -> NDArray[np.float64]:
        return 2 * self.right / (self.true + self.predicted)


def positive_f1(y_true: Column, y_pred: Column, positive: Any = 1) -> float:
    """F1 of one class, by which SemEval-2018 task A and iSarcasmEval rank systems.

    Parameters
    ----------
    y_true, y_pred : array-like
    positive : label, default=1
        The ironic or sarcastic class.

    Returns
    -------
    float

    Examples
    --------
    >>> positive_f1([1, 1, 0, 0], [1, 0, 1, 0])
    0.5
    """
    counts = _count(y_true, y_pred)
    if positive in counts.classes:
        return float(counts.f1[counts.classes.index(positive)])
    if len(counts.classes) > 1:
        raise InputError(
            f"The class {positive!r} is not among {counts.classes}. Pass one of them as positive=."
        )
    return 0.0


def macro_f1(y_true: Column, y_pred: Column) -> float:
    """Mean of the classes' F1: SemEval-2018 task B's score, and DESC's on task A.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_texts,)

    Returns
    -------
    float

    Examples
    --------
    >>> macro_f1(list("aaab"), list("aaaa"))  # (6/7 + 0) / 2
    0.42857142857142855
    """
    return float(_count(y_true, y_pred).f1.mean())


def weighted_f1(y_true: Column, y_pred: Column) -> float:
    """Mean of the classes' F1, weighted by size: DESC's score on Riloff, and Williams et al.'s.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_texts,)

    Returns
    -------
    float

    Examples
    --------
    >>> round(weighted_f1(list("aaab"), list("aaaa")), 3)
    0.643
    """
    counts = _count(y_true, y_pred)
    return float(np.average(counts.f1, weights=counts.true))


def macro_recall(y_true: Column, y_pred: Column) -> float:
    """Mean recall of the classes in `y_true`: TweetEval's score for sentiment.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_texts,)

    Returns
    -------
    float

    Examples
    --------
    >>> macro_recall(list("aaab"), list("aaaa"))
    0.5
    """
    counts = _count(y_true, y_pred)
    present = counts.true > 0
    return float(np.mean(counts.right[present] / counts.true[present]))


def token_f1(y_true: Column, y_pred: Column) -> float:
    """F1 of the words labelled 1, over all sentences: the score for metaphor and idiom tagging.

    Parameters
    ----------
    y_true, y_pred : list of list of int
        A label a word. Words with -1 in `y_true` are unlabelled, and left out.

    Returns
    -------
    float

    Examples
    --------
    >>> token_f1([[1, 0, -1], [1]], [[1, 1, 1], [0]])
    0.5
    """
    check_paired(y_true, y_pred)
    for number, (labels, predictions) in enumerate(zip(y_true, y_pred, strict=True), start=1):
        if len(labels) != len(predictions):
            raise InputError(
                f"Sentence {number} has {len(labels)} labels and {len(predictions)} predictions. "
                "Pass one prediction for each word."
            )
    true, predicted = (np.fromiter(chain.from_iterable(y), int) for y in (y_true, y_pred))
    labelled = true != -1
    return positive_f1(true[labelled] == 1, predicted[labelled] == 1, positive=True)


def _count(y_true: Column, y_pred: Column) -> _Counts:
    check_paired(y_true, y_pred)
    columns = [np.asarray(y) for y in (y_true, y_pred)]
    if any(column.ndim != 1 for column in columns):
        raise InputError("y_true and y_pred must hold one label a text. Pass flat lists of labels.")
    if isinstance(columns[0][0], str) != isinstance(columns[1][0], str):
        raise InputError("y_true and y_pred mix text and numbers. Pass labels of one type.")
    classes, codes = np.unique(np.concatenate(columns), return_inverse=True)
    true, predicted = np.split(codes, 2)
    found = (true, predicted, true[true == predicted])
    return _Counts(classes.tolist(), *(np.bincount(c, minlength=len(classes)) for c in found))
