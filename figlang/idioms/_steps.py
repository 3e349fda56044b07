"""The steps that a match takes through a sentence: a word, a slot, or a gap."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from figlang.idioms._stream import Stream
from figlang.text import english as en

Filler: TypeAlias = Callable[[Stream, int, int], Iterator[int]]
"""Given a token and the end of its sentence, yields each token at which a slot or gap may stop."""

_NOUN_PHRASE_LENGTH = 5
_NOMINAL = ("NOUN", "ADJ", "NUM", "DET", "PRON")
_LEADERS = en.DETERMINERS | en.POSSESSIVES
_NOT_MODIFIERS = (en.FUNCTION_WORDS - en.QUANTIFIERS) | en.AUXILIARIES
_PASSIVE_MARKS = en.BE | {"get", "gets", "got", "getting"}
_PREDETERMINERS = en.word_set("all such quite half both")


class Step(NamedTuple):
    """One of some words, or else whatever a filler takes."""

    words: frozenset[str] = frozenset()
    filler: Filler | None = None
    optional: bool = False
    keyword: bool = False


class Path(NamedTuple):
    """Where a match ends, the tokens that are the idiom's own words, and its keywords."""

    stop: int
    own: tuple[int, ...]
    keywords: tuple[int, ...]


def walks(
    steps: Sequence[Step], stream: Stream, starts: range, limit: int
) -> Iterator[tuple[int, Path]]:
    """Each of ``starts`` from which the steps can be taken before ``limit``, and the way."""
    words, (forms, filler, optional, _) = stream.words, steps[0]
    for start in starts if filler or optional else [at for at in starts if words[at] in forms]:
        if path := _walk(steps, stream, start, limit):
            yield start, path


def _walk(steps: Sequence[Step], stream: Stream, start: int, limit: int) -> Path | None:
    """Take the steps from ``start``, and return the shortest way through, if there is one.

    Each position is kept once a step, so the time does not multiply with the number of gaps.
    """
    words = stream.words
    paths: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {start: ((), ())}
    for forms, filler, optional, keyword in steps:
        reached = paths.copy() if optional else {}
        for at, (own, keywords) in paths.items():
            if at < limit and words[at] in forms:
                reached.setdefault(at + 1, ((*own, at), (*keywords, at) if keyword else keywords))
            if at < limit and filler:
                for end in filler(stream, at, limit):
                    reached.setdefault(end, (own, keywords))
        if not reached:
            return None
        paths = reached
    stop = min(paths)
    return Path(stop, *paths[stop])


def _run(length: int, accepts: Callable[[str, str], bool], compounds: bool = False) -> Filler:
    """A filler of up to ``length`` tokens, each accepted by its word and its part of speech."""

    def filler(stream: Stream, start: int, limit: int) -> Iterator[int]:
        for at in range(start, min(start + length, limit)):
            word = stream.words[at]
            compound = compounds and (stream.hyphen_before[at] or stream.hyphen_before[at + 1])
            if not (compound or word in en.INTENSIFIERS or accepts(word, stream.tags[at])):
                return
            yield at + 1

    return filler


def _is_adverb(word: str, tag: str) -> bool:
    return word in _PREDETERMINERS or (tag == "ADV" and word not in en.PARTICLES)


def _is_adjective(word: str, tag: str) -> bool:
    return word in en.QUANTIFIERS or word == "own" or (tag == "ADJ" and word not in _NOT_MODIFIERS)


def _is_modifier(word: str, tag: str) -> bool:
    participle = tag == "VERB" and word.endswith(("ed", "ing", "en"))
    return word not in _NOT_MODIFIERS and (
        participle or tag in ("ADJ", "ADV", "NOUN", "NUM", "DET")
    )


intensifiers = _run(2, lambda word, tag: word == "own")
adverbs = _run(2, _is_adverb)
adjectives = _run(2, _is_adjective)
modifiers = _run(3, _is_modifier, compounds=True)
auxiliaries = _run(
    4, lambda word, tag: word in en.AUXILIARIES or word in en.NEGATIONS or _is_adverb(word, tag)
)


def determiner(stream: Stream, start: int, limit: int) -> Iterator[int]:
    """Any determiner or owner."""
    if stream.words[start] in en.DETERMINERS:
        yield start + 1
    yield from owner(stream, start, limit)


def owner(stream: Stream, start: int, limit: int) -> Iterator[int]:
    """A possessive: "her", "Sam's", "the new manager's"."""
    if stream.words[start] in en.POSSESSIVES:
        yield start + 1
    for at in range(start, min(start + _NOUN_PHRASE_LENGTH, limit)):
        word = stream.words[at]
        if stream.is_owner(at) and word not in en.BE:
            yield at + 1
        elif not (word in _LEADERS if word in en.FUNCTION_WORDS else stream.tags[at] in _NOMINAL):
            return


def noun_phrase(stream: Stream, start: int, limit: int) -> Iterator[int]:
    """An object: "him", "@sam", "the new manager", "some of my friends"."""
    words, tags = stream.words, stream.tags
    for at in range(start, min(start + _NOUN_PHRASE_LENGTH, limit)):
        word = words[at]
        if word in en.PRONOUNS or word[0] == "@":
            yield at + 1
        elif word in _LEADERS:
            if word == "all":
                yield at + 1
            elif at > start and words[at - 1] not in (*_PREDETERMINERS, "of", "and", *_LEADERS):
                return  # a second noun phrase starts
        elif tags[at] in _NOMINAL and word not in en.BE:
            yield at + 1
        elif not (at > start and (word in ("of", "and") or _is_modifier(word, tags[at]))):
            return


def passive(stream: Stream, start: int, limit: int) -> Iterator[int]:
    """What makes a participle passive: "were", "have finally been", "got"."""
    for end in auxiliaries(stream, start, limit):
        if not _PASSIVE_MARKS.isdisjoint(stream.words[start:end]):
            yield end
