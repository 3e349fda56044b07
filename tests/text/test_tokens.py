from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from figlang.text import Kind, TokenBatch, batches, count_syllables, tokenize


def words(text):
    return [token.word for token in tokenize(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t like it", ["i", "don't", "like", "it"]),
        ("lovely😍", ["lovely", "😍"]),
        ("awful!!!!!!", ["awful", "!!!!!!"]),
        ("note:please call", ["note", ":", "please", "call"]),
        ("salt &amp; pepper &amp;amp; AT&T", ["salt", "&", "pepper", "&", "at", "&", "t"]),
        ("don&#39;t", ["don't"]),
        ("so\u00a0gr\u200beat", ["so", "great"]),
        ("cafe\u0301", ["café"]),
        ("𝐠𝐫𝐞𝐚𝐭 well-known f**k", ["great", "well", "-", "known", "f**k"]),
        ("see https://a.org/x?y=1, 2nd", ["see", "https://a.org/x?y=1", ",", "2nd"]),
        ("'quoted' the U.S. way", ["'", "quoted", "'", "the", "u.s.", "way"]),
    ],
)
def test_words_are_read_as_the_writer_meant(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("👨‍👩‍👧🇬🇧👍🏽❤️", [Kind.EMOJI] * 4),
        (".@sam hi", [Kind.PUNCTUATION, Kind.MENTION, Kind.WORD]),
        ("3:30 1,000.50", [Kind.NUMBER] * 2),
        ("a@b.org example.com", [Kind.URL] * 2),
        ("&lt;3 :-) :D xD -_- (: :/ :o", [Kind.EMOTICON] * 8),
        ("fine:)", [Kind.WORD, Kind.EMOTICON]),
        ("#worstdayever #1", [Kind.HASHTAG, Kind.PUNCTUATION, Kind.NUMBER]),
    ],
)
def test_kinds(text, kinds):
    assert [token.kind for token in tokenize(text)] == kinds


def test_offsets_index_the_original_string():
    tokens = tokenize("\u200bI &lt;3 cafe\u0301s\u200b &amp;\u200btea")
    assert [token.text for token in tokens] == ["I", "&lt;3", "cafe\u0301s", "&amp;", "tea"]


def test_parts_of_speech_depend_on_context():
    assert [t.tag for t in tokenize("We book a room and read the book.")] == [
        "PRON", "VERB", "DET", "NOUN", "CONJ", "VERB", "DET", "NOUN", ".",
    ]  # fmt: skip


def test_syllables():
    known = {"the": 1, "table": 2, "wanted": 2, "business": 2, "café": 2, "university": 5, "42": 1}
    assert count_syllables(list(known)).tolist() == list(known.values())
    assert count_syllables([]).tolist() == []


PIECES = [
    "&amp;",
    "&lt;3",
    "&#10;",
    "\u200b",
    "\u0301",
    "\ud800",
    "😍",
    "\u200d",
    " ",
    "\n\n",
    ". ",
]
PIECES += ["Mr.", "Al F.", "it", "So", "’", '"', "@", "#", ":)", "http://", "3", "!", "(", "..."]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=14).map("".join)


@given(texts)
def test_tokens_are_ordered_and_drop_no_letter(text):
    tokens = tokenize(text)
    assert all(0 <= token.start < token.end <= len(text) for token in tokens)
    assert all(one.end <= other.start for one, other in pairwise(tokens))
    covered = {place for token in tokens for place in range(token.start, token.end)}
    assert all(place in covered for place, letter in enumerate(text) if letter.isalpha())


@given(st.lists(texts, max_size=5))
def test_a_text_is_read_the_same_among_others(many):
    def rows(batch):
        opens = set(batch.sentence_bounds.tolist())
        columns = zip(batch.ids, batch.starts, batch.ends, batch.tags, strict=True)
        return [(batch.forms[i], *rest, n in opens) for n, (i, *rest) in enumerate(columns)]

    assert rows(TokenBatch(many)) == [row for text in many for row in rows(TokenBatch([text]))]


@pytest.mark.parametrize(("piece", "count"), [("a", 1), ("!", 1), ("😍", 100_000)])
def test_very_long_runs(piece, count):
    assert len(tokenize(piece * 100_000)) == count


def test_batches_keep_every_text_in_order():
    many = [f"text {number}" for number in range(50)]
    found = list(batches(many, characters=200))
    assert len(found) > 1
    assert [text for batch in found for text in batch.texts] == many
