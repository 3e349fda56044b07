import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import check_estimator

from figlang.models import (
    BalancedClassifier,
    BayesNetClassifier,
    BoostedTreesClassifier,
    F1SoftmaxVotingClassifier,
)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "classifier",
    [
        BayesNetClassifier(),
        BoostedTreesClassifier(10),
        BalancedClassifier(LogisticRegression(), cv=2),
        F1SoftmaxVotingClassifier([("linear", LogisticRegression())], cv=2),
    ],
    ids=lambda classifier: type(classifier).__name__,
)
def test_scikit_learns_own_checks_pass(classifier):
    results = check_estimator(classifier, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
