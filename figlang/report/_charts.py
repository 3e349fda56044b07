"""Where things go in the charts, in percent, so that the browser can draw them at any size."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from figlang.findings import Period, Share

_STRAY = 0.01  # of the texts: so few, so far from the rest, would squeeze them out of sight
_TOPS = (0.01, 0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1)


class Column(NamedTuple):
    """A period's stretch of the time axis."""

    number: int
    """The period's index in the findings."""
    period: Period
    x: float
    width: float

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)


class Timeline:
    """A time axis on which every day is equally wide, so that gaps show to scale."""

    def __init__(self, periods: Sequence[Period]) -> None:
        first, last = _without_strays(periods)
        self.left_out = [*periods[:first], *periods[last + 1 :]]
        origin = periods[first].start
        day = 100 / ((periods[last].end - origin).days + 1)
        self.columns = [
            Column(
                number,
                period,
                round((period.start - origin).days * day, 2),
                round(((period.end - period.start).days + 1) * day, 3),
            )
            for number, period in enumerate(periods[first : last + 1], first)
        ]

    def labelled(self, most: int) -> list[Column]:
        """The first and last columns, and others that lie evenly between them."""
        chosen = [self.columns[0]]
        step = 100 / (most - 1)
        for column in self.columns[1:-1]:
            if (
                column.middle - chosen[-1].middle >= 0.95 * step
                and column.middle <= 100 - 0.8 * step
            ):
                chosen.append(column)
        return chosen + self.columns[1:][-1:]

    def of(self, periods: Sequence[Period]) -> list[tuple[Column, Share]]:
        """A group's negative share in each column where it has texts."""
        shares = {period.start: period.negative for period in periods}
        return [(c, shares[c.period.start]) for c in self.columns if c.period.start in shares]

    def along(self, shares: Sequence[Share]) -> list[tuple[Column, Share]]:
        """Each column's share, given one for each period."""
        return [(column, shares[column.number]) for column in self.columns]


def joined(points: Sequence[tuple[Column, Share]]) -> list[tuple[tuple[Column, Share], ...]]:
    """The pairs of points with no gap between them."""
    return [(a, b) for a, b in pairwise(points) if (b[0].period.start - a[0].period.end).days == 1]


def round_top(shares: Iterable[Share]) -> float:
    """A round share for the top of an axis, with room for the intervals that are not vast."""
    highest = max(min(share.high, 1.5 * share.value) for share in shares)
    return next(top for top in _TOPS if top >= highest)


def _without_strays(periods: Sequence[Period]) -> tuple[int, int]:
    """The first and last period to draw. A date such as 1970 is often a blank in disguise."""
    texts = [period.negative.whole for period in periods]
    first, last, few = 0, len(periods) - 1, _STRAY * sum(texts)
    while first < last:
        gaps = range(first + 1, last + 1)
        after = max(gaps, key=lambda index: periods[index].start - periods[index - 1].end)
        gap = periods[after].start - periods[after - 1].end
        if 2 * gap < periods[last].end - periods[first].start:
            break
        if sum(texts[:after]) <= few:
            first = after
        elif sum(texts[after:]) <= few:
            last = after - 1
        else:
            break
    return first, last
