"""The Bayesian network that Weka builds with its default settings."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax, xlogy
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from figlang._arrays import FloatArray, IntArray
from figlang.errors import InputError
from figlang.models._fitting import as_weights
from figlang.models._labels import ProbabilisticClassifier, encode_labels


class BayesNetClassifier(ProbabilisticClassifier):
    """A Bayesian network over numbers, as Weka's ``BayesNet`` with default settings.

    Each feature is cut into intervals by Fayyad and Irani's minimum description length rule, and
    depends on the class alone. A feature that earns no cut is ignored.

    Parameters
    ----------
    alpha : float, default=0.5
        The count added to every cell of every probability table.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    columns_ : ndarray of shape (n_used,)
        The features that earned a cut.
    cut_points_ : ndarray of shape (n_used, max_cuts)
        Their cuts, padded with infinity. A value equal to a cut falls below it.
    class_log_prior_ : ndarray of shape (n_classes,)
    feature_log_prob_ : ndarray of shape (n_used, max_cuts + 1, n_classes)
        The log probability of each interval, given the class.

    Examples
    --------
    >>> model = BayesNetClassifier().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb"))
    >>> model.cut_points_.tolist(), model.predict_proba([[4]]).round(3).tolist()
    ([[5.0]], [[0.875, 0.125]])
    """

    def __init__(self, alpha: float = 0.5) -> None:
        self.alpha = alpha

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the cuts and the tables from a dense or sparse matrix, and any labels."""
        if not self.alpha > 0:
            raise InputError(f"alpha is {self.alpha}. Give a positive number, such as 0.5.")
        X = validate_data(self, X, accept_sparse="csc", dtype=np.float64)
        self.classes_, codes = encode_labels(y, X.shape[0])
        n_classes = len(self.classes_)
        weights = as_weights(sample_weight, len(codes))
        cuts = [mdl_cut_points(_column(X, column), codes, weights) for column in range(X.shape[1])]
        self.columns_ = np.flatnonzero([len(points) for points in cuts])
        shape = len(self.columns_), max(map(len, cuts))
        self.cut_points_ = np.full(shape, np.inf)
        self.feature_log_prob_ = np.zeros((shape[0], shape[1] + 1, n_classes))
        for index, column in enumerate(self.columns_):
            points = cuts[column]
            counts = _counts(points.searchsorted(_column(X, column)), codes, weights)
            self.cut_points_[index, : len(points)] = points
            self.feature_log_prob_[index, : len(counts)] = self._log_shares(counts)
        self.class_log_prior_ = self._log_shares(np.bincount(codes, weights))
        return self

    def predict_proba(self, X: Any) -> FloatArray:
        """Return a row of probabilities for each sample, in the order of ``classes_``."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csc", dtype=np.float64, reset=False)
        joint = np.tile(self.class_log_prior_, (X.shape[0], 1))
        nodes = zip(self.columns_, self.cut_points_, self.feature_log_prob_, strict=True)
        for column, points, table in nodes:
            joint += table[points.searchsorted(_column(X, column))]
        return softmax(joint, axis=1)

    def _log_shares(self, counts: IntArray) -> FloatArray:
        smoothed = counts + self.alpha
        return np.log(smoothed / smoothed.sum(axis=0))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def mdl_cut_points(values: FloatArray, codes: IntArray, weights: Any = None) -> FloatArray:
    """Split a feature where that best separates the classes, for as long as the split pays."""
    distinct, bins = np.unique(values, return_inverse=True)
    counts = _counts(bins, codes, weights)
    distinct, counts = distinct[counts.any(axis=1)], counts[counts.any(axis=1)]
    cuts, pending = [], [(0, len(distinct))]
    while pending:
        start, end = pending.pop()
        if size := _best_split(counts[start:end]):
            cuts.append(start + size)
            pending += [(start, start + size), (start + size, end)]
    above = np.array(sorted(cuts), dtype=np.intp)
    middles = distinct[above - 1] / 2 + distinct[above] / 2
    # The middle of two neighbouring floats may round up to the higher.
    return np.where(middles < distinct[above], middles, distinct[above - 1])


def _best_split(counts: IntArray) -> int:
    """How many distinct values go below the best cut; 0 if Fayyad and Irani's test rejects it."""
    if len(counts) < 2:
        return 0
    whole = counts.sum(axis=0)
    below = counts.cumsum(axis=0)[:-1]
    remaining_bits = _bits(below) + _bits(whole - below)
    best = int(remaining_bits.argmin())
    parts = np.array([whole, below[best], whole - below[best]])
    classes, entropies = np.count_nonzero(parts, axis=1), _bits(parts) / parts.sum(axis=1)
    delta = np.log2(3.0 ** classes[0] - 2) - (classes * entropies) @ [1, -1, -1]
    pays = _bits(whole) - remaining_bits[best] > np.log2(max(whole.sum() - 1, 1)) + delta
    return best + 1 if pays else 0


def _bits(counts: NDArray[Any]) -> Any:
    """The entropy of each row of class counts, times the row's total."""
    totals = counts.sum(axis=-1)
    return (xlogy(totals, totals) - xlogy(counts, counts).sum(axis=-1)) / np.log(2)


def _counts(bins: IntArray, codes: IntArray, weights: FloatArray | None) -> NDArray[Any]:
    """How often each bin occurs with each class: (n_bins, n_classes)."""
    shape = bins.max() + 1, codes.max() + 1
    return np.bincount(bins * shape[1] + codes, weights, shape[0] * shape[1]).reshape(shape)


def _column(X: Any, column: int | np.integer) -> FloatArray:
    return X[:, [column]].toarray().ravel() if sparse.issparse(X) else X[:, column]
