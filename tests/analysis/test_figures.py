"""The rules around the model, with its scores for words set by the test."""

from dataclasses import replace

import numpy as np
import pytest

from figlang import Analyzer, analyze
from figlang.analysis import Metaphor, Results, Simile
from figlang.encoder import Encoder
from figlang.errors import InputError

DOMAINS = ("plant", "water", "other")
WORDS = {  # probability, novelty and domain
    "sowed": (0.7, 0.8, "plant"),
    "seeds": (0.9, 0.6, "plant"),
    "flood": (0.8, 0.9, "water"),
    "tidal": (0.6, 0.5, "water"),
    "took": (0.9, 0.1, "other"),
    "wind": (0.9, 0.9, "other"),
}


@pytest.fixture(autouse=True)
def scores(monkeypatch):
    """Every comparison is figurative unless its vehicle is chicken, and "!" makes a hyperbole."""
    read = Encoder.read

    def read_as_told(self, batch, **options):
        known = [WORDS.get(word, (0, 0, "other")) for word in batch.words]
        last = batch.spread([word == "!" for word in batch.words], float)
        return replace(
            read(self, batch, **options),
            metaphor=batch.spread([row[0] for row in known], float),
            novelty=batch.spread([row[1] for row in known], float),
            domain=np.eye(3)[batch.spread([DOMAINS.index(row[2]) for row in known], int)],
            domains=DOMAINS,
            simile=batch.spread([0.75 * (word != "chicken") for word in batch.words], float),
            sentence_hyperbole=last[batch.sentence_bounds[1:] - 1],
            sentence_sarcasm=np.zeros(len(batch.sentence_bounds) - 1),
        )

    monkeypatch.setattr(Encoder, "read", read_as_told)


@pytest.mark.parametrize(
    ("text", "span", "vehicle"),
    [
        ("She ran like the wind to school.", "ran like the wind", "wind"),
        ("The tyre is as flat as a pancake.", "as flat as a pancake", "pancake"),
        ("His hands were cold as ice.", "cold as ice", "ice"),
        ("It is slower than a tired snail.", "slower than a tired snail", "tired snail"),
        ("Work is like a pit of snakes now.", "like a pit of snakes", "pit of snakes"),
        ("It sounds like a cat's yowl.", "sounds like a cat's yowl", "cat's yowl"),
    ],
)
def test_a_simile_has_its_span_and_vehicle(text, span, vehicle):
    start = text.index(span)
    assert analyze(text).similes == [Simile(start, start + len(span), span, vehicle, 0.75)]


@pytest.mark.parametrize(
    "text",
    [
        "It tastes like chicken.",
        "I like the wind.",
        "We would really like a refund.",
        "She works as a nurse.",
        "Tea as well as coffee, rather than milk, and fruit such as pears.",
        "It looks like the fuse has gone.",
        "like",
        "What is it like? A dream.",
    ],
)
def test_other_uses_of_like_and_as_are_no_similes(text):
    assert analyze(text).similes == []


def test_neighbouring_words_form_one_metaphor_but_are_counted_apart():
    text = "They sowed the seeds of a tidal flood, and took the flood. Seeds grew."
    result = analyze(text)
    assert result.metaphors[:2] == [
        Metaphor(5, 20, "sowed the seeds", 0.9, "NOUN", 0.8, "plant", 2, "seeds"),
        Metaphor(26, 37, "tidal flood", 0.8, "NOUN", 0.9, "water", 2, "flood"),
    ]
    assert [(m.text, m.domain, m.worn_out) for m in result.metaphors[2:]] == [
        ("took", None, True),
        ("flood", "water", False),
        ("Seeds", "plant", False),
    ]
    assert [m.novelty for m in result.fresh_metaphors] == [0.9, 0.9, 0.8, 0.6]
    assert result.n_metaphors == len(analyze(text, all_words=True).metaphors) == 7


def test_the_concordance_has_every_kind_between_its_contexts():
    filler = "Nothing else happened on that long and rainy afternoon in the\nvillage."
    results = analyze([None, f"{filler} A flood came like the wind! It was the last straw."])
    spans = results.spans()
    assert spans[["kind", "span", "lemma"]].fillna("").to_records().tolist() == [
        (1, "hyperbole", "A flood came like the wind!", ""),
        (1, "metaphor", "flood", "flood"),
        (1, "simile", "came like the wind", "wind"),
        (1, "idiom", "last straw", "last straw"),
    ]
    assert spans.iloc[1][["left", "right", "novelty", "domain"]].tolist() == [
        "happened on that long and rainy afternoon in the village. A",
        "came like the wind! It was the last straw.",
        0.9,
        "water",
    ]
    assert "Freshest metaphors: flood (water)" in results._repr_html_()


def test_every_field_survives_a_table():
    texts = ["<p>A tidal flood, like the wind! The last straw.</p>", "[deleted]"]
    results = analyze(texts)
    assert Results.from_arrow(texts, results.to_arrow(), results.method) == results
    assert results.to_frame().filter(like="n_").iloc[0].to_dict() == {
        "n_words": 9, "n_metaphors": 2, "n_idioms": 1, "n_similes": 1,
    }  # fmt: skip


class LongWords:
    def predict_proba(self, sentences):
        return [[(0.0, 1.0) if len(w) > 6 else (1.0, 0.0) for w in words] for words in sentences]


def test_a_user_s_tagger_marks_the_metaphors():
    analyzer = Analyzer(metaphor_tagger=LongWords())
    results = analyzer(["", "A flood came. The harvest was late."])
    assert [(m.text, m.score) for m in results[1].metaphors] == [("harvest", 1.0)]
    assert analyzer.method["metaphor_tagger"] == "LongWords"
    assert analyzer("").skipped == "empty"


def test_a_classifier_of_texts_is_no_tagger():
    class Classifier:
        def predict_proba(self, texts):
            return np.full((len(texts), 2), 0.5)

    with pytest.raises(InputError, match="for each token"):
        analyze("Two words", metaphor_tagger=Classifier())
    with pytest.raises(InputError, match=r"figlang\.load"):
        Analyzer(metaphor_tagger="tagger.figlang")
