import builtins
import os
import subprocess
import sys

import numpy as np
import pytest
import xgboost
from scipy import sparse
from sklearn.datasets import make_classification

from figlang.errors import MissingExtraError
from figlang.models import BoostedTreesClassifier


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_arrays_predict_as_xgboost_does(n_classes):
    X, y = make_classification(600, n_informative=5, n_classes=n_classes, random_state=0)
    X = sparse.csr_array(np.where(abs(X) < 0.6, 0, X).astype(np.float32))
    model = BoostedTreesClassifier(20, max_depth=5, max_features=12).fit(X[:300], y[:300])
    expected = model._grow(X[:300], y[:300]).predict(xgboost.DMatrix(X[:, model.columns_]))
    found = model.predict_proba(X)
    np.testing.assert_allclose(found[:, 1] if n_classes == 2 else found, expected, atol=1e-6)


FIT_BEFORE_AND_AFTER_A_FORK = """
import multiprocessing, numpy
from figlang.models import BoostedTreesClassifier

def fit():
    return len(BoostedTreesClassifier(3).fit(numpy.eye(600), [0, 1] * 300).predict(numpy.eye(600)))

fit()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(fit).get(timeout=60))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_forked_child_does_not_hang():
    command = [sys.executable, "-c", FIT_BEFORE_AND_AFTER_A_FORK]
    assert int(subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "2"})) == 600


def test_without_openmp_the_trees_predict_and_say_what_fitting_needs(monkeypatch):
    def no_openmp(name, *args, real=builtins.__import__, **options):
        if name == "xgboost":
            raise xgboost.core.XGBoostError("Library not loaded: @rpath/libomp.dylib")
        return real(name, *args, **options)

    X, y = [[1], [2], [8], [9]], list("aabb")
    model = BoostedTreesClassifier(20).fit(X, y)
    monkeypatch.setattr(builtins, "__import__", no_openmp)
    assert model.predict(X).tolist() == y
    with pytest.raises(MissingExtraError, match="brew install libomp"):
        model.fit(X, y)
