"""Turn any classifier's scores into probabilities that give rare classes their due."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.pipeline import Pipeline
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.models._fitting import Folds, Samples, as_rows, count_rows, stratified_folds
from figlang.models._labels import ProbabilisticClassifier, encode_labels


class ScoreCalibrator(ProbabilisticClassifier):
    """A softmax over held-out scores, tilted towards rare classes as far as macro-F1 gains.

    The scores get one slope, which is positive, so that noise in a few rows cannot turn a model
    upside down. scikit-learn's calibrators fit a slope for each class, or no offsets. In place of
    this, its sigmoids lost 0.06 macro-F1 on 400 labels of Banking77, and a regression 0.26.
    """

    def fit(self, X: FloatArray, y: Any, sample_weight: FloatArray | None = None) -> Self:
        """Learn from a column of scores for each class."""
        self.classes_, codes = encode_labels(y, len(X))
        truth = np.eye(len(self.classes_))[codes]
        weights = np.ones(len(X)) if sample_weight is None else sample_weight / sample_weight.mean()

        def loss(parameters: FloatArray) -> tuple[float, FloatArray]:
            """Log loss and its gradient, with a unit normal prior on leaving the scores alone."""
            scaled = np.exp(parameters[0]) * X
            logs = log_softmax(scaled + parameters[1:], axis=1)
            errors = (np.exp(logs) - truth) * weights[:, None]
            gradient = np.append((errors * scaled).sum(), errors.sum(axis=0)) + parameters
            return parameters @ parameters / 2 - weights @ (logs * truth).sum(axis=1), gradient

        limits = [(-10, 10)] + [(None, None)] * len(self.classes_)
        best = minimize(loss, np.zeros(len(limits)), jac=True, bounds=limits).x
        self.slope_, self.intercept_ = float(np.exp(best[0])), best[1:]
        self.intercept_ = self.intercept_ + _best_tilt(self.predict_proba(X) * weights[:, None])
        return self

    def predict_proba(self, X: FloatArray) -> FloatArray:
        return softmax(self.slope_ * X + self.intercept_, axis=1)


def _best_tilt(probabilities: FloatArray) -> FloatArray:
    """The offsets, between none and evening out the classes, with the best expected macro-F1.

    Expected F1 is used because the F1 seen on a rare class's few rows is mostly noise.
    """
    sizes, weights = probabilities.sum(axis=0), probabilities.sum(axis=1)

    def expected_f1(offsets: FloatArray) -> float:
        chosen = (probabilities * np.exp(offsets)).argmax(axis=1)
        right = np.bincount(chosen, probabilities[np.arange(len(chosen)), chosen], len(sizes))
        return float(np.mean(2 * right / (sizes + np.bincount(chosen, weights, len(sizes)))))

    return max(
        (-share * np.log(sizes / sizes.max()) for share in np.linspace(0, 1, 41)), key=expected_f1
    )


class BalancedClassifier(ProbabilisticClassifier):
    """Any classifier, with probabilities whose likeliest class maximises macro-F1.

    Scores are calibrated by cross-validation, and then tilted towards rare classes. With classes
    of one size there is no tilt, and the probabilities stay calibrated.

    Parameters
    ----------
    estimator : classifier
        It needs ``decision_function`` or ``predict_proba``.
    cv : int or splitter, default=5

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    estimator_ : classifier
        Fitted on all rows, with each label replaced by its index in ``classes_``.
    calibrator_ : classifier
        From the scores of ``estimator_`` to probabilities.

    Examples
    --------
    >>> from sklearn.svm import LinearSVC
    >>> X, y = [[1], [2], [3], [4], [8], [9]], list("aaaabb")
    >>> BalancedClassifier(LinearSVC()).fit(X, y).predict([[9]]).tolist()
    ['b']
    """

    def __init__(self, estimator: Any, *, cv: Any = 5) -> None:
        self.estimator = estimator
        self.cv = cv

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Fit the estimator once for each fold, and once on all rows. A group stays in one fold."""
        samples = self._samples(X, y, sample_weight, groups)
        self._fit_folds(
            samples, stratified_folds(self.cv, self.classes_, samples.y, samples.groups)
        )
        return self

    def _fit_folds(self, samples: Samples, folds: Folds) -> FloatArray:
        """Fit, and return each row's scores from the fold in which it was held out."""
        scores = _held_out_scores(self.estimator, samples, folds)
        self.calibrator_ = ScoreCalibrator().fit(scores, samples.y, samples.sample_weight)
        self.estimator_ = samples.fit(self.estimator)
        return scores

    def predict_proba(self, X: Any) -> FloatArray:
        """Return a row of probabilities for each sample, in the order of ``classes_``."""
        check_is_fitted(self)
        if not count_rows(X := as_rows(X)):
            return np.empty((0, len(self.classes_)))
        return self.calibrator_.predict_proba(class_scores(self.estimator_, X))

    @property
    def n_features_in_(self) -> int:
        """The number of columns that the estimator was fitted on, if it counts them."""
        return self.estimator_.n_features_in_

    def __sklearn_tags__(self) -> Tags:
        return replace(super().__sklearn_tags__(), input_tags=get_tags(self.estimator).input_tags)


