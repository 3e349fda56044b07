import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_classification
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, KFold, ShuffleSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC

from figlang.errors import InputError
from figlang.models import BalancedClassifier, F1SoftmaxVotingClassifier

X, y = make_classification(150, n_informative=4, n_classes=3, random_state=0)


def members():
    return [("linear", LogisticRegression()), ("bayes", GaussianNB())]


@pytest.mark.parametrize("temperature", [1, 0.1])
def test_weights_and_votes_follow_the_papers_equations(temperature):
    vote = F1SoftmaxVotingClassifier(members(), cv=KFold(3), temperature=temperature).fit(X, y)
    f1 = [cross_val_score(m, X, y, cv=KFold(3), scoring="f1_macro").mean() for _, m in members()]
    weights = np.exp(np.divide(f1, temperature)) / np.exp(np.divide(f1, temperature)).sum()
    assert_allclose(vote.cv_scores_, f1)
    assert_allclose(vote.weights_, weights)
    expected = VotingClassifier(members(), voting="soft", weights=weights).fit(X, y)
    assert_allclose(vote.predict_proba(X), expected.predict_proba(X))


@pytest.mark.parametrize("balance", [False, True])
def test_any_classifier_can_vote_on_any_labels(balance):
    from xgboost import XGBClassifier

    labels = np.array([1, 3, 7])[y]
    voters = [("svm", LinearSVC()), ("trees", XGBClassifier(n_estimators=5, n_jobs=1))]
    vote = F1SoftmaxVotingClassifier(voters, cv=2, balance=balance).fit(X, labels)
    assert vote.score(X, labels) > 0.8
    assert_allclose(vote.predict_proba(X).sum(axis=1), 1, atol=1e-6)


def test_members_can_be_tuned_and_replaced_by_name():
    vote = F1SoftmaxVotingClassifier(members(), cv=2)
    search = GridSearchCV(vote, {"linear__C": [0.5], "bayes": [LinearSVC()]}, cv=2).fit(X, y)
    fitted = search.best_estimator_.named_estimators_
    assert (fitted["linear"].C, type(fitted["bayes"])) == (0.5, LinearSVC)


@pytest.mark.parametrize("voters", [[], [GaussianNB()], [("a", GaussianNB())] * 2])
def test_malformed_members_are_refused(voters):
    with pytest.raises(InputError, match="pairs with different names"):
        F1SoftmaxVotingClassifier(voters).fit(X, y)


@pytest.mark.parametrize(
    "model",
    [BalancedClassifier(LogisticRegression()), F1SoftmaxVotingClassifier(members(), balance=True)],
)
def test_balancing_finds_a_rare_class_that_a_plain_model_ignores(model):
    rng = np.random.default_rng(0)
    rare = rng.random(6000) < 0.05
    values = rng.normal(size=(6000, 1)) + rare[:, None]
    plain = LogisticRegression().fit(values[:2000], rare[:2000]).predict(values[2000:])
    balanced = model.fit(values[:2000], rare[:2000]).predict(values[2000:])
    assert f1_score(rare[2000:], plain) < 0.1 < 0.2 < f1_score(rare[2000:], balanced)


def test_even_classes_keep_calibrated_probabilities():
    classes = np.arange(4000) % 2
    values = np.random.default_rng(0).normal(size=(4000, 1)) + classes[:, None]
    found = BalancedClassifier(LinearSVC()).fit(values, classes).predict_proba([[0.5], [1.5]])
    assert_allclose(found[:, 1], [0.5, 1 / (1 + np.exp(-1))], atol=0.03)


@pytest.mark.parametrize("scoring", ["f1", "roc_auc", "neg_log_loss"])
def test_the_scorer_sees_the_labels_as_given(scoring):
    labels = np.where(y == 0, 1, 2)  # "f1" is that of the label 1, which here comes first
    vote = F1SoftmaxVotingClassifier(members(), cv=KFold(3), scoring=scoring).fit(X, labels)
    expected = [cross_val_score(m, X, labels, cv=KFold(3), scoring=scoring) for _, m in members()]
    assert_allclose(vote.cv_scores_, np.mean(expected, axis=1))


def test_calibration_needs_every_row_held_out():
    with pytest.raises(InputError, match="out of every test fold"):
        BalancedClassifier(GaussianNB(), cv=ShuffleSplit(2, random_state=0)).fit(X, y)
