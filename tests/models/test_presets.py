import pickle
from itertools import product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

import figlang
from figlang.errors import InputError
from figlang.features import EncoderFeatures, MoodFeatures
from figlang.models import LogRatioScaler

pytestmark = pytest.mark.filterwarnings("error")

CLASSIFIERS = ["svm", "naive-bayes", "bayes-net", "xgboost", "ensemble"]
THINGS = ["tea", "jam", "bus", "film", "hotel", "phone"]
TEXTS = [f"the {thing} is {word}" for word, thing in product(["awful", "here", "great"], THINGS)]
NEW = ["my soup is awful", "my soup is here", "my soup is great"]


def model(name):
    return figlang.make_model(name, encoder=None)


@pytest.mark.parametrize("name", CLASSIFIERS)
@pytest.mark.parametrize("classes", [["no", "meh", "yes"], [1, 3, 7], [False, False, True]])
def test_presets_learn_any_labels_and_give_them_back(name, classes):
    fitted = model(name).fit(TEXTS, np.repeat(classes, len(THINGS)).tolist())
    assert repr(fitted.predict(NEW).tolist()) == repr(classes)
    assert fitted.classes_[fitted.predict_proba(NEW).argmax(axis=1)].tolist() == classes


@pytest.mark.parametrize("name", [*CLASSIFIERS, "polarity"])
def test_presets_survive_pickle_clone_and_odd_rows(name, tmp_path):
    labels = np.repeat([-1, 0, 1], len(THINGS))
    fitted = model(name).fit(TEXTS, labels)
    figlang.save(fitted, tmp_path / "model.figlang")
    method = "predict" if name == "polarity" else "predict_proba"
    texts = [*NEW, None, "", "!!!", 12345]
    expected = getattr(fitted, method)(texts)
    assert np.isfinite(expected).all()
    copies = pickle.loads(pickle.dumps(fitted)), figlang.load(tmp_path / "model.figlang")
    for copy in (*copies, clone(fitted).fit(TEXTS, labels)):
        assert_allclose(getattr(copy, method)(texts), expected)
    assert_allclose(np.concatenate([getattr(fitted, method)([text]) for text in texts]), expected)
    assert getattr(fitted, method)([]).shape == (0, *expected.shape[1:])


@pytest.mark.parametrize("container", [iter, np.array, pl.Series, pd.DataFrame])
def test_presets_take_any_container(container):
    fitted = model("svm").fit(container(TEXTS), ["a"] * 6 + ["b"] * 12)
    assert fitted.predict(container(NEW)).tolist() == ["a", "b", "b"]


def test_long_input_is_predicted_in_order():
    fitted = model("svm").fit(TEXTS, ["a"] * 6 + ["b"] * 12)
    texts = [NEW[0], NEW[1] + " " * 1_000_000, NEW[0]]
    assert fitted.predict(texts).tolist() == ["a", "b", "a"]


def test_polarity_follows_the_scale_of_its_labels():
    stars = np.repeat([1, 3, 5], len(THINGS))
    found = model("polarity").fit(TEXTS, stars).predict(NEW)
    assert 1 <= found[0] < found[1] < found[2] <= 5
    assert_allclose(model("polarity").fit(TEXTS, stars * 20).predict(NEW), found * 20, rtol=1e-3)


def test_log_ratio_scaling_by_hand():
    # With 1 added, the classes' shares are (4, 2, 2) / 8 and (1, 2, 5) / 8.
    counts = sparse.csr_array([[3.0, 1, 1], [0, 1, 4]])
    ratios = np.log([4, 1, 2.5])
    scaled = LogRatioScaler(alpha=1).fit_transform(counts, ["a", "b"])
    assert_allclose(scaled.toarray(), counts.toarray() * np.sqrt(ratios / ratios.mean()))


@pytest.mark.parametrize(
    ("families", "encoder_columns"),
    [([MoodFeatures()], 0), ([MoodFeatures(), EncoderFeatures()], None)],
)
def test_members_find_their_columns_among_other_families(families, encoder_columns):
    ensemble = figlang.make_model().set_params(features__families=families, model__cv=2)
    ensemble.fit(TEXTS, ["a"] * 6 + ["b"] * 12)
    names = ensemble["features"].get_feature_names_out()
    seen = {
        name: names[member.estimator_[0].columns_].tolist()
        for name, member in ensemble["model"].named_estimators_.items()
    }
    ngrams = [name for name in names if name.startswith(("word:", "char:", "shape:"))]
    assert seen["naive-bayes"] == ngrams
    assert seen["svm"] == seen["xgboost"] == [*MoodFeatures().get_feature_names_out(), *ngrams]
    assert seen.get("encoder", []) == [*EncoderFeatures().get_feature_names_out()][:encoder_columns]


def test_a_model_without_its_columns_says_so():
    with pytest.raises(InputError, match="reads 'ngrams' columns, and there are none"):
        model("naive-bayes").set_params(features__ngrams=()).fit(TEXTS, ["a"] * 6 + ["b"] * 12)


def test_a_preset_can_be_tuned():
    search = GridSearchCV(model("svm"), {"model__estimator__C": [0.1, 1]}, cv=2)
    assert search.fit(TEXTS, ["a"] * 6 + ["b"] * 12).predict(NEW).tolist() == ["a", "b", "b"]


def test_mistakes_are_named():
    with pytest.raises(InputError, match="Choose from: svm"):
        model("forest")
    with pytest.raises(InputError, match="one string"):
        model("svm").fit("hello", list("aabbb"))
    with pytest.raises(InputError, match="predicts a number"):
        model("polarity").fit(NEW, ["a", "b", "c"])


def test_scikit_learns_setting_for_pandas_output_changes_nothing():
    texts = [f"{verb} the {thing}" for verb in ("love", "hate") for thing in THINGS]
    model, labels = figlang.make_model(encoder=None), ["up"] * 6 + ["down"] * 6
    with config_context(transform_output="pandas"):
        found = clone(model).fit(texts, labels).predict_proba(texts)
    assert_allclose(found, model.fit(texts, labels).predict_proba(texts))