def _held_out_scores(estimator: Any, samples: Samples, folds: Folds) -> FloatArray:
    codes = samples.y
    if len(np.unique(np.concatenate([test for _, test in folds]))) < len(codes):
        raise InputError(
            "cv leaves some rows out of every test fold, so they cannot be calibrated. "
            "Pass a number, or a splitter such as StratifiedKFold."
        )
    scores = np.zeros((len(codes), codes.max() + 1))
    for train, test in folds:
        if len(np.unique(codes[train])) < scores.shape[1]:
            raise InputError(
                "One fold holds all the rows of a class, so the others cannot learn it. "
                "Add examples from more groups, or pass another cv."
            )
        scores[test] = class_scores(samples.take(train).fit(estimator), samples.take(test).X)
    return scores


def class_scores(classifier: Any, X: Any) -> FloatArray:
    """Return a fitted classifier's scores on the scale of log odds: (n_samples, n_classes)."""
    if hasattr(classifier, "decision_function"):
        scores = np.asarray(classifier.decision_function(X), dtype=float)
        return np.column_stack([-scores, scores]) / 2 if scores.ndim == 1 else scores
    return log_probabilities(classifier.predict_proba(X))


def class_probabilities(classifier: Any, X: Any) -> FloatArray:
    """Return a classifier's probabilities, or the softmax of its scores if it gives none.

    Parameters
    ----------
    classifier : fitted classifier
    X : what it predicts from

    Returns
    -------
    ndarray of shape (n_samples, n_classes)

    Examples
    --------
    >>> from sklearn.svm import LinearSVC
    >>> class_probabilities(LinearSVC().fit([[-1], [1]], ["a", "b"]), [[0]]).round(2).tolist()
    [[0.5, 0.5]]
    """
    if hasattr(classifier, "predict_proba"):
        return np.asarray(classifier.predict_proba(X))
    return softmax(class_scores(classifier, X), axis=1)


def classify(classifier: Any, X: Any) -> tuple[Any, FloatArray]:
    """Return predictions and probabilities, from one pass if the first follow from the second."""
    probabilities = class_probabilities(classifier, X)
    last = classifier[-1] if isinstance(classifier, Pipeline) else classifier
    if isinstance(last, ProbabilisticClassifier):
        return classifier.classes_[probabilities.argmax(axis=1)], probabilities
    return classifier.predict(X), probabilities


def log_probabilities(probabilities: FloatArray) -> FloatArray:
    """Take logarithms that stay finite for a classifier that is certain."""
    return np.log(np.maximum(probabilities, 1e-12), dtype=float)
