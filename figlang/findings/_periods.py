"""Days, weeks, months, quarters and years."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from figlang._messages import option
from figlang.errors import InputError
from figlang.findings._shares import Share

START_OF: dict[str, Callable[[dt.date], dt.date]] = {
    "day": lambda day: day,
    "week": lambda day: day - dt.timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: day.replace(month=day.month - (day.month - 1) % 3, day=1),
    "year": lambda day: day.replace(month=1, day=1),
}
PERIODS = tuple(START_OF)
"""The lengths of period to choose from."""

_MOST_DAYS = dict(zip(PERIODS, (1, 7, 31, 92, 366), strict=True))
_TEXTS_A_PERIOD = 10  # on average, where the length is not chosen
_PERIODS_DRAWN = 40  # likewise
_MOST_PERIODS = 2000


class Period(NamedTuple):
    """A day, week, month, quarter or year in which there are texts."""

    start: dt.date
    unit: str
    negative: Share
    """Its ``whole`` is the period's number of texts."""

    @property
    def end(self) -> dt.date:
        """Its last day."""
        later = self.start.toordinal() + _MOST_DAYS[self.unit]
        if later > dt.date.max.toordinal():
            return dt.date.max
        return START_OF[self.unit](dt.date.fromordinal(later)) - dt.timedelta(days=1)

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

    @property
    def name(self) -> str:
        """Its name in a sentence, such as ``the week of 6 Jul 2026``."""
        return f"the week of {self.label}" if self.unit == "week" else self.label

    @property
    def filters(self) -> dict[str, str]:
        """What picks out its texts, in the form of `Headline.counts`."""
        return {"from": str(self.start), "to": str(self.end)}


def choose_unit(dates: Iterable[dt.date | None], chosen: str | None) -> str | None:
    """The unit asked for, or the shortest whose periods are few and full enough to draw."""
    days = Counter(filter(None, dates))
    sizes = {unit: len(set(map(start, days))) for unit, start in START_OF.items()}
    if chosen is not None and chosen not in PERIODS:
        raise InputError(f"{option('period', chosen)} is not one of {', '.join(PERIODS)}.")
    if chosen and sizes[chosen] > _MOST_PERIODS:
        raise InputError(
            f"{option('period', chosen)} gives {sizes[chosen]:,} periods, and the limit is "
            f"{_MOST_PERIODS:,}. Choose a longer one."
        )
    if chosen or not days:
        return chosen if days else None
    most = min(days.total() / _TEXTS_A_PERIOD, _PERIODS_DRAWN)
    several = [unit for unit, size in sizes.items() if size > 1] or ["day"]
    unit = next((unit for unit, size in sizes.items() if size <= most), "year")
    unit = unit if unit in several else several[-1]
    # Dates that give only the month are all on its first day, and make months, not days.
    return next(longer for longer in several[::-1] if sizes[longer] == sizes[unit])
