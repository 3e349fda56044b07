"""Small estimators from which the presets are put together."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import (
    BaseEstimator,
    OneToOneFeatureMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.naive_bayes import MultinomialNB
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.models._columns import active_members, columns_in
from figlang.models._fitting import Samples, as_rows, as_weights, count_rows
from figlang.models._labels import as_labels, balanced_weights, encode_labels


class BalancedNB(MultinomialNB):
    """Multinomial naive Bayes with every class weighing the same.

    Otherwise smoothing makes up most of a rare class's counts, and any unusual word votes for it.
    Its parameters are those of scikit-learn's ``MultinomialNB``.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        codes = encode_labels(y, count_rows(X))[1]
        weights = balanced_weights(codes, sample_weight) / balanced_weights(codes).max()
        super().fit(X, y, sample_weight=weights)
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
    root of its largest log ratio between two classes. In a `TextPipeline`, columns that are not
    n-grams are left alone.

    Parameters
    ----------
    alpha : float, default=0.3
        The count added to each column in each class.
    """

    def __init__(self, alpha: float = 0.3) -> None:
        self.alpha = alpha

    def fit(self, X: Any, y: Any) -> Self:
        self.scale_ = np.ones(X.shape[1])
        counts = columns_in(X, "ngrams") if hasattr(X, "groups") else self.scale_ > 0
        if counts.any():
            bayes = BalancedNB(alpha=self.alpha).fit(X[:, counts], y)
            ratios = np.ptp(bayes.feature_log_prob_, axis=0)
            self.scale_[counts] = np.sqrt(ratios / (ratios.mean() or 1))
        self.n_features_in_ = len(self.scale_)
        return self

    def transform(self, X: Any) -> sparse.csr_array:
        check_is_fitted(self)
        X = sparse.csr_array(X)
        return sparse.csr_array((X.data * self.scale_[X.indices], X.indices, X.indptr), X.shape)


class MeanRegressor(RegressorMixin, BaseEstimator):
    """The weighted mean of regressors. Unlike ``VotingRegressor``, it skips one with no `Columns`.

    Parameters
    ----------
    estimators : list of (str, regressor)
    weights : dict of str to float
    """

    def __init__(self, estimators: Sequence[tuple[str, Any]], weights: dict[str, float]) -> None:
        self.estimators = estimators
        self.weights = weights

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        samples = Samples(X, y, sample_weight)
        members = active_members(self.estimators, X)
        self.named_estimators_ = {name: samples.fit(m) for name, m in members.items()}
        return self

    def predict(self, X: Any) -> FloatArray:
        check_is_fitted(self)
        predictions = [member.predict(X) for member in self.named_estimators_.values()]
        weights = [self.weights[name] for name in self.named_estimators_]
        return np.average(predictions, axis=0, weights=weights)


class ScoreRegressor(RegressorMixin, BaseEstimator):
    """Any regressor, fitted on standardised scores, and kept to the range that it was shown.

    So one set of parameters suits five stars, a polarity from -5 to 5, or a percentage.

    Parameters
    ----------
    estimator : regressor
    """

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Fit on all rows. With no folds to make, `groups` changes nothing."""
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
        weights = as_weights(sample_weight, len(scores))
        self.estimator_ = Samples(X, (scores - self.mean_) / self.scale_, weights).fit(
            self.estimator
        )
        return self

    def predict(self, X: Any) -> FloatArray:
        check_is_fitted(self)
        return np.clip(self.estimator_.predict(X) * self.scale_ + self.mean_, *self.range_)
