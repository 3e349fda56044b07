"""Small estimators from which the presets are put together."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import (
    BaseEstimator,
    OneToOneFeatureMixin,
    RegressorMixin,
    TransformerMixin,
    clone,
)
from sklearn.naive_bayes import MultinomialNB
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.models._calibration import as_rows, count_rows
from figlang.models._labels import as_labels, balanced_weights, encode_labels


class Columns(TransformerMixin, BaseEstimator):
    """Keep the columns from `start` up to `stop`, so that members can share one matrix."""

    def __init__(self, start: int | None = None, stop: int | None = None) -> None:
        self.start = start
        self.stop = stop

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> Any:
        return X[:, self.start : self.stop]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class BalancedNB(MultinomialNB):
    """Multinomial naive Bayes with every class weighing the same.

    Otherwise smoothing makes up most of a rare class's counts, and any unusual word votes for it.
    """

    def fit(self, X: Any, y: Any) -> Self:
        weights = balanced_weights(encode_labels(y, count_rows(X))[1])
        super().fit(X, y, sample_weight=weights / weights.max())
        return self

    def decision_function(self, X: Any) -> FloatArray:
        """Return log probabilities, which keep their order where probabilities round to 0 or 1."""
        scores = self.predict_log_proba(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores


class LogRatioScaler(
    OneToOneFeatureMixin,
    TransformerMixin,
    BaseEstimator,
    auto_wrap_output_keys=None,  # type: ignore[call-arg]
):
    """Stretch the n-grams that tell classes apart, so that a linear model relies on them more.

    This is Wang and Manning's NBSVM, softened: a column of a sparse matrix is scaled by the square
    root of its largest log ratio between two classes. Columns before `start` are left alone.
    """

    def __init__(self, start: int = 0, alpha: float = 0.3) -> None:
        self.start = start
        self.alpha = alpha

    def fit(self, X: Any, y: Any) -> Self:
        bayes = BalancedNB(alpha=self.alpha).fit(X[:, self.start :], y)
        ratios = np.ptp(bayes.feature_log_prob_, axis=0)
        self.scale_ = np.append(np.ones(self.start), np.sqrt(ratios / (ratios.mean() or 1)))
        self.n_features_in_ = len(self.scale_)
        return self

    def transform(self, X: Any) -> sparse.csr_array:
        check_is_fitted(self)
        X = sparse.csr_array(X)
        return sparse.csr_array((X.data * self.scale_[X.indices], X.indices, X.indptr), X.shape)


class ScoreRegressor(RegressorMixin, BaseEstimator):
    """Any regressor, fitted on standardised scores, and kept to the range that it was shown.

    So one set of parameters suits five stars, a polarity from -5 to 5, or a percentage.
    """

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Any, y: Any) -> Self:
        X, scores = as_rows(X), as_labels(y)
        if scores.dtype.kind not in "biuf" or not np.isfinite(scores).all():
            raise InputError(
                "This model predicts a number, but the labels are not all finite numbers. "
                'For classes, use a classifier such as the "ensemble" preset.'
            )
        if len(scores) != count_rows(X):
            raise InputError(
                f"There are {count_rows(X)} rows and {len(scores)} scores. Pass one for each row."
            )
        self.mean_, self.scale_ = float(scores.mean()), float(scores.std()) or 1.0
        self.range_ = float(scores.min()), float(scores.max())
        self.estimator_ = clone(self.estimator).fit(X, (scores - self.mean_) / self.scale_)
        return self

    def predict(self, X: Any) -> FloatArray:
        check_is_fitted(self)
        return np.clip(self.estimator_.predict(X) * self.scale_ + self.mean_, *self.range_)
