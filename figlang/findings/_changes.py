"""Lasting changes and spikes in a share, or in the number of texts, from period to period."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from statistics import median
from typing import NamedTuple

from figlang.findings._periods import Period
from figlang.findings._shares import NOTABLE, Share, beyond_chance, pooled, stands_out

_FEWEST_A_SIDE = 50  # texts before a change, and after it
_FEWEST_RISEN = 10  # texts that make up a rise or a spike
_NEW = 0.1  # of the later share, for what came before to be next to nothing
_NEIGHBOURS = 4  # periods on each side that say what is usual
_FEWEST_NEIGHBOURS = 3
_SPIKE = 2 * NOTABLE
_VOLUME_SPIKE = 2  # times the usual number


class Shift(NamedTuple):
    """A change in a share, from one period on, that lasts and is too large for chance."""

    group: str | None
    """None for all texts together."""
    since: Period
    before: Share
    after: Share
    theme: str | None = None
    """A theme whose complaints make up over half of a rise in the negative share."""
    column: str | None = None
    """The column of ``by`` that names the group."""

    @property
    def is_rise(self) -> bool:
        """Whether the share went up."""
        return self.after.value > self.before.value

    @property
    def is_new(self) -> bool:
        """Whether there was next to none before."""
        return self.before.value < _NEW * self.after.value


class Spike(NamedTuple):
    """A period with far more texts of some kind than the periods around it lead one to expect."""

    period: Period
    texts: int
    expected: float


def find_shift(periods: Sequence[Period], shares: Sequence[Share], series: int) -> Shift | None:
    """The sharpest change in one of so many series, if it stands out among all splits tried."""
    running = list(accumulate(shares, Share.plus))
    splits = [
        (abs(after.above(before)) * sqrt(before.whole * after.whole), index, before, after)
        for index, before in enumerate(running[:-1], 1)
        if min(before.whole, (after := running[-1].without(before)).whole) >= _FEWEST_A_SIDE
    ]
    if not splits:
        return None
    _, index, before, after = max(splits)
    shift = Shift(None, periods[index], before, after)
    sides = [shares[:index], shares[index:]]
    lower, higher = sides if shift.is_rise else sides[::-1]
    tried = 2 * len(splits) * series  # a rise or a fall
    if pooled(higher).part < _FEWEST_RISEN or not stands_out(pooled(higher), pooled(lower), tried):
        return None
    # It must outlive its peak, or it is a spike, and still hold in the latest periods.
    peak = max(higher, key=lambda share: share.part - share.whole * pooled(lower).value)
    rest = pooled(higher).without(peak)
    outlives = len(shares) <= _FEWEST_NEIGHBOURS or rest.above(pooled(lower)) >= NOTABLE
    latest = pooled(shares[-max((len(shares) - index) // 3, 1) :])
    holds = abs(latest.above(after)) < abs(latest.above(before))
    return shift if outlives and holds else None


def find_spikes(periods: Sequence[Period], shares: Sequence[Share], series: int) -> list[Spike]:
    """The periods whose share is far above that on each side of them, the largest excess first."""
    spikes = []
    for index, share in enumerate(shares):
        sides = _around(shares, index)
        if share.part < _FEWEST_RISEN or sum(map(len, sides)) < _FEWEST_NEIGHBOURS:
            continue
        usual = pooled(map(pooled, sides))
        if all(share.above(pooled(side)) >= _SPIKE for side in sides if side) and stands_out(
            share, usual, len(shares) * series, _SPIKE
        ):
            spikes.append(Spike(periods[index], share.part, usual.value * share.whole))
    return sorted(spikes, key=lambda spike: spike.expected - spike.texts)


def find_volume_spikes(periods: Sequence[Period]) -> list[Spike]:
    """The periods with twice the texts of those on each side, and more than chance would give."""
    counts, spikes = [period.negative.whole for period in periods], []
    for index, count in enumerate(counts):
        # At either end a spike cannot be told from growth, or from where the export was cut.
        before, after = _around(counts, index)
        if min(len(before), len(after)) < 1 or len(before) + len(after) < _FEWEST_NEIGHBOURS:
            continue
        usual = max(median(before), median(after))
        # The square root of a Poisson count is near normal, with a variance of a quarter.
        unlikely = 2 * (sqrt(count) - sqrt(usual)) ** 2 >= beyond_chance(len(counts))
        if count >= max(_VOLUME_SPIKE * usual, 3 * _FEWEST_RISEN) and unlikely:
            spikes.append(Spike(periods[index], count, usual))
    return sorted(spikes, key=lambda spike: spike.expected - spike.texts)


def _around(values: Sequence, index: int) -> tuple[Sequence, Sequence]:
    return values[max(index - _NEIGHBOURS, 0) : index], values[index + 1 : index + 1 + _NEIGHBOURS]
