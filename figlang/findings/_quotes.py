"""The texts and expressions worth quoting, picked as the rows go by."""

import datetime as dt
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from figlang.analysis import Mark, Metaphor, Sentence, marks
from figlang.findings._rows import Row
from figlang.findings._shares import Share
from figlang.text import lemma

Span = tuple[int, int, Mark]

_QUOTE_LENGTH = 280
_EXAMPLES = 30
_CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV")
# Metaphors by a linguist's test, but no reader notices them, and they lead every raw count.
_WORN_OUT = frozenset(
    """
    about after ahead along around away back be before big bring call come do down end far feel
    find form forward full get give go great hard have here high hold in keep large last leave let
    little long look lot low make much off on out over part place point put run say see set show
    side small stuff take tell then there thing through turn up use view way whole work
    """.split()  # noqa: SIM905
)


class Quote(NamedTuple):
    """A text, or a stretch of a long one with ``…`` where it is cut."""

    text: str
    marks: list[Span]
    """What to highlight in ``text``, as `figlang.text.segments` takes it."""
    row: int
    """The text's position among the results, from 0."""
    sentiment: str | None = None
    group: str | None = None
    date: dt.date | None = None
    rating: float | None = None


class Examples(NamedTuple):
    """How many texts are of some kind, and the clearest of them, each wording once."""

    share: Share
    quotes: list[Quote]


class Expression(NamedTuple):
    """An idiom, or the dictionary form of a word used as a metaphor."""

    text: str
    uses: int
    quote: Quote
    meaning: str | None = None
    worn_out: bool = False


def excerpt(text: str, spans: Iterable[Span], focus: int = 0) -> tuple[str, list[Span]]:
    """Cut a text down to the stretch around an offset, and move its spans with it."""
    start = max(min(focus - _QUOTE_LENGTH // 4, len(text) - _QUOTE_LENGTH), 0)
    end = start + _QUOTE_LENGTH
    if start:
        start = max(start, text.find(" ", start, focus) + 1)
    if end < len(text) and (space := text.rfind(" ", end - 30, end)) > focus:
        end = space
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    moved = [
        (max(first, start) + shift, min(last, end) + shift, mark)
        for first, last, mark in spans
        if first < end and last > start
    ]
    return before + text[start:end] + after, moved


def quote_of(row: Row, text: str, spans: Iterable[Span], focus: int = 0) -> Quote:
    """Quote some of a row's text, with where it comes from."""
    shown, moved = excerpt(text, spans, focus)
    return Quote(shown, moved, row.position, row.result.sentiment, row.group, row.date, row.rating)


def is_worn_out(metaphor: Metaphor) -> bool:
    """Whether a metaphor is a function word, or a word as faded as "have" or "thing"."""
    return metaphor.pos not in _CONTENT_TAGS or lemma(metaphor.text, metaphor.pos) in _WORN_OUT


def highlights(row: Row) -> list[Span]:
    """A row's marks, with worn-out metaphors as a kind of their own."""
    worn = {metaphor.start for metaphor in row.result.metaphors if is_worn_out(metaphor)}
    return [
        (start, end, Mark("worn", mark.note) if mark.kind == "metaphor" and start in worn else mark)
        for start, end, mark in marks(row.result)
    ]


class Clearest:
    """Counts the rows of some kind, and keeps those that score highest."""

    def __init__(self, belongs: Callable[[Row], bool], score: Callable[[Row], float]) -> None:
        self._belongs, self._score = belongs, score
        self._count = 0
        self._best: list[tuple[float, Quote]] = []

    def add(self, rows: Iterable[Row]) -> None:
        members = sorted(filter(self._belongs, rows), key=self._score, reverse=True)
        self._count += len(members)
        kept = {quote.text: (score, quote) for score, quote in self._best}
        for row in members:
            if len(kept) >= len(self._best) + _EXAMPLES:
                break
            strongest = max(row.result.sentences, key=_strength, default=None)
            focus = strongest.start if strongest else 0
            quote = quote_of(row, row.result.text, highlights(row), focus)
            kept.setdefault(quote.text, (self._score(row), quote))
        self._best = sorted(kept.values(), key=lambda pair: -pair[0])[:_EXAMPLES]

    def among(self, texts: int) -> Examples:
        return Examples(Share(self._count, texts), [quote for _, quote in self._best])


def _strength(sentence: Sentence) -> float:
    return max(sentence.sarcasm, abs(sentence.polarity) / 10)


class Commonest:
    """Counts expressions, and keeps the surest use of each."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._surest: dict[str, tuple[float, Expression]] = {}

    def add_idioms(self, row: Row) -> None:
        for use in row.result.idioms:
            if use.figurative and self._count(use.idiom, use.score):
                quote = _in_sentence(row, use.start, use.end, "idiom")
                self._surest[use.idiom] = use.score, Expression(use.idiom, 0, quote, use.meaning)

    def add_metaphors(self, row: Row) -> None:
        for use in row.result.metaphors:
            if self._count(word := lemma(use.text, use.pos), use.score):
                quote = _in_sentence(row, use.start, use.end, "metaphor")
                self._surest[word] = use.score, Expression(word, 0, quote, None, is_worn_out(use))

    def ranked(self) -> list[Expression]:
        """Commonest first, and among equals the surest."""
        order = sorted(self._uses, key=lambda key: (-self._uses[key], -self._surest[key][0]))
        return [self._surest[key][1]._replace(uses=self._uses[key]) for key in order]

    def _count(self, key: str, score: float) -> bool:
        """Count a use, and say whether it is the surest yet."""
        self._uses[key] += 1
        return key not in self._surest or score > self._surest[key][0]


def _in_sentence(row: Row, start: int, end: int, kind: str) -> Quote:
    sentences = row.result.sentences
    index = bisect_right(sentences, start, key=lambda sentence: sentence.start)
    offset, text = (sentences[index - 1].start, sentences[index - 1].text) if index else (0, None)
    span = (start - offset, end - offset, Mark(kind, ""))
    return quote_of(row, text or row.result.text, [span], start - offset)
