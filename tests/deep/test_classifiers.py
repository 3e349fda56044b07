import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

import figlang
from figlang.deep import (
    AttentionLSTMClassifier,
    BiLSTMClassifier,
    ContextualEmbedding,
    DenseClassifier,
    DESCClassifier,
    FileVectors,
    HuggingFaceEncoder,
    _contextual,
)
from figlang.errors import InputError

THINGS = ["tea", "work", "rain", "time", "money", "the bird", "the plane", "tea today"]
TEXTS = [f"I {verb} {thing}" for verb in ("love", "hate", "fine") for thing in THINGS] * 2
LABELS = np.tile(np.repeat(["yes", "no", "maybe"], len(THINGS)), 2)
NEW = ["I love rain today", "I hate money today"]


@pytest.fixture(scope="module")
def desc(small):
    return DESCClassifier(**small, cv=2).fit(TEXTS, LABELS)


@pytest.fixture(scope="module")
def attentive(small):
    return AttentionLSTMClassifier(**small).fit(TEXTS, LABELS)


def test_desc_is_the_f1_softmax_vote_of_three_networks(desc):
    members = desc.named_estimators_.values()
    assert list(map(type, members)) == [BiLSTMClassifier, AttentionLSTMClassifier, DenseClassifier]
    assert desc.weights_ == pytest.approx(softmax(desc.cv_scores_))
    votes = zip(desc.weights_, members, strict=True)
    assert desc.predict_proba(NEW) == pytest.approx(sum(w * m.predict_proba(NEW) for w, m in votes))
    assert desc.predict(NEW).tolist() == ["yes", "no"]


@pytest.mark.parametrize("name", ["bilstm", "attention", "dense"])
def test_each_network_learns_and_padding_changes_nothing(desc, name):
    member = desc.named_estimators_[name]
    assert (desc.classes_[member.predict(TEXTS)] == LABELS).mean() > 0.9
    among_others = member.predict_proba(["tea " * 14, NEW[0], "", None])
    assert among_others[1] == pytest.approx(member.predict_proba(NEW[:1])[0], abs=1e-5)
    assert among_others.sum(axis=1) == pytest.approx(1)


def test_pickled_and_saved_copies_predict_the_same(desc, tmp_path):
    figlang.save(desc, tmp_path / "desc.figlang")
    for copy in (pickle.loads(pickle.dumps(desc)), figlang.load(tmp_path / "desc.figlang")):
        assert (copy.predict_proba(NEW) == desc.predict_proba(NEW)).all()


def test_a_new_process_runs_on_jax_and_predicts_the_same(attentive, tmp_path):
    (tmp_path / "keras.json").write_text('{"backend": "not_installed"}')
    script = (
        "import pickle, sys; model = pickle.load(sys.stdin.buffer); import keras;"
        f"print(keras.backend.backend(), model.predict_proba({NEW})[0, 0])"
    )
    environment = os.environ | {"KERAS_HOME": str(tmp_path), "KERAS_BACKEND": ""}
    command, model = [sys.executable, "-c", script], pickle.dumps(attentive)
    backend, probability = subprocess.check_output(command, input=model, env=environment).split()
    assert backend == b"jax"
    assert float(probability) == pytest.approx(attentive.predict_proba(NEW)[0, 0], abs=1e-5)


def test_a_seed_repeats_and_other_fits_disturb_nothing(attentive):
    before, state = attentive.predict_proba(NEW), random.getstate()
    other = clone(attentive).set_params(random_state=1).fit(TEXTS, LABELS)
    again = clone(attentive).fit(pd.DataFrame({"text": TEXTS}), iter(LABELS))
    assert (other.predict_proba(NEW) != before).any()
    assert (again.predict_proba(NEW) == before).all()
    assert (attentive.predict_proba(NEW) == before).all()
    assert random.getstate() == state


def test_training_stops_early_and_keeps_the_best_epoch(attentive, capsys):
    contrary = {"X_val": NEW, "y_val": ["no", "yes"]}
    model = clone(attentive).set_params(patience=2, verbose=True).fit(TEXTS, LABELS, **contrary)
    assert model.n_epochs_ == np.argmax(model.validation_scores_) + 3 < model.epochs
    likelihood = np.log(model.predict_proba(NEW)[[0, 1], [1, 2]]).mean()
    assert likelihood == pytest.approx(max(model.validation_scores_))
    assert len(capsys.readouterr().err.splitlines()) == model.n_epochs_


