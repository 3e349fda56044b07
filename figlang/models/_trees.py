"""Gradient-boosted trees, grown by XGBoost and kept as plain arrays."""

import json
from types import ModuleType
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.utils import Tags, gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import threadpool_limits

from figlang._arrays import FloatArray, IntArray
from figlang.errors import InputError, MissingExtraError
from figlang.models._labels import ProbabilisticClassifier, balanced_weights, encode_labels

_DEEPEST = 12  # a tree is stored with all its 2 ** depth leaves
_BLOCK = 256  # rows whose walk through every tree fits in the processor's cache


class BoostedTreesClassifier(ProbabilisticClassifier):
    """XGBoost for any labels and wide, sparse features, with every class weighing the same.

    XGBoost's own models are native blobs that it follows unchecked, so a forged one can crash a
    process. These trees are NumPy arrays: `figlang.load` can trust them, and predicting does not
    need XGBoost.

    Parameters
    ----------
    n_estimators : int, default=200
    max_depth : int, default=4
        At most 12.
    learning_rate : float, default=0.05
    max_features : int, default=500
        The most columns to use: those whose means differ most between the classes.
    random_state : int, default=0
        Seeds the rows and columns that each tree sees.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    columns_ : ndarray of shape (n_used,)
    splits_, thresholds_, zeros_go_right_ : ndarray of shape (n_trees, 2 ** max_depth)
        Node ``i``, counting from 1, tests one of ``columns_``. Its children are ``2 * i`` and
        ``2 * i + 1``.
    leaves_ : ndarray of shape (n_trees, 2 ** max_depth)

    Examples
    --------
    >>> X, y = [[1], [2], [3], [7], [8], [9]], list("aaabbb")
    >>> BoostedTreesClassifier(20).fit(X, y).predict([[8]]).tolist()
    ['b']
    """

    def __init__(
        self,
        n_estimators: int = 200,
        *,
        max_depth: int = 4,
        learning_rate: float = 0.05,
        max_features: int = 500,
        random_state: int = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.max_features = max_features
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees on a dense or sparse matrix, and any labels."""
        if not 1 <= self.max_depth <= _DEEPEST:
            raise InputError(f"max_depth is {self.max_depth}. Give 1 to {_DEEPEST}.")
        X = sparse.csr_array(validate_data(self, X, accept_sparse="csr", dtype=np.float32))
        self.classes_, codes = encode_labels(y, X.shape[0])
        self.columns_ = _most_discriminative(X, codes, self.max_features)
        _import_xgboost()
        # OpenMP's threads spin on a busy machine, and hang a forked child that needs them.
        with threadpool_limits(1, "openmp"):
            model = json.loads(self._grow(X, codes, sample_weight).save_raw("json"))
        self._lay_out(model["learner"]["gradient_booster"]["model"]["trees"])
        return self

    def predict_proba(self, X: Any) -> FloatArray:
        """Return a row of probabilities for each sample, in the order of ``classes_``."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=False)
        X = sparse.csr_array(X[:, self.columns_])
        blocks = gen_batches(X.shape[0], _BLOCK)
        margins = np.concatenate([self._margins(X[rows].toarray()) for rows in blocks])
        if len(self.classes_) == 2:
            margins = np.hstack([np.zeros_like(margins), margins])
        return softmax(margins, axis=1)

    def _grow(self, X: sparse.csr_array, codes: IntArray, sample_weight: Any = None) -> Any:
        xgboost = _import_xgboost()
        settings = {
            "max_depth": self.max_depth,
            "learning_rate": self.learning_rate,
            "seed": self.random_state,
            "subsample": 0.8,
            "colsample_bytree": 0.3,
            "max_bin": 32,
            # XGBoost's 1 is eight rows a split or more, which a handful of texts cannot give.
            "min_child_weight": min(1, len(codes) / 100),
            "base_score": 0.5,
            "objective": "binary:logistic",
        }
        if len(self.classes_) > 2:
            settings |= {"objective": "multi:softprob", "num_class": len(self.classes_)}
        used = X[:, self.columns_]
        used.eliminate_zeros()  # XGBoost sends absent values their own way, and 0 is absent here
        rows = xgboost.DMatrix(used, codes, weight=balanced_weights(codes, sample_weight))
        return xgboost.train(settings, rows, self.n_estimators)

    def _lay_out(self, trees: list[dict[str, Any]]) -> None:
        """Fill out each tree to full depth, so that all can be walked in step."""
        width = 2**self.max_depth
        shape = len(trees), width
        self.splits_, self.zeros_go_right_ = np.zeros(shape, np.int32), np.zeros(shape, bool)
        self.thresholds_, self.leaves_ = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        for number, tree in enumerate(trees):
            nodes = [0, 0]
            for index in range(1, width):
                node = nodes[index]
                children = [tree["left_children"][node], tree["right_children"][node]]
                nodes += children if children[0] >= 0 else [node, node]
            values = np.array(tree["split_conditions"])[nodes]  # a leaf's is its output
            self.thresholds_[number], self.leaves_[number] = values[:width], values[width:]
            self.splits_[number] = np.array(tree["split_indices"])[nodes[:width]]
            self.zeros_go_right_[number] = np.array(tree["default_left"])[nodes[:width]] == 0

    def _margins(self, X: FloatArray) -> FloatArray:
        n_trees, width = self.leaves_.shape
        roots, rows = np.arange(n_trees) * width, np.arange(len(X))[:, None] * X.shape[1]
        nodes = np.ones((1, n_trees), np.intp)
        for _ in range(width.bit_length() - 1):
            at = roots + nodes
            values = X.take(rows + self.splits_.take(at))
            right = (values >= self.thresholds_.take(at)) & (values != 0)
            nodes = 2 * nodes + (right | (self.zeros_go_right_.take(at) & (values == 0)))
        outputs = 1 if len(self.classes_) == 2 else len(self.classes_)  # which take turns at trees
        leaves = self.leaves_.take(roots + nodes - width)
        return leaves.reshape(len(X), -1, outputs).sum(axis=1, dtype=float)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _import_xgboost() -> ModuleType:
    try:
        import xgboost
    except ValueError as error:  # its XGBoostError, which cannot be imported either
        raise MissingExtraError(
            "Training the trees needs XGBoost, which cannot load its OpenMP library. On a Mac, "
            'run: brew install libomp. Or use a preset without trees, such as "svm".'
        ) from error
    return xgboost


def _most_discriminative(X: sparse.csr_array, codes: IntArray, limit: int) -> IntArray:
    """The columns with the most variance between classes, which rare n-grams cannot have."""
    members = sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))
    sizes = np.bincount(codes)[:, None]
    means = (members @ X).toarray() / sizes
    between = (sizes * (means - X.mean(axis=0)) ** 2).sum(axis=0)
    return np.sort(np.argsort(-between, kind="stable")[:limit])
