import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

import figlang
from figlang.encoder import FIRST_MODEL
from figlang.errors import InputError
from figlang.themes import ThemeModel, _model, _sample

OWN = {
    "luggage": ["My bag was lost", "The case came back torn"],
    "delays": ["We took off three hours late", "Delayed again"],
}


@pytest.fixture(scope="module")
def reviews():
    return pd.read_csv(figlang.datasets.sample_path())


@pytest.fixture(scope="module")
def results(reviews):
    return figlang.analyze(reviews["review"], topics=True)


@pytest.fixture(scope="module")
def model(reviews, results):
    return ThemeModel(ignore=list(reviews["product"].unique())).fit(results)


def names(model):
    return [theme.name for theme in model.themes_]


def test_the_samples_known_faults_are_themes(model):
    texts = ["The lid leaks badly.", "The battery is flat by noon.", "Delivery took a month."]
    for word, theme in zip(("lid", "battery", "delivery"), model.predict(texts), strict=True):
        assert word in theme
    sizes = [theme.size for theme in model.themes_]
    assert sizes == sorted(sizes, reverse=True) and all(t.examples for t in model.themes_)


def test_greetings_handles_and_products_make_no_theme(model):
    assert model.predict(["Hello!", "@shop many thanks", "", None]).tolist() == [None] * 4
    assert not {"kettle", "headphones", "lamp", "backpack"} & set(" ".join(names(model)).split())


def test_a_review_has_several_themes_and_the_complaint_is_its_main_one(model):
    text = "The battery is superb and lasts all week. Sadly the delivery was a month late."
    battery, delivery = model.mentions([text]).itertuples()
    assert (battery.sentiment, delivery.sentiment) == ("positive", "negative")
    assert text[delivery.start : delivery.end].startswith("Sadly")
    assert "delivery" in model.predict([text])[0]


def test_order_batches_and_sampling_change_nothing(results, model, monkeypatch):
    monkeypatch.setattr(_sample, "_SAMPLE", 300)
    whole = clone(model).fit_predict(results)
    monkeypatch.setattr(_model, "_TEXTS_A_BATCH", 70)
    assert clone(model).fit_predict(reversed(results)).tolist() == whole[::-1].tolist()


def test_texts_and_results_with_or_without_vectors_agree(reviews, results, model):
    expected, texts = model.predict(results)[:30].tolist(), reviews["review"][:30]
    for given in (texts, iter(texts), texts.to_frame(), figlang.analyze(texts)):
        assert model.predict(given).tolist() == expected
    assert model.predict([]).tolist() == []


def test_own_themes_take_only_what_fits():
    texts = ["They mislaid my suitcase.", "Our flight is running late.", "The soup needs salt."]
    model = ThemeModel(OWN)
    assert model.fit_predict(texts).tolist() == ["luggage", "delays", None]
    assert [(theme.name, theme.size) for theme in model.themes_] == [("luggage", 1), ("delays", 1)]


def test_a_saved_model_sorts_in_the_same_way(results, model, tmp_path):
    figlang.save(model, tmp_path / "themes.figlang")
    for copy in (figlang.load(tmp_path / "themes.figlang"), pickle.loads(pickle.dumps(model))):
        assert copy.themes_ == model.themes_
        assert np.array_equal(copy.predict(results), model.predict(results))


def test_examples_leave_out_personal_details():
    texts = ["My bag was lost, call 020 7946 0000", "Lost bag, mail jo@example.org", "Bag lost."]
    assert ThemeModel(OWN).fit(texts).themes_[0].examples == ["Bag lost."]


def test_the_number_can_be_set_and_too_few_texts_have_none(results):
    assert len(set(names(ThemeModel(n_themes=6).fit(results)))) == 6
    assert ThemeModel().fit_predict(["The lid leaks."] * 50).tolist() == [None] * 50


@pytest.mark.parametrize(
    ("options", "texts", "message"),
    [
        ({}, "The lid leaks.", "one string"),
        ({}, ["", None], "no English text"),
        ({"n_themes": 0}, ["Ok."], "n_themes is 0"),
        ({"n_themes": 5}, ["The lid leaks."], "fewer themes"),
        ({"themes": 5}, ["Ok."], "pass n_themes="),
        ({"themes": {"safety": [" "]}}, ["Ok."], '"safety" has no example'),
        ({"encoder": FIRST_MODEL}, ["Ok."], "no output for topic"),
    ],
)
def test_mistakes_are_named(options, texts, message):
    with pytest.raises(InputError, match=message):
        ThemeModel(**options).fit(texts)


def test_it_must_be_fitted():
    with pytest.raises(NotFittedError):
        ThemeModel(OWN).predict(["Ok."])
