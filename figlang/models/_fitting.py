"""Fit copies of a model on some rows, with their weights, and with each group kept in one fold."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import has_fit_parameter

from figlang._arrays import FloatArray, IntArray
from figlang.errors import InputError

Folds = list[tuple[IntArray, IntArray]]


class Samples(NamedTuple):
    """What a model is fitted on."""

    X: Any
    y: Any
    sample_weight: FloatArray | None = None
    groups: IntArray | None = None

    def take(self, rows: IntArray) -> "Samples":
        """Some of the rows."""
        return Samples(*(part if part is None else _safe_indexing(part, rows) for part in self))

    def fit(self, estimator: Any) -> Any:
        """Return a fitted copy of an estimator."""
        params = fit_params(estimator, self.sample_weight, self.groups)
        return clone(estimator).fit(self.X, self.y, **params)


def fit_params(estimator: Any, sample_weight: Any, groups: Any) -> dict[str, Any]:
    """The keywords for ``fit``. Only an estimator that makes folds of its own needs the groups."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        return {f"{name}__{k}": v for k, v in fit_params(last, sample_weight, groups).items()}
    wanted = groups is not None and has_fit_parameter(estimator, "groups")
    params = {"sample_weight": sample_weight, "groups": groups if wanted else None}
    return {key: value for key, value in params.items() if value is not None}


def as_weights(sample_weight: Any, n_samples: int) -> FloatArray | None:
    """Check that there is a weight for each row, if there are any."""
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, float)
    if weights.shape != (n_samples,) or not np.isfinite(weights).all() or (weights < 0).any():
        raise InputError(f"sample_weight needs a number, 0 or more, for each of {n_samples} rows.")
    if not weights.any():
        raise InputError("Every sample_weight is zero. Give some rows a weight.")
    return weights


def encode_groups(groups: Iterable[Any] | None, n_samples: int) -> IntArray | None:
    """Number the groups. A row whose group is missing or blank is a group of its own.

    >>> encode_groups(["ana", None, "ana", ""], 4).tolist()
    [0, 2, 0, 4]
    """
    if groups is None:
        return None
    if isinstance(groups, str) or len(names := list(groups)) != n_samples:
        raise InputError(
            f'groups needs a value for each of {n_samples} rows, as in frame["author"].'
        )
    codes, distinct = pd.factorize(pd.Series(names, dtype=object).where(lambda name: name != ""))
    return np.where(codes < 0, len(distinct) + np.arange(n_samples), codes)


def stratified_folds(cv: Any, classes: Any, codes: IntArray, groups: Any = None) -> Folds:
    """Return the (train, test) rows of each fold.

    Parameters
    ----------
    cv : int, splitter or list of splits
        A number gives shuffled, seeded folds, and fewer of them if a class is too small to be in
        each. Anything else is used as it is.
    classes, codes : ndarray
        As `encode_labels` gives them.
    groups : ndarray of int, optional
        With a number of folds, each group stays in one.

    Returns
    -------
    list of (ndarray, ndarray)

    Examples
    --------
    >>> len(stratified_folds(5, np.array(["a", "b"]), np.array([0, 0, 0, 0, 1, 1])))
    2
    """
    if isinstance(cv, int | np.integer):
        units = codes if groups is None else np.unique([codes, groups], axis=1)[0]
        if (sizes := np.bincount(units)).min() < 2:
            raise InputError(
                f"The class {classes.tolist()[sizes.argmin()]!r} has only 1 "
                f"{'sample' if groups is None else 'group'}, too few to cross-validate. "
                "Add more, or merge it into another class."
            )
        count = min(cv, sizes.min())
        shuffled = StratifiedKFold(count, shuffle=True, random_state=0)
        # Shuffling groups loses their stratification in scikit-learn 1.6.
        cv = shuffled if groups is None else StratifiedGroupKFold(count)
    folds = check_cv(cv, codes, classifier=True).split(codes, codes, groups)
    return [(train, test) for train, test in folds if len(test)]


def as_rows(X: Any) -> Any:
    """Return X as it is if rows can be picked from it, and otherwise as an array or a list."""
    if hasattr(X, "__getitem__") or hasattr(X, "shape"):
        return X.tocsr() if sparse.issparse(X) else X
    return np.asarray(X) if hasattr(X, "__array__") else list(X)


def count_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)
