"""How much a score owes to the choice of test texts."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from figlang._arrays import IntArray, bounds, factorize, ranges
from figlang.metrics._checks import Column, check_paired


class Estimate(NamedTuple):
    """A score and its confidence interval. It prints as ``0.712 (0.678–0.745)``."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        value, low, high = (format(number, spec or ".3f") for number in self)
        return f"{value} ({low}{' to ' if self.low < 0 else '–'}{high})"

    def __str__(self) -> str:
        return format(self)


def bootstrap(
    metric: Callable[[Any, Any], float],
    y_true: Column,
    y_pred: Column,
    *,
    baseline: Column | None = None,
    groups: Column | None = None,
    confidence: float = 0.95,
    n_resamples: int = 1000,
    random_state: int = 0,
) -> Estimate:
    """Score predictions, with a percentile interval from resampling the texts.

    Parameters
    ----------
    metric : callable
        ``metric(y_true, y_pred)``, such as `macro_f1` or one of scikit-learn's.
    y_true, y_pred : array-like
        An item a text. Tagged sentences are resampled whole.
    baseline : array-like, optional
        Another system's predictions. The estimate is then the gain over that system, with both
        scored on the same resamples.
    groups : array-like, optional
        Items with the same value here, such as one author's texts, are resampled together.
    confidence : float, default=0.95
    n_resamples : int, default=1000
    random_state : int, default=0

    Returns
    -------
    Estimate
        Resamples on which the metric is NaN, as AUC is on one class, are left out.

    Examples
    --------
    >>> from figlang.metrics import macro_f1
    >>> print(bootstrap(macro_f1, [0, 1] * 20, [0, 1] * 20))
    1.000 (1.000–1.000)
    """
    systems = [y_pred] if baseline is None else [y_pred, baseline]
    for predictions in systems:
        check_paired(y_true, predictions)
    true, *predicted = map(_indexable, (y_true, *systems))

    def score(rows: IntArray) -> float:
        ours, *theirs = (metric(true[rows], predictions[rows]) for predictions in predicted)
        return float(ours - sum(theirs))

    check_paired(y_true, groups := range(len(true)) if groups is None else groups)
    units = factorize(list(groups))[1]
    order, sizes = np.argsort(units, kind="stable"), np.bincount(units)
    starts, generator = bounds(sizes), np.random.default_rng(random_state)

    def resample() -> IntArray:
        drawn = generator.integers(len(sizes), size=len(sizes))
        return drawn if len(sizes) == len(true) else order[ranges(starts[drawn], sizes[drawn])]

    value = score(np.arange(len(true)))
    scores = [score(resample()) for _ in range(n_resamples)]
    low, high = np.nanquantile(scores, [(1 - confidence) / 2, (1 + confidence) / 2])
    return Estimate(value, float(low), float(high))


def _indexable(column: Column) -> NDArray[Any]:
    """Make an array with a row a text, also of sentences that differ in length."""
    if len({np.shape(item) for item in column}) > 1:
        return np.fromiter(column, dtype=object)
    return np.array(list(column))
