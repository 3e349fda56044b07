import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.naive_bayes import CategoricalNB

from figlang.models import BayesNetClassifier


def test_iris_gets_the_well_known_mdl_cuts():
    cuts = BayesNetClassifier().fit(*load_iris(return_X_y=True)).cut_points_
    assert_allclose(cuts, [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]])


def test_probabilities_equal_naive_bayes_over_the_intervals():
    X, y = load_iris(return_X_y=True)
    model = BayesNetClassifier().fit(X, y)
    binned = (X[:, :, None] > model.cut_points_).sum(axis=2)
    expected = CategoricalNB(alpha=0.5).fit(binned, y).predict_proba(binned)
    assert_allclose(model.predict_proba(X), expected)
    assert_allclose(BayesNetClassifier().fit(sparse.csr_array(X), y).predict_proba(X), expected)


def test_with_no_useful_feature_it_gives_the_smoothed_prior():
    model = BayesNetClassifier().fit(np.c_[np.arange(9), np.ones(9)], list("aba" * 3))
    assert_allclose(model.predict_proba([[4, 1]]), [[6.5 / 10, 3.5 / 10]])
