"""Shares of texts, and how far chance could move them."""

from collections.abc import Iterable
from functools import reduce
from math import asin, log, sqrt
from typing import NamedTuple

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations
_FALSE_ALARMS = 0.05
NOTABLE = 0.15
"""The least Cohen's h that matters: from 50% to 57.5%, from 20% to 26%, or from 1% to 3%."""


class Share(NamedTuple):
    """A part of a whole, with its 95% Wilson interval.

    Parameters
    ----------
    part, whole : int

    Examples
    --------
    >>> print(Share(3, 3), Share(300, 400), Share(1, 5000))
    100% (44–100%) 75% (71–79%) <0.1% (<0.1–0.1%)
    """

    part: int
    whole: int

    @property
    def value(self) -> float:
        """The share, from 0 to 1. It is 0 if the whole is empty."""
        return self.part / max(self.whole, 1)

    @property
    def low(self) -> float:
        """The bottom of the interval."""
        return self._bound(-1) if self.part else 0.0

    @property
    def high(self) -> float:
        """The top of the interval."""
        return self._bound(1) if self.part < self.whole else 1.0

    @property
    def interval(self) -> str:
        """The interval in words, as ``71–79%``."""
        return f"{percent(self.low)[:-1]}–{percent(self.high)}"

    def without(self, other: "Share") -> "Share":
        """The share in what is left when a subset is taken away."""
        return Share(self.part - other.part, self.whole - other.whole)

    def plus(self, other: "Share") -> "Share":
        """The share in two sets together."""
        return Share(self.part + other.part, self.whole + other.whole)

    def above(self, other: "Share") -> float:
        """How much higher it is, as Cohen's h, which weighs a point more where shares are small."""
        return 2 * (asin(sqrt(self.value)) - asin(sqrt(other.value)))

    def __str__(self) -> str:
        return f"{percent(self.value)} ({self.interval})"

    def _bound(self, side: int) -> float:
        spread = _Z * sqrt(self.part * (1 - self.value) + _Z**2 / 4)
        return (self.part + _Z**2 / 2 + side * spread) / (self.whole + _Z**2)


def percent(share: float) -> str:
    """Write a share so that only none is 0% and only all is 100%.

    Parameters
    ----------
    share : float

    Returns
    -------
    str

    Examples
    --------
    >>> percent(0.25), percent(0.9999)
    ('25%', '>99.9%')
    """
    margin = min(share, 1 - share)
    if 0 < margin < 0.001:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < margin < 0.01 else f"{share:.0%}"


def surprise(some: Share, everything: Share) -> float:
    """How unlikely chance is to make a subset's share this high: -log p, by Fisher's exact test."""
    from scipy.stats import hypergeom

    return -float(hypergeom.logsf(some.part - 1, everything.whole, everything.part, some.whole))


def beyond_chance(tried: int) -> float:
    """The surprise that the greatest of so many reaches by chance only once in 20 (Bonferroni)."""
    return log(max(tried, 1) / _FALSE_ALARMS)


def stands_out(higher: Share, lower: Share, tried: int, size: float = NOTABLE) -> bool:
    """Whether one share is above another by enough to matter, and by more than chance."""
    return higher.above(lower) >= size and surprise(higher, higher.plus(lower)) >= beyond_chance(
        tried
    )


def pooled(shares: Iterable[Share]) -> Share:
    """The share in all these sets together."""
    return reduce(Share.plus, shares, Share(0, 0))
