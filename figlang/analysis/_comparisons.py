"""Find comparisons and their vehicles by rule. Whether one is figurative is for the model."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from figlang.text import TAGS, TokenBatch
from figlang.text.english import POSSESSIVES, word_set

_MARKERS = ("like", "as", "than")
_LONGEST_VEHICLE = 8  # tokens
_ARTICLES = word_set("a an the some any")
_FRAMING = word_set("\" ' * -")
# Before "like", these make it a verb: "I like", "would really like", "don't like".
_BEFORE_A_VERB = word_set(
    """i you we they who to would wouldn't do don't does doesn't did didn't will won't may might
    i'd you'd we'd they'd he'd she'd"""
)
# "As well as" and "rather than" compare nothing.
_NOT_QUALITIES = word_set("well far soon such much many often rather other so just same least")
_DEGREES = word_set("more less")
_FINITE = word_set("is are was were has have had will would can could does did isn't wasn't")
_SEEMING = ("look", "seem", "feel", "felt", "sound", "it's", "is", "was")
_PARTICIPLE_ENDINGS = ("ed", "ing", "en", "rn", "wn", "made")


class Comparison(NamedTuple):
    """Tokens of a batch: "ran like the north wind" has the vehicle "north wind", head "wind"."""

    tokens: range
    vehicle: range
    head: int


def find_comparisons(batch: TokenBatch) -> Iterator[Comparison]:
    """Each "like", "as" or "than" that leads to a noun phrase, in order."""
    is_marker = batch.spread([word in _MARKERS for word in batch.words], bool)
    is_hyphen = batch.spread([word == "-" for word in batch.words], bool) & ~batch.spaced
    markers = np.flatnonzero(is_marker & ~np.append(False, is_hyphen)[:-1])  # not "rock-like"
    sentences = batch.sentence_ids[markers]
    firsts = np.maximum(batch.sentence_bounds[sentences], markers - 4).tolist()
    stops = np.minimum(batch.sentence_bounds[sentences + 1], markers + 2 * _LONGEST_VEHICLE)
    taken = 0
    for marker, first, stop in zip(markers.tolist(), firsts, stops.tolist(), strict=True):
        words = [batch.words[form] for form in batch.ids[first:stop].tolist()]
        tags = [TAGS[tag] for tag in batch.tags[first:stop].tolist()]
        at = marker - first
        start = _opening(words, tags, at)
        if marker < taken or start is None or not (phrase := _noun_phrase(words, tags, at + 1)):
            continue
        head = end = phrase[-1]
        following = words[head + 1 : head + 2]
        leads_clause = words[at] == "as" or (at and words[at - 1].startswith(_SEEMING))
        if leads_clause and _FINITE.intersection(following):
            continue  # "it looks like the fuse has gone", "as long as the fuse is whole"
        if following == ["of"] and (whole := _noun_phrase(words, tags, head + 2)):
            end = whole[-1]
        start, taken = max(first + start, taken), first + end + 1
        yield Comparison(range(start, taken), range(first + phrase[0], taken), first + head)


def _opening(words: list[str], tags: list[str], at: int) -> int | None:
    """Where the comparison with its marker at ``at`` starts, or None if there is none."""
    before, tag = (words[at - 1], tags[at - 1]) if at else ("", "")
    earlier = words[at - 2] if at > 1 else ""
    if words[at] == "like":
        if before in _BEFORE_A_VERB - {"you"} or (tag == "ADV" and earlier in _BEFORE_A_VERB):
            return None
        if before in _ARTICLES or (before == "you" and tags[at] == "VERB"):  # "a like sum"
            return None
        return at - (tag in ("VERB", "ADJ") and "'" not in before and before not in _FINITE)
    if before in _NOT_QUALITIES or not before.isalpha():
        return None
    if words[at] == "than":
        if earlier in _DEGREES:
            return at - 2
        return at - 1 if before.endswith("er") or before == "worse" else None
    if earlier in ("as", "so"):
        return at - 2
    if words[max(at - 4, 0) : at - 1 : 2] == ["as", "and"]:  # "as cold and hard as"
        return at - 4
    return at - 1 if tag == "ADJ" else None


def _noun_phrase(words: list[str], tags: list[str], start: int) -> range:
    """From a noun phrase's first word after its article up to its last noun; empty if none."""
    while start < len(words) and words[start] in _ARTICLES | _FRAMING:
        start += 1
    head = start - 1
    for at in range(start, min(start + _LONGEST_VEHICLE, len(words))):
        word, tag = words[at], tags[at]
        joined = "-" in words[at - 1 : at + 2] and word not in _ARTICLES
        open_ended = (
            head < start or words[head].endswith("'s") or _is_participle(words[head], tags[head])
        )
        if tag == "NOUN" or (at == start and tag == "VERB" and words[at - 1] in ("a", "an")):
            head = at
        elif not joined and not (open_ended and _modifies(word, tag, tags[at - 1])):
            break
    # The tagger takes the last word of "as good as gold." or "like drowning." for no noun.
    if head < start < len(words) and tags[start + 1 : start + 2] in ([], ["."]):
        head += tags[start] == "ADJ" or words[start].endswith("ing")
    return range(start, head + 1)


def _is_participle(word: str, tag: str) -> bool:
    return tag == "VERB" and word.endswith(_PARTICIPLE_ENDINGS)


def _modifies(word: str, tag: str, previous_tag: str) -> bool:
    if word in (",", "and", "but"):
        return previous_tag == "ADJ"
    if word in ("out", "up", "down", "off"):  # "a worn out shoe"
        return previous_tag in ("VERB", "ADJ")
    return (
        _is_participle(word, tag) or tag in ("ADJ", "ADV", "NUM") or word in POSSESSIVES | _FRAMING
    )
