"""The texts that share a value of ``by``."""

from collections.abc import Mapping
from typing import NamedTuple

from figlang.findings._periods import Period
from figlang.findings._rows import BLANK
from figlang.findings._shares import Share, stands_out

ENOUGH = 10
"""The number of texts below which a share is too unsure to rank."""
ENOUGH_WORDS = 1000
"""The number of words below which a rate is too unsure to rank."""

_FEWEST_NAMED = 30  # texts of a group, for a headline to name it
_FEWEST_COUNTED = 5  # of those, that are of the kind compared

GroupKey = tuple[str, str]  # a column of ``by``, and a value in it


class Group(NamedTuple):
    """The texts that share a value in one column of ``by``."""

    name: str
    negative: Share
    sarcastic: Share
    words: int
    metaphors: int
    """Metaphorical words, the worn-out ones too."""
    idioms: int
    """Figurative uses only."""
    periods: list[Period]
    """Filled for each column's twelve largest groups, if there are dates."""
    column: str

    @property
    def is_small(self) -> bool:
        """Whether it has too few texts to rank by a share."""
        return self.negative.whole < ENOUGH

    @property
    def is_short(self) -> bool:
        """Whether it has too few words to rank by a rate."""
        return self.words < ENOUGH_WORDS

    @property
    def metaphors_per_1000(self) -> float:
        """Metaphorical words per 1,000 words."""
        return 1000 * self.metaphors / max(self.words, 1)

    @property
    def idioms_per_1000(self) -> float:
        """Idioms per 1,000 words."""
        return 1000 * self.idioms / max(self.words, 1)


def standing_out(
    shares: Mapping[GroupKey, Share], overall: Share, series: int = 1
) -> list[GroupKey]:
    """The three groups, at most, whose share is most surely above that of all other texts."""
    tried = {
        key: share
        for key, share in shares.items()
        if key[1] != BLANK and min(share.whole, overall.whole - share.whole) >= _FEWEST_NAMED
    }
    return [
        key
        for key in sorted(tried, key=lambda key: -tried[key].low)[:3]
        if tried[key].part >= _FEWEST_COUNTED
        and stands_out(tried[key], overall.without(tried[key]), len(tried) * series)
    ]
