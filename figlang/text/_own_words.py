"""Set aside what is in a text, but is not the writer's own words."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from figlang.text._clean import CleanText, Edit
from figlang.text._mail import find_quote_marks, find_quotes, find_signatures, may_be_mail
from figlang.text._markup import Tag, find_markup

Cleaning: TypeAlias = Literal["own_words", "whole_text", "minimal"]
"""How much of a text is set aside or repaired before it is read: see `TokenBatch`."""

_GONE = "(?:deleted|removed|redacted|omitted|hidden|withheld|unavailable)"
_PLACEHOLDER = re.compile(
    rf"""[\s\u200e]*(?:
      [\[(<] (?:\w+[ ]){{0,4}} {_GONE} (?:[ ]\w+){{0,4}} \.? [\])>]  # a notice of removal
    | (?:(?:this|the)[ ])? (?:message|comment|post|review|tweet|media|image|video|audio|sticker|gif)
      [ ] (?:(?:was|is|has[ ]been)[ ])? {_GONE} (?:[ ]by(?:[ ]\w+){{1,2}})? \.?
    | you[ ]deleted[ ]this[ ]message\.?
    | [\[(<] (?:blank|empty|null|none|no[ ](?:text|comment|answer|response|content)s?) [\])>]
    | \#?n/a\.? | not[ ]applicable\.? | does[ ]not[ ]apply\.?  # a form's empty field
    | \$?\{{+ [ ]?[a-z_][\w.]*[ ]? \}}+ | %[a-z_]+% | \[object[ ]Object\]  # an unfilled template
    | \#(?:value|ref|div/0|num|null|spill|calc|error)! | \#name\?  # a spreadsheet's error
    )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 60
_WORD = re.compile(r"[^\W_]|[\u2600-\u27bf\U0001f000-\U0001faff]")  # a letter, digit or emoji


class Ignored(NamedTuple):
    """A part of a text that was not scored: the original's ``[start:end]``."""

    start: int
    end: int
    kind: str
    """One of markup, quote and signature. A footer counts as a signature."""


def set_aside(text: str, whole_text: bool) -> tuple[list[Ignored], list[Edit]]:
    """The parts of a text to leave out, and the edits that do so.

    >>> set_aside("<b>Good.</b>\\n> Bad.", whole_text=False)[0][1:]
    [Ignored(start=8, end=12, kind='markup'), Ignored(start=13, end=19, kind='quote')]
    """
    has_markup = "<" in text or "[" in text or "&lt;" in text
    if not (has_markup or may_be_mail(text) or _is_placeholder(text)):
        return [], []
    tags = list(find_markup(text)) if has_markup else []
    shown = _blanked(text, tags)
    if _is_placeholder(text) or (tags and _is_placeholder(shown.strip())):
        return [Ignored(0, len(text), "markup")], [(0, len(text), "")]
    quotes = [*_tagged_quotes(tags), *_trimmed(shown, find_quotes(shown))]
    signatures = list(_trimmed(shown, find_signatures(shown)))
    if not (tags or quotes or signatures):
        return [], []

    parts = [(*span, "quote", "\n\n") for span in quotes]
    parts += [(*span, "signature", "\n\n") for span in signatures]
    markup = [(tag.start, tag.end, "markup", tag.reads_as) for tag in tags]
    ignored, edits = _merge(text, parts + markup)
    if parts and (whole_text or not _WORD.search(CleanText(text, edits).text)):
        marks = _trimmed(shown, find_quote_marks(shown))
        return _merge(text, markup + [(*mark, "markup", "") for mark in marks])
    return ignored, edits


def _is_placeholder(text: str) -> bool:
    return len(text) <= _LONGEST_PLACEHOLDER and bool(_PLACEHOLDER.fullmatch(text))


def _blanked(text: str, tags: list[Tag]) -> str:
    """The text's lines as a browser shows them, at the same offsets."""
    parts, copied = [], 0
    for start, end, reads_as, _ in tags:
        # One break for a block, since each line of an HTML mail is often a block.
        parts += [text[copied:start], reads_as[:1].ljust(end - start)]
        copied = end
    return "".join([*parts, text[copied:]])


def _trimmed(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for start, end in spans:
        part = text[start:end]
        yield end - len(part.lstrip()), start + len(part.rstrip())


def _tagged_quotes(tags: list[Tag]) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for tag in tags:
        if tag.quote_depth > 0:
            opened.append(tag.start)
        elif tag.quote_depth < 0 and opened:
            yield opened.pop(), tag.end


def _merge(text: str, parts: list[tuple[int, int, str, str]]) -> tuple[list[Ignored], list[Edit]]:
    """Put parts in order, with none inside another, and neighbours of one kind joined."""
    ignored: list[Ignored] = []
    edits: list[Edit] = []
    for start, end, kind, reads_as in sorted(parts, key=lambda part: (part[0], -part[1])):
        start = max(start, edits[-1][1] if edits else 0)
        if start >= end:
            continue
        edits.append((start, end, reads_as[: end - start]))
        if ignored and ignored[-1].kind == kind and not text[ignored[-1].end : start].strip():
            start = ignored.pop().start
        ignored.append(Ignored(start, end, kind))
    return ignored, edits
