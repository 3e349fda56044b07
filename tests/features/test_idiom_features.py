import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from figlang import datasets
from figlang.features import FiveClassFeatures, IdiomFeatures, VaderFeatures
from figlang.presets import make_model


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("idiom,positive,negative,other\nover the moon,4,0,1\nlast straw,0,3,2\n")
    return path


def test_triples_are_averaged_and_negated(mine):
    texts = ["Over the moon, until the last straw", "Not over the moon", "Not the last straw", None]
    assert IdiomFeatures(mine).fit_transform(texts) == pytest.approx(
        np.array(
            [
                [0.4, 0.3, 0.3, 0.1, 2, 0],
                [0.0, 0.8, 0.2, -0.8, 1, 1],
                [0.0, 0.0, 1.0, 0.0, 1, 1],
                [0.0, 0.0, 0.0, 0.0, 0, 0],
            ]
        )
    )


def test_only_fit_reads_a_file(mine):
    features = IdiomFeatures(["builtin", mine])
    with pytest.raises(NotFittedError):
        features.transform(["over the moon"])
    features.fit([])
    mine.unlink()
    copy = pickle.loads(pickle.dumps(features))
    assert copy.transform(["I am over the moon"])[0, 0] == 0.8
    assert copy.get_feature_names_out()[0] == "builtin_mine_idiom_positive"


def test_published_columns_name_their_list(corpora):
    features = IdiomFeatures("published").fit([])
    assert features.get_feature_names_out()[1] == "williams_idiom_negative"
    assert features.transform(["It was the last straw"])[0, 1] > 0.5


@pytest.mark.parametrize(
    "text", ["NOT good at all!!", "Fine, but the lid is awful :(", "I love it 😍"]
)
def test_vader_features_equal_vader(text):
    scores = SentimentIntensityAnalyzer().polarity_scores(text)
    expected = [scores["compound"], scores["pos"], scores["neg"]]
    assert VaderFeatures().transform([text])[0].tolist() == expected


def test_vader_reads_a_long_text_to_its_end():
    assert VaderFeatures().transform(["the box " * 5000 + "is awful"])[0, 0] < 0


@pytest.mark.parametrize("features", [IdiomFeatures(), VaderFeatures(), FiveClassFeatures()])
def test_rows_are_finite_and_independent_of_neighbours_and_apostrophes(features):
    texts = ["", None, "!!!", "I don’t like it 😍", "I don't like it 😍", "not over the moon"]
    together = features.transform(texts)
    assert np.isfinite(together).all()
    assert together[3].tolist() == together[4].tolist()
    assert together.tolist() == [features.transform([text])[0].tolist() for text in texts]


def test_five_classes_beat_the_commonest_class_on_sst(corpora):
    texts, labels = datasets.load("sst", "dev")
    probabilities = FiveClassFeatures().transform(texts)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert np.mean(probabilities.argmax(axis=1) + 1 == labels) > 0.38  # the commonest is 0.26


def test_the_preset_carries_sentiment_over_to_unseen_idioms():
    texts = ["I am over the moon", "It was the last straw"] * 10
    model = make_model("idiom-sentiment", encoder=None).fit(texts, ["good", "bad"] * 10)
    assert model.predict(["We are on cloud nine", "It went pear-shaped"]).tolist() == [
        "good",
        "bad",
    ]
