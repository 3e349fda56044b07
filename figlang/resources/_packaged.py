"""Word lists that come inside figlang's dependencies."""

from collections.abc import Iterator
from functools import cache

from figlang.resources._installed import package_lines
from figlang.resources._lexicon import Lexicon

POLARITY_COLUMNS = ("positive", "negative")


@cache
def vader_lexicon() -> Lexicon:
    """Return VADER's words and emoticons, with ``positive`` and ``negative`` from 0 to 4.

    As in VADER, an emoji counts as the words of its description, added up.

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> vader_lexicon().look_up(["good", "awful"]).tolist()
    [[1.9, 0.0], [0.0, 2.0]]
    """
    entries = _polarities("vaderSentiment", "vader_lexicon.txt")
    for emoji, description in _pairs("vaderSentiment", "emoji_utf8_lexicon.txt"):
        if rated := [entries[word] for word in description.split() if word in entries]:
            entries[emoji] = [sum(column) for column in zip(*rated, strict=True)]
    return Lexicon.from_mapping("vader", POLARITY_COLUMNS, entries)


@cache
def afinn_lexicon() -> Lexicon:
    """Return AFINN's words, phrases and emoticons, with ``positive`` and ``negative`` up to 5.

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> afinn_lexicon().look_up(["fed up"]).tolist()
    [[0.0, 3.0]]
    """
    emoticons = _polarities("afinn", "data/AFINN-emoticon-8.txt")
    words = _polarities("afinn", "data/AFINN-en-165.txt")
    return Lexicon.from_mapping("afinn", POLARITY_COLUMNS, emoticons | words)


@cache
def easy_words() -> Lexicon:
    """Return Dale and Chall's easy words, from textstat, with their regular inflections.

    Its one column, ``easy``, is 1 for them all.

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> "walked" in easy_words(), "perambulated" in easy_words()
    (True, False)
    """
    words = package_lines("textstat", "resources/en/easy_words.txt")
    return Lexicon.from_mapping("dale_chall", ["easy"], dict.fromkeys(words, 1), inflects=True)


def _polarities(package: str, path: str) -> dict[str, list[float]]:
    # Where ":P" and ":p" are both listed, the entry in lower case comes last, and is kept.
    pairs = sorted(_pairs(package, path), key=lambda pair: pair[0] == pair[0].lower())
    return {word.lower(): [max(0.0, float(n)), max(0.0, -float(n))] for word, n in pairs}


def _pairs(package: str, path: str) -> Iterator[tuple[str, str]]:
    for line in package_lines(package, path):
        key, value, *_ = line.split("\t")
        yield key, value
