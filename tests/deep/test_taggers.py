import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

import figlang
from figlang.deep import ContextAttentionTagger, HiddenGloveTagger, InconsistencyTagger
from figlang.errors import InputError

# The verb is a metaphor after an abstract subject, so only its context can tell.
SUBJECTS = {"time": 1, "money": 1, "bird": 0, "plane": 0}
CASES = [(s, verb, SUBJECTS[s]) for s in SUBJECTS for verb in ("flies", "sleeps", "burns")] * 5
X = [["the", subject, verb, "today"] for subject, verb, _ in CASES]
Y = [[0, 0, label, 0] for *_, label in CASES]
PAIRS = [(tokens, 2) for tokens in X]
TARGET_Y = [[-1, -1, label, -1] for *_, label in CASES]


@pytest.fixture(scope="module")
def settings(small):
    return small | {"learning_rate": 0.02}


@pytest.fixture(
    scope="module",
    params=[
        (HiddenGloveTagger, {}),
        (ContextAttentionTagger, {"heads": 2}),
        (InconsistencyTagger, {"distance": "chebyshev"}),
    ],
    ids=lambda param: param[0].__name__,
)
def tagger(request, settings):
    kind, own = request.param
    return kind(**settings, **own).fit(X, Y)


@pytest.fixture(scope="module")
def targeted(settings):
    return HiddenGloveTagger(**settings, visibility="builtin").fit(PAIRS, TARGET_Y)


def test_a_tagger_learns_from_context(tagger):
    assert tagger.predict(X) == Y
    assert tagger.score(X, [[1, -1, label, 0] for *_, label in CASES]) == 0.5  # recall is 1/3


def test_padding_changes_no_prediction(tagger):
    long, found, empty = tagger.predict_proba([["rain"] * 14, X[0], []])
    assert found == pytest.approx(tagger.predict_proba(X[:1])[0], abs=1e-5)
    assert (long.shape, empty.shape) == ((14, 2), (0, 2))


def test_tag_gives_offsets_in_the_callers_text(tagger):
    spans = tagger.tag("The bird flies today\n\nThe  time FLIES today")
    assert [span[:3] for span in spans] == [(32, 37, "FLIES")]
    assert tagger.tag("") == []


def test_one_target_a_sentence_is_enough(targeted, tmp_path):
    figlang.save(targeted, tmp_path / "tagger.figlang")
    assert figlang.load(tmp_path / "tagger.figlang").score(PAIRS, TARGET_Y) == 1


def test_a_tagger_that_learned_from_targets_tries_each_verb_as_one(targeted):
    (span,) = targeted.tag("The time has rain", threshold=0)
    (words,) = targeted.predict_proba([(["The", "time", "has", "rain"], 2)])
    assert (span.text, span.score) == ("has", pytest.approx(words[2, 1]))


def test_the_targets_position_comes_from_x_and_never_from_y(targeted, settings):
    assert targeted.inputs_.width_ == 8 + 50 + 50
    here, there = targeted.predict_proba([(X[0], 2), (X[0], 1)])
    assert not np.allclose(here, there)
    with pytest.raises(InputError, match=r"Pass \(tokens, target_index\)"):
        targeted.predict(X)
    assert HiddenGloveTagger(**settings).fit(X, TARGET_Y).inputs_.width_ == 8


def test_cross_validation_takes_pairs(targeted):
    assert cross_val_score(clone(targeted), PAIRS, TARGET_Y, cv=2).tolist() == [1, 1]


def test_the_inconsistency_term_changes_training(settings):
    one, other = (
        InconsistencyTagger(**settings, distance="chebyshev").set_params(epochs=2, weight=weight)
        for weight in (0, 0.1)
    )
    assert not np.allclose(*(model.fit(X, Y).predict_proba(X[:1])[0] for model in (one, other)))


@pytest.mark.parametrize(
    ("model", "sentences", "labels", "message"),
    [
        (HiddenGloveTagger(), ["Time flies"], [[0, 1]], "not a list of strings"),
        (HiddenGloveTagger(), [(["Time", "flies"], 2)], [[0, 1]], "the target 2"),
        (HiddenGloveTagger(), [["Time", "flies"]], [[1]], "not as many labels"),
        (HiddenGloveTagger(), [["Time", "flies"]], [["O", "B"]], "the label 'O'"),
        (HiddenGloveTagger(), [["Time", "flies"]], [[0, -1]], "0 metaphorical words"),
        (ContextAttentionTagger(units=20), X, Y, "divisor of units"),
        (InconsistencyTagger(distance="taxi"), X, Y, "Choose from: cosine"),
        (InconsistencyTagger(), [["a"] * 1025], [[1] + [0] * 1024], "up to 1,024"),
    ],
)
def test_mistakes_are_named(model, sentences, labels, message):
    with pytest.raises(InputError, match=message):
        model.fit(sentences, labels)