@pytest.mark.parametrize(("copies", "left"), [(4, 0.5), (1, 1 - 0.5 * 6 / 16)])
def test_weights_decay_by_the_epoch_and_less_in_a_short_one(attentive, copies, left):
    still = clone(attentive).set_params(learning_rate=1e-12, epochs=1, validation_fraction=0)
    whole, decayed = (
        still.set_params(weight_decay=decay).fit(TEXTS * copies, np.tile(LABELS, copies)).weights_
        for decay in (0, 0.5)
    )
    for before, after in zip(whole, decayed, strict=True):
        assert after == pytest.approx(before * (left if before.ndim > 1 else 1), abs=1e-6)


def test_a_heavy_class_weight_tips_the_verdicts(attentive):
    model = clone(attentive).set_params(class_weight={"no": 1000}, epochs=10)
    assert set(model.fit(["tea"] * 48, LABELS).predict(["tea"])) == {"no"}


def test_a_search_encodes_each_text_once_however_large_the_corpus(small, glove, monkeypatch):
    monkeypatch.setattr(_contextual, "_RECENT", _contextual._RecentVectors(room=1))
    encoded, vectors = [], FileVectors(glove).fit([])

    class Counting(ContextualEmbedding):
        def encode(self, sentences):
            encoded.extend(map(tuple, sentences))
            return [vectors.look_up(sentence) for sentence in sentences]

    model = AttentionLSTMClassifier(**small | {"embeddings": None, "encoder": Counting()})
    search = GridSearchCV(model, {"learning_rate": [1e-9, 0.01]}, cv=2).fit(TEXTS, LABELS)
    assert search.best_params_ == {"learning_rate": 0.01}
    assert len(encoded) == len(set(encoded)) >= len(set(TEXTS))


def test_attention_weights_index_the_text_and_show_it_as_text(attentive):
    text = "I  love < tea"
    attention = attentive.attention(text)
    assert [text[t.start : t.end] for t in attention.tokens] == ["I", "love", "<", "tea"]
    assert sum(token.score for token in attention.tokens) == pytest.approx(1)
    assert "&lt;" in attention._repr_html_()
    assert attentive.attention("").tokens == []


def test_the_network_survives_keras_own_format(attentive, tmp_path):
    import keras

    attentive.to_keras().save(tmp_path / "network.keras")
    loaded = keras.saving.load_model(tmp_path / "network.keras")
    assert all(map(np.array_equal, loaded.get_weights(), attentive.weights_))


def test_vectors_that_changed_since_the_fit_are_noticed(attentive):
    model = pickle.loads(pickle.dumps(attentive))
    model.inputs_.parts_[0].vectors_ *= -1
    with pytest.raises(InputError, match="other vectors than when this model was fitted"):
        model.predict(NEW)


def test_the_preset_takes_the_options_of_make_model():
    model = figlang.make_model("desc", encoder=None, random_state=7)
    assert (type(model), model.encoder, model.random_state) == (DESCClassifier, None, 7)


@pytest.mark.parametrize(
    ("settings", "texts", "message"),
    [
        ({}, "one text", "one string"),
        ({}, [""] * 48, "no words"),
        ({}, ["tea " * 50_001, *TEXTS[1:]], "up to 50,000"),
        ({"epochs": 0}, TEXTS, "epochs is 0"),
        ({"dropout": 1}, TEXTS, "dropout is 1"),
        ({"weight_decay": 1}, TEXTS, "weight_decay is 1"),
        ({"embeddings": None}, TEXTS, "both None"),
        ({"embeddings": "glove"}, TEXTS, "no file of word vectors at glove"),
    ],
)
def test_mistakes_are_named_and_leave_no_model(small, settings, texts, message):
    model = BiLSTMClassifier(**small | settings)
    with pytest.raises(InputError, match=message):
        model.fit(texts, LABELS)
    with pytest.raises(NotFittedError):
        model.predict(NEW)


@pytest.mark.parametrize("folder", ["encoders/mine", "/mine", "../mine", r"\\host\mine", "a/b/c"])
def test_an_encoder_is_saved_by_its_name_on_the_hub_and_never_as_a_folder(
    tmp_path, monkeypatch, folder
):
    monkeypatch.chdir(tmp_path)
    figlang.save(DESCClassifier(encoder=HuggingFaceEncoder("encoders/mine", 3)), "hub.figlang")
    assert figlang.load("hub.figlang").encoder.layer == 3

    (tmp_path / "encoders" / "mine").mkdir(parents=True)
    with pytest.raises(InputError, match="HuggingFaceEncoder with name='encoders/mine"):
        figlang.load("hub.figlang")
    with pytest.raises(InputError, match="HuggingFaceEncoder with name="):
        figlang.save(DESCClassifier(encoder=HuggingFaceEncoder(folder)), "folder.figlang")
