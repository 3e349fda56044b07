"""Repeats, groups, tables, several labels, tests of significance and ablations."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from pytest import approx
from scipy.stats import binomtest, permutation_test
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import RepeatedKFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import figlang
from figlang.errors import InputError
from figlang.evaluation import Evaluation, ablate, compare, cross_evaluate, evaluate
from figlang.features import MoodFeatures, TextFeatures
from figlang.metrics import macro_f1
from figlang.models import F1SoftmaxVotingClassifier

pytestmark = pytest.mark.filterwarnings("error")

# Each author has a pet word and one label, so a model can only learn who wrote a text.
AUTHORS = np.repeat([f"author{a}{b}" for a in "abcde" for b in "vwxyz"], 4)
SIGNED, BY_AUTHOR = [f"{author} here" for author in AUTHORS], np.arange(100) // 4 % 2


def counts():
    return make_pipeline(CountVectorizer(), MultinomialNB())


def width(estimate):
    return estimate.high - estimate.low


@pytest.mark.parametrize(
    ("model", "score"),
    [
        (DummyClassifier(strategy="constant", constant=1), "accuracy"),
        (DummyRegressor(strategy="constant", constant=1), "mae"),
    ],
)
def test_repeating_the_folds_does_not_narrow_the_interval(model, score):
    once = cross_evaluate(model, SIGNED, BY_AUTHOR)
    often = cross_evaluate(model, SIGNED, BY_AUTHOR, cv=RepeatedKFold(n_repeats=9, random_state=0))
    assert often.scores[score] == approx(once.scores[score])
    assert repr(often).startswith("100 texts")
    assert often.mistakes(None).index.tolist() == np.flatnonzero(BY_AUTHOR == 0).tolist()


def test_groups_stay_in_one_fold_and_are_resampled_whole():
    assert cross_evaluate(counts(), SIGNED, BY_AUTHOR).scores["accuracy"].value > 0.95
    grouped = cross_evaluate(counts(), SIGNED, BY_AUTHOR, groups=AUTHORS)
    assert grouped.scores["accuracy"].value < 0.6
    by_text = Evaluation(grouped.y_true, grouped.y_pred)
    assert width(grouped.scores["accuracy"]) == approx(2 * width(by_text.scores["accuracy"]), 0.2)


@pytest.mark.parametrize("balance", [False, True])
def test_groups_reach_the_votes_own_folds(balance):
    vote = F1SoftmaxVotingClassifier([("bayes", MultinomialNB())], balance=balance)
    model = figlang.make_model("svm").set_params(features=CountVectorizer(), model=vote)
    assert model.fit(SIGNED, BY_AUTHOR)["model"].cv_scores_[0] > 0.95
    assert model.fit(SIGNED, BY_AUTHOR, groups=AUTHORS)["model"].cv_scores_[0] < 0.6


def test_a_class_from_one_group_is_named():
    with pytest.raises(InputError, match="The class 'rare' has only 1 group"):
        cross_evaluate(counts(), SIGNED, ["rare"] * 4 + ["common"] * 96, groups=AUTHORS)


@pytest.mark.parametrize("name", ["svm", "naive-bayes", "bayes-net", "ensemble", "polarity"])
def test_weights_decide_between_rows_that_disagree(name):
    texts, labels = ["red", "blue"] * 20, np.array([0, 1] * 10 + [1, 0] * 10)
    model = figlang.make_model(name, encoder=None)
    for weights, expected in ([9, 1], [0, 1]), ([1, 9], [1, 0]):
        model.fit(texts, labels, sample_weight=np.repeat(weights, 20))
        assert model.predict(["red", "blue"]).round().tolist() == expected


@pytest.mark.parametrize("library", [pd, pl])
def test_a_table_is_evaluated_explained_and_saved(library, tmp_path):
    if library is pl:
        pytest.importorskip("sklearn", "1.7", "its ColumnTransformer cannot pick a polars column")
    reviews = ["an awful lamp", "a good lamp", "a good lamp"] * 8
    table = library.DataFrame({"stars": [5, 1, 5] * 8, "shop": ["x", "y"] * 12, "review": reviews})
    labels = ["bad", "bad", "fine"] * 8
    columns = ColumnTransformer(
        [
            ("text", TextFeatures([MoodFeatures()]), "review"),
            ("number", SimpleImputer(), ["stars"]),
            ("shop", OneHotEncoder(drop="first"), ["shop"]),
        ]
    )
    model = figlang.make_model(encoder=None).set_params(features=columns, model__cv=2)
    assert cross_evaluate(model, table, labels, cv=2).scores["accuracy"].value == 1
    model = make_pipeline(columns, LogisticRegression()).fit(table, labels)
    figlang.save(model, tmp_path / "m.figlang")
    loaded = figlang.load(tmp_path / "m.figlang")
    assert_array_equal(loaded.predict_proba(table), model.predict_proba(table))
    assert evaluate(loaded, table, ["bad"] * 24).mistakes(1)["text"].tolist() == ["a good lamp"]
    why = figlang.explain(loaded, table[2:3])
    assert (why.words[0].text, why.features[0].name) == ("good", "number__stars")


@pytest.mark.parametrize("wrapper", [OneVsRestClassifier, MultiOutputClassifier])
def test_several_labels_a_text(wrapper, tmp_path):
    texts = ["late", "rude", "late and rude", "fine"] * 6
    labels = pd.DataFrame({"delay": [1, 0, 1, 0] * 6, "staff": [0, 1, 1, 0] * 6})
    model = wrapper(figlang.make_model("svm").set_params(model__cv=2))
    whole = cross_evaluate(model, texts, labels, cv=2)
    assert whole.by_class()["f1"].to_dict() == {"delay": 1, "staff": 1}
    figlang.save(model.fit(texts, labels), tmp_path / "m.figlang")
    result = evaluate(figlang.load(tmp_path / "m.figlang"), ["late"] * 24, labels)
    expected = f1_score(labels, [[1, 0]] * 24, average="macro", zero_division=0)
    assert result.scores["macro_f1"].value == approx(expected)
    assert result.mistakes(1).iloc[0].tolist() == ["late", ["staff"], ["delay"], 2]
    assert compare({"all": whole, "late": result}).loc["late", "p_value"] < 0.01


def test_the_p_value_is_scipys_permutation_tests():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=80)
    a, b = (
        np.where(rng.random(80) < right, truth, rng.integers(3, size=80)) for right in (0.7, 0.5)
    )
    gap = lambda a, b: macro_f1(truth, a) - macro_f1(truth, b)  # noqa: E731
    expected = permutation_test(
        (a, b), gap, permutation_type="samples", n_resamples=2000, random_state=0
    )
    assert Evaluation(truth, a).p_value(Evaluation(truth, b)) == approx(expected.pvalue, abs=0.03)


def test_p_values_count_groups_and_models():
    truth, groups = np.zeros(60), np.arange(60) // 10
    results = {n: Evaluation(truth, truth + n, groups=groups, regression=True) for n in range(4)}
    sign_test = binomtest(6, 6).pvalue
    assert results[0].p_value(results[1]) == approx(sign_test, rel=0.15)
    assert results[1].p_value(results[1]) == 1
    assert compare(results)["p_value"].tolist()[1:] == approx([6 * sign_test] * 3, rel=0.15)
    assert compare(results, baseline=0)["p_value"][1] == approx(3 * sign_test, rel=0.15)


def test_the_table_is_escaped_for_pasting():
    truth = [0, 1] * 20
    table = compare({"a_b & c|d": Evaluation(truth, truth), "one": Evaluation(truth, [1] * 40)})
    assert r"a\_b \& c|d & 1.000 & 1.000" in table.to_latex()
    assert r"model & macro\_f1" in table.to_latex()
    assert r"| a_b & c\|d |" in table.to_markdown()


def test_an_ablation_has_a_row_for_each_family_and_member():
    texts = ["1", "2"] * 8
    model = figlang.make_model(encoder=None).set_params(model__cv=2, model__xgboost="drop")
    model.set_params(
        features__families=[figlang.features.FigurativeFeatures()], features__ngrams=["word"]
    )
    table = ablate(model, texts, ["yes", "no"] * 8, cv=[(np.arange(8), np.arange(8, 16))])
    families = ["Syntactic", "Demonstrative", "Sentiment", "Mood", "Readability"]
    parts = [*(f"{name}Features" for name in families), "word n-grams", "svm", "naive-bayes"]
    assert set(table.index) == {"full model", *(f"without {part}" for part in parts)}
    assert table.index[:2].tolist() == ["full model", "without word n-grams"]
    assert table["change"].iloc[1] < -0.3
