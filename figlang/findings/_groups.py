"""The negative share by group and over time, and the moments at which it changed."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from figlang.findings._shares import Share, beyond_chance, surprise
from figlang.findings._totals import Names

if TYPE_CHECKING:
    import pandas as pd

ENOUGH = 10
"""The number of texts below which a share is too unsure to rank or to report on."""

_MOST_PERIODS = 40
_FOLLOWED = 12  # the largest groups, each of which is followed over time
_SMALLEST_SHIFT = 0.05  # in a large file, smaller ones are certain but of no interest

START_OF: dict[str, Callable[[dt.date], dt.date]] = {
    "day": lambda day: day,
    "week": lambda day: day - dt.timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: day.replace(month=day.month - (day.month - 1) % 3, day=1),
    "year": lambda day: day.replace(month=1, day=1),
}


class Period(NamedTuple):
    """A day, week, month, quarter or year in which there are texts."""

    start: dt.date
    unit: str
    negative: Share

    @property
    def label(self) -> str:
        """Its short name, such as ``Jul 2026``."""
        start = self.start
        names = {
            "month": f"{start:%b %Y}",
            "quarter": f"Q{(start.month + 2) // 3} {start.year}",
            "year": str(start.year),
        }
        return names.get(self.unit, f"{start.day} {start:%b %Y}")


class Group(NamedTuple):
    """The texts that share a value of ``by``."""

    name: str
    negative: Share
    sarcastic: Share
    words: int
    metaphors: int
    """All that were found, the worn-out ones too."""
    idioms: int
    """Figurative uses only."""
    periods: list[Period]
    """Filled for the twelve largest groups, if there are dates."""

    @property
    def is_small(self) -> bool:
        """Whether it has too few texts to rank."""
        return self.negative.whole < ENOUGH

    @property
    def metaphors_per_1000(self) -> float:
        """Metaphors per 1,000 words."""
        return 1000 * self.metaphors / max(self.words, 1)

    @property
    def idioms_per_1000(self) -> float:
        """Idioms per 1,000 words."""
        return 1000 * self.idioms / max(self.words, 1)


class Shift(NamedTuple):
    """A change in the negative share, too large for chance, from one period on."""

    group: str | None
    """None for all texts together."""
    since: Period
    before: Share
    after: Share
    phrase: str | None = None
    """A phrase whose spread among negative texts accounts for over half of a rise."""


def choose_unit(dates: Iterable[dt.date]) -> str:
    """The shortest unit whose periods are few enough to draw and full enough to mean something."""
    days = Counter(dates)
    sizes = {unit: len(set(map(start, days))) for unit, start in START_OF.items()}
    fitting = (u for u, size in sizes.items() if size <= min(days.total() / ENOUGH, _MOST_PERIODS))
    several = [unit for unit, size in sizes.items() if size > 1] or ["day"]
    unit = next(fitting, "year")
    return unit if unit in several else several[-1]


def find_periods(tally: "pd.DataFrame", unit: str) -> list[Period]:
    """The negative share of each period, from a frame with a row a text."""
    days = tally.groupby("date")["negative"].agg(["sum", "size"])
    periods = days.groupby(START_OF[unit]).sum()
    return [Period(start, unit, Share(*counts)) for start, *counts in periods.itertuples()]


def find_groups(
    counts: Mapping[Names, Counter[str]], tally: "pd.DataFrame", unit: str | None
) -> list[Group]:
    """Rank the groups of `Totals` by the bottom of their interval, with the small ones last."""
    grouped = tally.groupby("group", sort=False)
    sizes = grouped.size()
    periods = {
        name: find_periods(grouped.get_group(name), unit)
        for name in sizes[sizes >= ENOUGH].nlargest(_FOLLOWED).index
        if unit
    }
    groups = [
        Group(
            name,
            Share(count["negative"], count["texts"]),
            Share(count["sarcastic"], count["texts"]),
            count["words"],
            count["metaphors"],
            count["idioms"],
            periods.get(name, []),
        )
        for (name,), count in counts.items()
        if name is not None
    ]
    return sorted(groups, key=lambda group: (group.is_small, -group.negative.low))


def find_shifts(series: dict[str | None, list[Period]]) -> list[Shift]:
    """Each series' sharpest change, surest first, if it stands out among all the splits tried."""
    tried = []
    for group, periods in series.items():
        running = np.cumsum([period.negative for period in periods], axis=0).tolist()
        for since, counts in zip(periods[1:], running, strict=False):
            before, both = Share(*counts), Share(*running[-1])
            after = both.without(before)
            if min(before.whole, after.whole) >= ENOUGH:
                higher = max(before, after, key=lambda share: share.value)
                tried.append((surprise(higher, both), Shift(group, since, before, after)))
    sharpest: dict[str | None, Shift] = {}
    for strength, shift in sorted(tried, key=lambda pair: -pair[0]):
        if strength >= beyond_chance(2 * len(tried)):  # a rise or a fall
            sharpest.setdefault(shift.group, shift)
    return [s for s in sharpest.values() if abs(s.after.value - s.before.value) >= _SMALLEST_SHIFT]
