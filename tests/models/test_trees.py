import numpy as np
import pytest
import xgboost
from scipy import sparse
from sklearn.datasets import make_classification

from figlang.models import BoostedTreesClassifier


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_arrays_predict_as_xgboost_does(n_classes):
    X, y = make_classification(600, n_informative=5, n_classes=n_classes, random_state=0)
    X = sparse.csr_array(np.where(abs(X) < 0.6, 0, X).astype(np.float32))
    model = BoostedTreesClassifier(20, max_depth=5, max_features=12).fit(X[:300], y[:300])
    expected = model._grow(X[:300], y[:300]).predict(xgboost.DMatrix(X[:, model.columns_]))
    found = model.predict_proba(X)
    np.testing.assert_allclose(found[:, 1] if n_classes == 2 else found, expected, atol=1e-6)
