import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figlang.errors import InputError
from figlang.idioms import Idiom, IdiomMatcher


def matcher_of(pattern, loose=False):
    return IdiomMatcher(Idiom("mine", pattern=pattern), loose=loose)


@pytest.mark.parametrize(
    ("pattern", "matches", "misses"),
    [
        ("(as) cool as ice", "cool as ice", "as cool as"),
        ("under the rug/carpet", "under the carpet", "under the mat"),
        ("eat crow | eat humble pie", "ate humble pie", "ate pie"),
        ("bang for one's/the buck", "bang for your buck", "bang for"),
        ("kick oneself", "kicked themselves", "kicked them"),
        ("not bat an eyelid", "never batted an eyelid", "batted an eyelid"),
        ("= take the biscuit", "took the biscuit", "took the last biscuit"),
        ("= head-on", "head-on", "head on"),
        ("^ way to go", "Ha, way to go", "the only way to go"),
        ("in the red $", "in the red, sadly", "in the red box"),
    ],
)
def test_each_part_of_the_language(pattern, matches, misses):
    matcher = matcher_of(pattern)
    assert (len(matcher.find(matches)), len(matcher.find(misses))) == (1, 0)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("spill (the beans", "brackets"),
        ("spill ((the)) beans", "brackets"),
        ("spill the beans/", "between two words"),
        ("spill [the] beans", "holds '\\['"),
        ("(spill) someone", "no required word"),
        ("spill the beans |", "no required word"),
        ("go " * 41, "over 40 words"),
        ("go " + "(on) " * 500, "over 64 wordings"),
    ],
)
def test_a_bad_pattern_names_its_fault(pattern, cause):
    with pytest.raises(InputError, match=cause):
        matcher_of(pattern)


WORDS = ["spill", "take", "be", "is", "not", "don't", "the", "a", "one's", "someone", "something"]
WORDS += ["oneself", "up", "in", "and", "beans", "cat's", "it's", "e", "s", "ing", "é", "ß", "22"]
MARKS = list("()/|=^$,-'’&.") + [" "] * 6
SOUP = st.lists(st.sampled_from([f"{word} " for word in WORDS] + WORDS + MARKS), max_size=12)


@settings(max_examples=400)
@given(SOUP.map("".join) | st.text(max_size=20), SOUP.map("".join), st.booleans())
def test_any_pattern_is_refused_in_one_line_or_gives_true_offsets(pattern, noise, loose):
    try:
        matcher = matcher_of(pattern, loose)
    except InputError as error:
        assert "\n" not in str(error)
        return
    text = f"{noise} {pattern.replace('someone', 'Sam')} {noise}"
    end = 0
    for span in matcher.find(text):
        assert end <= span.start < span.end
        assert text[span.start : span.end] == span.text == span.text.strip()
        end = span.end


@given(st.lists(st.text("abcdeginrsty", min_size=4, max_size=8), min_size=1, max_size=6))
def test_plain_words_match_themselves(words):
    phrase = " ".join(words)
    assert [span.text for span in matcher_of(phrase).find(f"Oh, {phrase}!")] == [phrase]
