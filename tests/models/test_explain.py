import pytest
from pytest import approx
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from figlang import explain, make_model
from figlang.errors import InputError
from figlang.features import DemonstrativeFeatures
from figlang.models import F1SoftmaxVotingClassifier

THINGS = ["tea", "jam", "bus", "film", "hotel", "phone"]
TEXTS = [f"the {thing} is {word}" for word in ("awful", "great") for thing in THINGS]
LABELS = [0] * 6 + [1] * 6


@pytest.mark.parametrize(
    "name", ["svm", "naive-bayes", "bayes-net", "xgboost", "ensemble", "polarity"]
)
def test_every_preset_points_at_the_word_that_matters(name):
    text = "the café is great"
    why = explain(make_model(name, encoder=None).fit(TEXTS, LABELS), text)
    first = why.words[0]
    assert (first.text, text[first.start : first.end]) == ("great", "great")
    assert first.effect > 0
    assert why.label == (None if name == "polarity" else 1)
    assert not any(":" in feature.name for feature in why.features)


def test_a_words_effect_is_the_fall_in_probability_without_it():
    model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(TEXTS, LABELS)
    weight, bias = model[-1].coef_[0, model[0].vocabulary_["great"]], model[-1].intercept_[0]
    (word,) = explain(model, "so great", label=0).words
    assert word.effect == approx(expit(bias) - expit(bias + weight))


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_a_features_effect_is_measured_from_the_training_mean(output):
    model = make_pipeline(DemonstrativeFeatures(), StandardScaler(), LinearRegression())
    model.set_output(transform=output).fit(["a", "a a", "a a a"], [10, 20, 30])
    assert explain(model, "a a a a a").features == [("words", approx(30))]


def test_a_vote_of_pipelines_weighs_its_members_features():
    member = make_model("svm").fit(TEXTS, LABELS)
    vote = F1SoftmaxVotingClassifier([("a", member), ("b", member)], cv=2).fit(TEXTS, LABELS)
    assert dict(explain(vote, "great").features) == approx(dict(explain(member, "great").features))


def test_long_and_empty_texts():
    model = make_model("svm").fit(TEXTS, LABELS)
    assert explain(model, "").words == []
    why = explain(model, "the bus is here " * 300 + "awful", label=0, top=None)
    assert len(why.words) <= 200
    assert why.words[0].text.endswith("awful")
    with pytest.raises(InputError, match="100,000"):
        explain(model, "x" * 100_001)
    with pytest.raises(InputError, match="no class 'yes'"):
        explain(model, "tea", label="yes")
