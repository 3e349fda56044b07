"""The texts worth quoting, picked as the rows go by."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import NamedTuple

from figlang.analysis import Mark, Sentence, marks
from figlang.findings._rows import Row
from figlang.findings._shares import Share

Span = tuple[int, int, Mark]

_QUOTE_LENGTH = 280
_EXAMPLES = 30


class Quote(NamedTuple):
    """A text, or a stretch of a long one with ``…`` where it is cut."""

    text: str
    marks: list[Span]
    """What to highlight in ``text``, as `figlang.text.segments` takes it."""
    row: int
    """The text's position among the results, from 0."""
    sentiment: str | None = None
    group: str | None = None
    """Its value in each column of ``by``."""
    date: dt.date | None = None
    rating: float | None = None


class Examples(NamedTuple):
    """How many texts are of some kind, and the clearest of them, each wording once."""

    share: Share
    quotes: list[Quote]


def excerpt(text: str, spans: Iterable[Span], focus: int = 0) -> tuple[str, list[Span]]:
    """Cut a text down to the stretch around an offset, and move its spans with it.

    Parameters
    ----------
    text : str
    spans : iterable of (start, end, Mark)
    focus : int, default=0

    Returns
    -------
    text : str
        Of at most 280 characters, and ``…`` where it is cut.
    spans : list of (start, end, Mark)

    Examples
    --------
    >>> excerpt("word " * 100, [])[0][-10:]
    'word word…'
    """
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


def make_quote(
    excerpted: tuple[str, list[Span]],
    row: int,
    sentiment: str | None,
    beside: tuple[tuple[str, ...], dt.date | None, float | None],
) -> Quote:
    """An excerpt, with where it comes from."""
    groups, date, rating = beside
    return Quote(*excerpted, row, sentiment, ", ".join(groups) or None, date, rating)


def quote_of(row: Row, text: str, spans: Iterable[Span], focus: int = 0) -> Quote:
    """Quote some of a row's text."""
    beside = row.groups, row.date, row.rating
    return make_quote(excerpt(text, spans, focus), row.position, row.result.sentiment, beside)


class Clearest:
    """Counts the rows of some kind, and keeps those that score highest."""

    def __init__(
        self,
        belongs: Callable[[Row], bool],
        score: Callable[[Row], float],
        focus: Callable[[Sentence], float] = lambda s: max(s.sarcasm, abs(s.polarity) / 10),
    ) -> None:
        self._belongs, self._score, self._focus = belongs, score, focus
        self._count = 0
        self._best: list[tuple[float, Quote]] = []

    def add(self, rows: Iterable[Row]) -> None:
        members = sorted(filter(self._belongs, rows), key=self._score, reverse=True)
        self._count += len(members)
        kept = {quote.text: (score, quote) for score, quote in self._best}
        for row in members:
            if len(kept) >= len(self._best) + _EXAMPLES:
                break
            strongest = max(row.result.sentences, key=self._focus, default=None)
            worn = {(use.start, "metaphor") for use in row.uses if use.kind == "worn"}
            spans = [span for span in marks(row.result) if (span[0], span[2].kind) not in worn]
            quote = quote_of(row, row.result.text, spans, strongest.start if strongest else 0)
            kept.setdefault(quote.text, (self._score(row), quote))
        self._best = sorted(kept.values(), key=lambda pair: -pair[0])[:_EXAMPLES]

    def among(self, texts: int) -> Examples:
        return Examples(Share(self._count, texts), [quote for _, quote in self._best])
