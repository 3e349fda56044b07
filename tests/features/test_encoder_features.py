import numpy as np
import pytest

import figlang
from figlang import datasets, explain, make_model
from figlang.errors import InputError
from figlang.features import EncoderFeatures, IdiomFeatures

TEXTS = ["Oh great, another delay.", "", "Lovely lamp. " * 100]


def test_scores_are_the_analyzer_s():
    frame = EncoderFeatures().set_output(transform="pandas").fit_transform(TEXTS)
    assert np.isfinite(frame.to_numpy()).all()
    probability = 1 / (1 + np.exp(-frame["encoder_sarcasm"][0]))
    assert probability == pytest.approx(figlang.analyze(TEXTS[0]).sarcasm, abs=1e-4)


def test_a_row_does_not_depend_on_its_neighbours():
    alone = [EncoderFeatures().transform([text])[0] for text in TEXTS]
    np.testing.assert_array_equal(EncoderFeatures().transform(TEXTS), alone)


def test_a_switch_in_place_of_an_encoder_is_named():
    with pytest.raises(InputError, match="False is not an encoder"):
        EncoderFeatures(encoder=False).fit(["Fine."])


def test_a_literal_use_adds_no_triple():
    texts = ["Fine.", "The deal is in the bag", "I looked in the bag and it was full of fish"]
    assert IdiomFeatures().transform(texts)[:, 4].tolist() == [0, 1, 0]
    assert IdiomFeatures(encoder=None).transform(texts)[:, 4].tolist() == [0, 1, 1]


def test_few_labels_make_a_good_ensemble():
    table = datasets.load_frame("sample", "all")
    model = make_model().fit(table["text"][:80], table["sentiment"][:80])
    assert model.score(table["text"][80:], table["sentiment"][80:]) > 0.75
    assert not any(":" in effect.name for effect in explain(model, TEXTS[0]).features)
