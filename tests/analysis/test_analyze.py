import json
import pickle
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figlang import Analyzer, analyze, datasets
from figlang.errors import InputError
from figlang.idioms import Idiom

SARCASTIC = "Oh great, the battery died again, just what I needed."
PLAIN = (
    "I ordered it on Monday. It comes in a blue box. The manual has six pages. I use it at home."
)


@pytest.fixture(scope="module")
def reviews():
    return datasets.load("sample", "all")[0][:60]


def test_sarcasm_is_read_as_meant():
    result = analyze(SARCASTIC)
    assert result.sarcasm > 0.5
    assert result.sentiment == "negative"
    assert result.polarity < 0


@pytest.mark.parametrize(
    ("text", "sentiment"),
    [
        ("Hello, my order still has not come. Many thanks!", "negative"),
        ("I love this kettle, it boils in a minute.", "positive"),
        ("What time do you open on Saturday?", "neutral"),
        ("We were over the moon with the room.", "positive"),
    ],
)
def test_sincere_texts(text, sentiment):
    result = analyze(text)
    assert (result.sentiment, result.mixed, result.irony_type) == (sentiment, False, None)
    assert result.sarcasm < 0.5


def test_a_mixed_review_has_a_verdict_for_each_sentence():
    result = analyze("The screen is gorgeous. The battery is terrible.")
    assert result.mixed
    assert [sentence.sentiment for sentence in result.sentences] == ["positive", "negative"]
    assert result.most_negative_sentence.text == "The battery is terrible."


def test_an_idiom_is_judged_in_its_context():
    figurative, literal = analyze(
        ["The deal is in the bag", "I looked in the bag and it was full of fish"]
    )
    assert [(use.text, use.figurative) for use in figurative.idioms] == [("in the bag", True)]
    assert not any(use.figurative for use in literal.idioms)


def test_metaphors_are_content_words_outside_idioms_unless_all_are_asked_for():
    text = "In this year, inflation devoured our savings, and the minister spilled the beans."
    usual = [metaphor.text for metaphor in analyze(text).metaphors]
    every = [metaphor.text for metaphor in analyze(text, all_words=True).metaphors]
    assert usual == ["devoured"]
    assert {"In", "devoured", "spilled"} <= set(every)
    assert analyze(text, metaphor_threshold=1).metaphors == []


def test_the_end_of_a_long_review_is_read():
    text = " ".join([PLAIN] * 250) + f" {SARCASTIC} It was the last straw."
    result = analyze(text)
    assert result.n_words > 5000
    assert result.sarcasm > 0.5
    assert result.idioms[-1].end == len(text) - 1
    assert analyze(" ".join([PLAIN] * 250)).sarcasm < 0.5


def test_a_long_text_with_no_stops_is_read_whole():
    text = "and then we had tea " * 200 + "while inflation devoured our savings"
    result = analyze(text)
    assert len(result.sentences) == 1
    assert "devoured" in [metaphor.text for metaphor in result.metaphors]


def test_wrapping_and_curly_quotes_change_nothing(reviews):
    def scores(text):
        result = analyze(text)
        return (
            result.sarcasm,
            result.polarity,
            [m.score for m in result.metaphors],
            len(result.idioms),
        )

    text = " ".join(reviews[:20])
    assert scores(textwrap.fill(text, 70, break_on_hyphens=False).replace("'", "’")) == scores(text)


def test_a_result_depends_on_neither_neighbours_nor_threads(reviews):
    alone = [analyze(review) for review in reviews]
    assert analyze(reviews, n_jobs=2) == alone
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(pickle.loads(pickle.dumps(Analyzer())), reviews)) == alone


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (None, "empty"),
        (float("nan"), "empty"),
        (" \u200b\n", "empty"),
        ("Das Paket ist leider nie bei uns angekommen.", "not English"),
        ("这个产品很好", "not English"),
        ("Так себе", "not English"),
        ("Spedizione veloce", "not English"),
        ("Muito ruim", "not English"),
        ("[removed]", "empty"),
        ("<div> </div>", "empty"),
        ("Wonderfull servise", None),
        ("¯\\_(ツ)_/¯", None),
        ("gr8 fone lol", None),
        ("!!!", None),
    ],
)
def test_skipped_texts_are_kept_and_marked(text, reason):
    result = analyze(text)
    assert result.skipped == reason
    assert (result.sarcasm is None) == (result.sentences == []) == bool(reason)


