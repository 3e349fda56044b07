"""The pattern language, which is a dictionary's notation: see ``docs/idioms.md``."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import NamedTuple

from figlang.errors import InputError
from figlang.text.english import (
    ARTICLES,
    AUXILIARIES,
    BE,
    CLAUSE_OPENERS,
    FUNCTION_WORDS,
    NEGATIONS,
    word_set,
)

MAX_WORDS = 40
MAX_WORDINGS = 64

OBJECT_SLOTS = word_set("someone somebody something")
OWNER_SLOTS = word_set("one's someone's somebody's something's your their")
SELF_SLOTS = word_set("oneself yourself")
SLOTS = OBJECT_SLOTS | OWNER_SLOTS | SELF_SLOTS
CHANGEABLE = SLOTS | ARTICLES | BE | NEGATIONS | {","}
"""Words that a use of an idiom may lack, or hold in another shape."""

_GENERIC_PRONOUNS = frozenset({"one", "you", "they"})
_WORD = r"[^\W_]+(?:'[^\W_]+)*"
_STRAY = re.compile(r"[^\w\s'/(),.?!;:&-]|_")
_ABBREVIATIONS = {"sb": "somebody", "sth": "something"}
_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(_ABBREVIATIONS)})\b")
_OPTIONAL = re.compile(r"\(([^()]*)\)")
_LONE_SLASH = re.compile(r"(?<!\w)/|/(?!\w)")
_ITEM = re.compile(rf"{_WORD}(?:/{_WORD})*|[,&]")


class Phrase(NamedTuple):
    """One wording that a pattern allows."""

    words: tuple[str, ...]
    """Words, slots and commas. Alternatives stay joined, as in ``rug/carpet``."""
    fixed: bool = False
    starts_clause: bool = False
    ends_clause: bool = False
    hyphenated: bool = False


def parse(pattern: str) -> list[Phrase]:
    """List a pattern's wordings, with and without each optional part.

    >>> [" ".join(phrase.words) for phrase in parse("(as) cool as ice | ice-cool")]
    ['as cool as ice', 'cool as ice', 'ice cool']
    """
    text = _ABBREVIATION.sub(lambda short: _ABBREVIATIONS[short[0]], pattern.lower())
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
    try:
        return [phrase for part in text.split("|") for phrase in _wordings(part.strip())]
    except InputError as error:
        raise InputError(f"The pattern {pattern[:200]!r} {error}") from None


def _wordings(text: str) -> list[Phrase]:
    marks = text[: len(text) - len(text.lstrip("=^ "))]
    flags = "=" in marks, "^" in marks, text.endswith("$"), "=" in marks and "-" in text
    text = text[len(marks) :].removesuffix("$")
    if stray := _STRAY.search(text):
        raise InputError(f"holds {stray[0]!r} where it means nothing. Remove it.")
    if "/" in text and _LONE_SLASH.search(text):
        raise InputError("has a / that is not between two words. Write it as in rug/carpet.")
    wordings = [_words(wording) for wording in _expand(text)]
    if "/" in text:
        wordings = [way for words in wordings for way in _ways(map(_choices, words))]
    if "=" not in marks:
        wordings = list(map(_with_open_subjects, wordings))
    return [Phrase(_trimmed(words), *flags) for words in wordings]


def _with_open_subjects(words: tuple[str, ...]) -> tuple[str, ...]:
    """In "more than one can chew" and "look before you leap", the pronoun stands for anyone."""
    if _GENERIC_PRONOUNS.isdisjoint(words):
        return words
    return tuple(
        "someone" if word in _GENERIC_PRONOUNS and is_subject(words, at) else word
        for at, word in enumerate(words)
    )


def is_subject(words: Sequence[str], at: int) -> bool:
    """Whether a pronoun or slot is the subject of a clause inside a phrase."""
    if not 0 < at < len(words) - 1:
        return False
    following = words[at + 1].partition("/")[0]
    if following in AUXILIARIES - {"to"} or following in NEGATIONS - {"not", "without"}:
        return True
    if following in FUNCTION_WORDS or following == ",":
        return False
    if words[at] in ("one", "someone") and following.endswith("s"):
        return True
    return words[at] != "one" and words[at - 1].partition("/")[0] in CLAUSE_OPENERS  # "as one man"


def _expand(text: str) -> list[str]:
    if "(" not in text and ")" not in text:
        return [text]
    parts = _OPTIONAL.split(text)  # required and optional parts alternate
    if any("(" in part or ")" in part for part in parts):
        raise InputError("has unpaired or nested brackets. Close each ( before the next.")
    choices = [[part, ""] if index % 2 else [part] for index, part in enumerate(parts)]
    return [" ".join(way) for way in _ways(choices)]


def _choices(word: str) -> list[str]:
    """Slots and articles have rules of their own, so each makes a wording of its own."""
    alternatives = word.split("/")
    return [word] if CHANGEABLE.isdisjoint(alternatives) else alternatives


def _ways(choices: Iterable[list[str]]) -> list[tuple[str, ...]]:
    ways = list(islice(product(*choices), MAX_WORDINGS + 1))
    if len(ways) > MAX_WORDINGS:
        raise InputError(f"allows over {MAX_WORDINGS} wordings. Split it with |.")
    return ways


def _words(wording: str) -> tuple[str, ...]:
    words = _ITEM.findall(wording)
    if len(words) > MAX_WORDS:
        raise InputError(f"has over {MAX_WORDS} words. Keep the part that people quote.")
    return tuple(words)


def _trimmed(words: tuple[str, ...]) -> tuple[str, ...]:
    if CHANGEABLE.issuperset(words):
        raise InputError("has no required word to look for. Add one outside brackets and slots.")
    while words[-1] == ",":
        words = words[:-1]
    while words[0] == ",":
        words = words[1:]
    return words
