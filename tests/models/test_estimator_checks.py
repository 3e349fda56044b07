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
    # As for scikit-learn's own forests and calibrators, a weight of 2 is not a row drawn twice.
    draws_rows = isinstance(classifier, BoostedTreesClassifier | BalancedClassifier)
    unmet = [f"check_sample_weight_equivalence_on_{kind}_data" for kind in ("dense", "sparse")]
    expected = dict.fromkeys(unmet if draws_rows else [], "rows are drawn at random")
    results = check_estimator(classifier, expected_failed_checks=expected, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