def test_only_the_writer_s_own_words_are_scored():
    own, quote = "It works now, thank you.", "> This dreadful thing is broken, and I hate it."
    text = f"<b>{own}</b>\n\n{quote}"
    result = analyze(text)
    assert result.probabilities == analyze(own).probabilities
    assert [(text[start:end], kind) for start, end, kind in result.ignored] == [
        ("<b>", "markup"),
        ("</b>", "markup"),
        (quote, "quote"),
    ]
    assert analyze(text, whole_text=True).most_negative_sentence.text == quote[2:]
    assert analyze(quote).sentiment == "negative"


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(
            ["the last straw", "&amp;", " ", ". ", "😍", "\ud800", "\x00", "drowning in debt"]
        )
        | st.text(max_size=4)
    ).map("".join)
)
def test_spans_index_the_caller_s_string(text):
    result = analyze(text)
    assert all(
        text[s.start : s.end] == s.text for s in result.metaphors + result.idioms + result.sentences
    )
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["skipped"] == result.skipped


def test_polarity_never_contradicts_sentiment(reviews):
    frame = analyze(reviews).to_frame()
    assert (frame.loc[frame["sentiment"] == "negative", "polarity"] < 0).all()
    assert (frame.loc[frame["sentiment"] == "positive", "polarity"] > 0).all()


def test_tables_keep_a_series_index():
    results = analyze(pd.Series([None, "Fine. Debts devoured our savings."], index=["a", "b"]))
    assert results.to_frame()["skipped"].fillna("").to_dict() == {"a": "empty", "b": ""}
    assert results[1:].to_frame().index.tolist() == ["b"]
    spans = results.spans()[["span", "lemma", "pos", "sentence"]]
    assert spans.to_records().tolist() == [
        ("b", "devoured", "devour", "VERB", "Debts devoured our savings.")
    ]
    assert analyze([]).to_frame().dtypes.equals(results.to_frame().dtypes)


def test_a_notebook_shows_markup_as_text():
    html = analyze("<script>alert(1)</script> was the last straw")._repr_html_()
    assert "<script>" not in html
    assert 'title="last straw: ' in html


def test_mistakes_are_named(tmp_path):
    with pytest.raises(InputError, match="not a usable model"):
        Analyzer(tmp_path)
    with pytest.raises(InputError, match="from 0 to 1"):
        Analyzer(metaphor_threshold=50)


def test_analysis_loads_no_heavy_library_and_sends_no_telemetry():
    code = """
import os, sys, figlang
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
figlang.analyze("Hi")
print({"sklearn", "pandas", "torch"} & set(sys.modules), os.environ["ORT_DISABLE_TELEMETRY"])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set() 1\n"


def test_a_user_s_idiom_tilts_the_sentiment():
    def negative(triple):
        analyzer = Analyzer(idioms=[Idiom("over the moon", triple=triple)])
        return analyzer("He was over the moon.").probabilities["negative"]

    assert negative((0, 1, 0)) > 2 * negative((1, 0, 0))


def test_only_figurative_comparisons_are_similes():
    texts = ["He slept like a log.", "It smells like petrol.", "I am as old as my cousin."]
    assert [[s.vehicle for s in result.similes] for result in analyze(texts)] == [["log"], [], []]


def test_hyperbole_is_scored_by_sentence():
    result = analyze("The parcel came on Monday. It weighs a million tons.")
    assert [sentence.hyperbole > 0.5 for sentence in result.sentences] == [False, True]
    assert result.hyperbole > 0.5


def test_fresh_metaphors_have_a_domain_and_come_before_worn_ones():
    result = analyze("We took the point that they are drowning in debt.")
    assert [(m.text, m.domain) for m in result.fresh_metaphors] == [("drowning", "water")]
    assert any(metaphor.worn_out for metaphor in result.metaphors)


def test_topic_vectors_come_from_the_same_pass():
    empty, two = analyze(["", "My bag was lost. The soup was cold."], topics=True)
    luggage = analyze("They mislaid my suitcase.", topics=True).topic
    assert empty.topic is None
    assert (two.sentence_topics @ luggage).argmax() == 0
    assert two == analyze(two.text)
