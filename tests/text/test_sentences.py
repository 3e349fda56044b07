import textwrap

import pytest

from figlang.text import sentences


def split(text):
    return [text[start:end] for start, end in sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["It broke.", "great job!!", "Why?"],
        ["Mr. Lee met John F. Kennedy at 3.30 in the U.S. today."],
        ['"Really?" she said.', '"Yes."', "(He lied.)", "$5 went."],
        ["Well... maybe not...", "Or yes"],
        ["Love it! 😍 #blessed", "Back soon."],
        [".@sam hello there"],
        ["Tea, cake, etc., and more."],
    ],
)
def test_sentences_are_found(expected):
    assert split(" ".join(expected)) == expected


def test_a_blank_line_ends_a_sentence_and_wrapping_does_not():
    prose = "Mr. Lee met John F. Kennedy on a bright day. He said little, and went home early."
    for width in range(8, 40):
        found = split("A heading\r\n\r\n" + textwrap.fill(prose, width))
        assert [" ".join(sentence.split()) for sentence in found] == ["A heading", *split(prose)]


def test_empty_text_has_no_sentence():
    assert split("") == split(" \n ") == []
