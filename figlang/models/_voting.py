"""The ensemble of Potamias, Siolas and Stafylopatis (2019), over any classifiers."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.metrics import get_scorer
from sklearn.utils import Tags, get_tags
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.models._calibration import (
    BalancedClassifier,
    ScoreCalibrator,
    class_probabilities,
    log_probabilities,
)
from figlang.models._columns import active_members
from figlang.models._fitting import Folds, Samples, as_rows, stratified_folds
from figlang.models._labels import ProbabilisticClassifier


class F1SoftmaxVotingClassifier(ProbabilisticClassifier):
    """A soft vote, weighted by the softmax of each member's cross-validated F1.

    These are equations 4 and 5 of the DESC paper. X goes to the members as it is, so it may hold
    texts or numbers. Members are fitted on each label's index in ``classes_``.

    Parameters
    ----------
    estimators : list of (str, classifier)
        A member without ``predict_proba`` votes with the softmax of its ``decision_function``.
        Its parameters are reached as ``name__parameter``, and "drop" in its place leaves it out.
    cv : int or splitter, default=5
        A number gives shuffled, stratified folds, and fewer if a class is small.
    scoring : str or callable, default="f1_macro"
        It sees the labels as they were given, so ``pos_label`` names one of them.
    temperature : float, default=1.0
        The paper's 1 gives nearly even weights; lower favours the best member.
    n_jobs : int, optional
        How many members are fitted at once.
    balance : bool, default=False
        Calibrate each member, and then the vote, as `BalancedClassifier` does. The same folds
        serve, so this costs no further fits.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    names_, estimators_ : list
        The members that vote. One whose `Columns` are all missing does not.
    cv_scores_, weights_ : ndarray of shape (n_members,)
        Each member's mean score over the folds, and its share of the vote.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.naive_bayes import GaussianNB
    >>> members = [("bayes", GaussianNB()), ("guess", DummyClassifier())]
    >>> X, y = [[1], [2], [3], [4], [11], [12], [13], [14]], list("aaaabbbb")
    >>> vote = F1SoftmaxVotingClassifier(members).fit(X, y)
    >>> vote.cv_scores_.round(2).tolist(), vote.weights_.round(2).tolist()
    ([1.0, 0.33], [0.66, 0.34])
    """

    def __init__(
        self,
        estimators: Sequence[tuple[str, Any]],
        *,
        cv: Any = 5,
        scoring: Any = "f1_macro",
        temperature: float = 1.0,
        n_jobs: int | None = None,
        balance: bool = False,
    ) -> None:
        self.estimators = estimators
        self.cv = cv
        self.scoring = scoring
        self.temperature = temperature
        self.n_jobs = n_jobs
        self.balance = balance

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Cross-validate each member, and then fit it on all rows. A group stays in one fold."""
        if not self.temperature > 0:
            raise InputError(f"temperature is {self.temperature}. Give a positive number.")
        if not self._members() or len(self._members()) != len(self.estimators):
            raise InputError(
                'estimators must be pairs with different names, as in [("svm", LinearSVC()), ...].'
            )
        samples = self._samples(X, y, sample_weight, groups)
        folds = stratified_folds(self.cv, self.classes_, samples.y, samples.groups)
        members = active_members(self.estimators, samples.X)
        fit_member = delayed(_fit_balanced if self.balance else _fit_plain)
        scorer = partial(_score, get_scorer(self.scoring), self.classes_)
        fitted, scores, held_out = zip(
            *Parallel(self.n_jobs)(
                fit_member(member, samples, folds, scorer) for member in members.values()
            ),
            strict=True,
        )
        self.names_, self.estimators_ = list(members), list(fitted)
        self.cv_scores_ = np.array(scores)
        self.weights_ = softmax(self.cv_scores_ / self.temperature)
        self.calibrator_ = None
        if self.balance:
            vote = log_probabilities(self._vote(held_out))
            self.calibrator_ = ScoreCalibrator().fit(vote, samples.y, samples.sample_weight)
        return self

    def predict_proba(self, X: Any) -> FloatArray:
        """Return the weighted mean of the members' probabilities, in the order of ``classes_``."""
        check_is_fitted(self)
        X = as_rows(X)
        vote = self._vote([class_probabilities(member, X) for member in self.estimators_])
        return self.calibrator_.predict_proba(log_probabilities(vote)) if self.calibrator_ else vote

    @property
    def named_estimators_(self) -> dict[str, Any]:
        """The fitted members, by name."""
        return dict(zip(self.names_, self.estimators_, strict=True))

    @property
    def n_features_in_(self) -> int:
        """The number of columns that the first member was fitted on, if it counts them."""
        return self.estimators_[0].n_features_in_

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters; with `deep`, the members and their parameters too."""
        params: dict[str, Any] = super().get_params(deep=False)
        for name, member in self._members().items() if deep else ():
            params[name] = member
            if member != "drop":
                params |= {f"{name}__{key}": value for key, value in member.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters. A member's name replaces that member."""
        self.estimators = params.pop("estimators", self.estimators)
        if params.keys() & self._members().keys():
            self.estimators = [(name, params.pop(name, member)) for name, member in self.estimators]
        super().set_params(**params)
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = all(
            m == "drop" or get_tags(m).input_tags.sparse for m in self._members().values()
        )
        return tags

    def _members(self) -> dict[str, Any]:
        """The well-formed members. scikit-learn leaves complaints about the rest to ``fit``."""
        pairs = self.estimators if isinstance(self.estimators, Sequence) else ()
        return dict(pair for pair in pairs if isinstance(pair, tuple | list) and len(pair) == 2)

    def _vote(self, probabilities: Sequence[FloatArray]) -> FloatArray:
        return np.average(probabilities, axis=0, weights=self.weights_)


class _Relabelled(ProbabilisticClassifier):
    """A member that was fitted on indices into `classes`, answering in the classes themselves."""

    def __init__(self, member: Any, classes: NDArray[Any]) -> None:
        self.member, self.classes = member, classes
        self.classes_ = classes[member.classes_]

    def predict_proba(self, X: Any) -> FloatArray:
        return class_probabilities(self.member, X)

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes[np.asarray(self.member.predict(X), int)]


def _score(scorer: Any, classes: NDArray[Any], member: Any, test: Samples) -> float:
    weights = {} if test.sample_weight is None else {"sample_weight": test.sample_weight}
    return float(scorer(_Relabelled(member, classes), test.X, classes[test.y], **weights))


def _fit_plain(member: Any, samples: Samples, folds: Folds, scorer: Any) -> tuple[Any, Any, None]:
    scores = [scorer(samples.take(train).fit(member), samples.take(test)) for train, test in folds]
    return samples.fit(member), np.mean(scores), None


def _fit_balanced(member: Any, samples: Samples, folds: Folds, scorer: Any) -> tuple[Any, ...]:
    balanced = BalancedClassifier(member, cv=len(folds))
    balanced.classes_ = np.unique(samples.y)
    held_out = samples._replace(X=balanced._fit_folds(samples, folds))
    scores = [scorer(balanced.calibrator_, held_out.take(test)) for _, test in folds]
    return balanced, np.mean(scores), balanced.calibrator_.predict_proba(held_out.X)
