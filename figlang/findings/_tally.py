"""A few numbers a row, from which any set of texts is followed by group and by period."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from figlang._arrays import BoolArray, IntArray, factorize
from figlang.findings._changes import Shift, Spike, find_shift, find_spikes
from figlang.findings._groups import ENOUGH, GroupKey, standing_out
from figlang.findings._periods import START_OF, Period
from figlang.findings._rows import Source
from figlang.findings._shares import Share

_COMPARED = 24  # the largest groups of each column


class Course(NamedTuple):
    """Where and when the texts of some kind occur. Each share is of all the texts there.

    Attributes
    ----------
    share : Share
    by_group : dict of (column, group) to Share
        For each column's 24 largest groups.
    by_period : list of Share
        One for each of `Findings.periods`.
    groups : list of (column, group)
        Those in which it is commoner than elsewhere, by a margin that matters.
    shift : Shift or None
    spikes : list of Spike
    """

    share: Share
    by_group: dict[GroupKey, Share]
    by_period: list[Share]
    groups: list[GroupKey]
    shift: Shift | None
    spikes: list[Spike]


class Tally:
    """Which rows were read, which are negative or sarcastic, and each one's groups and period."""

    def __init__(
        self,
        source: Source,
        unit: str | None,
        read: BoolArray,
        negative: BoolArray,
        sarcastic: BoolArray,
    ) -> None:
        self.read, self.negative, self.sarcastic = read, negative, sarcastic
        self._columns = {column: factorize(names) for column, names in source.groups.items()}
        self._sizes = {
            column: np.bincount(codes[read], minlength=len(names))
            for column, (names, codes) in self._columns.items()
        }
        days, codes = factorize(source.dates or [None] * len(read))
        dated = [day for index in np.unique(codes[read]) if (day := days[index])]
        self.date_range = (min(dated), max(dated)) if dated else None
        start_of = {day: START_OF[unit](day) for day in dated} if unit else {}
        self._starts, self._unit = sorted(set(start_of.values())), unit or ""
        numbers = {start: number for number, start in enumerate(self._starts, 1)}
        # Periods are numbered from 1, and 0 holds the rows without a date.
        number_of: dict[object, int] = {day: numbers[start] for day, start in start_of.items()}
        self._period = np.array([number_of.get(day, 0) for day in days], np.intp)[codes]
        self.periods = self.periods_of(read)

    def largest(self, most: int) -> dict[GroupKey, int]:
        """Each column's largest groups that are large enough to rank, with their codes."""
        return {
            (column, self._columns[column][0][code]): code
            for column, sizes in self._sizes.items()
            for code in np.argsort(-sizes, kind="stable")[:most].tolist()
            if sizes[code] >= ENOUGH
        }

    def members(self, group: GroupKey) -> BoolArray:
        """Which rows were read, and are in a group."""
        names, codes = self._columns[group[0]]
        return self.read & (codes == names.index(group[1]))

    def since(self, period: Period) -> tuple[BoolArray, BoolArray]:
        """Which dated rows come before a period, and which do not."""
        number = self._starts.index(period.start) + 1
        return (self._period > 0) & (self._period < number), self._period >= number

    def periods_of(self, rows: BoolArray) -> list[Period]:
        """The periods in which there are some of these rows, with their negative share."""
        counts = zip(self._by_period(rows & self.negative), self._by_period(rows), strict=True)
        return [
            Period(start, self._unit, Share(part, whole))
            for start, (part, whole) in zip(self._starts, counts, strict=True)
            if whole
        ]

    def follow(self, rows: IntArray, series: int) -> Course:
        """The course of some rows that were read, as one of so many that are followed."""
        share = Share(len(rows), int(self.read.sum()))
        counts = {
            column: np.bincount(codes[rows], minlength=len(names))
            for column, (names, codes) in self._columns.items()
        }
        by_group = {
            (column, name): Share(int(counts[column][code]), int(self._sizes[column][code]))
            for (column, name), code in self.largest(_COMPARED).items()
        }
        wholes = (period.negative.whole for period in self.periods)
        by_period = list(map(Share, self._by_period(rows), wholes))
        return Course(
            share,
            by_group,
            by_period,
            standing_out(by_group, share, series),
            find_shift(self.periods, by_period, series),
            find_spikes(self.periods, by_period, series),
        )

    def _by_period(self, rows: BoolArray | IntArray) -> Iterable[int]:
        return np.bincount(self._period[rows], minlength=len(self._starts) + 1)[1:].tolist()
