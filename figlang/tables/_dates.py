"""Reading dates as people write them."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from figlang._messages import Notify, ignore, quoted
from figlang._messages import option as spelt
from figlang.errors import InputError
from figlang.tables._values import Cells

_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-]| ) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_ALL_SHORT = re.compile(r"(\d\d)([/.-])(\d\d)\2(\d\d)(?!\d)")
_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")  # days, as a spreadsheet counts them
_EPOCH = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")  # seconds, or thousandths of them
_PATTERNS = {"dmy": "%d %m %y", "mdy": "%m %d %y", "ymd": "%y %m %d"}


def read_dates(
    values: Iterable[Any],
    column: str,
    *,
    order: str | None = None,
    notify: Notify = ignore,
    option: str = "order",
) -> list[dt.date | None]:
    """Read a column of dates, with None for a blank or unreadable cell.

    A time of day is dropped, and the date is the one written, whatever the time zone.

    Parameters
    ----------
    values : iterable
        The whole column: one date such as ``31/01/2024`` settles the order of all.
    column : str
        Its name, for messages.
    order : {"dmy", "mdy", "ymd"}, optional
        Whether the day, the month or the year comes first, for a column that does not show it.
    notify : callable
        Is told of blank and unreadable cells.
    option : str
        What a message calls `order`.

    Returns
    -------
    list of date or None

    Examples
    --------
    >>> [str(day) for day in read_dates(["01/02/2024", "31/01/2024", "3 March 2024"], "created")]
    ['2024-02-01', '2024-01-31', '2024-03-03']
    """
    if order not in (None, *_PATTERNS):
        raise InputError(f"The date order cannot be {quoted(order)}. Use dmy, mdy or ymd.")
    cells = Cells(values, column)
    if not order and (text := _may_start_with_year(cells.distinct)):
        fix = " or ".join(
            spelt(option, choice) for choice in ("ymd", *sorted(_orders(text) or ["dmy"]))
        )
        raise InputError(f"{cells.where(text)} does not show where its year is. Pass {fix}.")
    order = order or cells.settle(_orders, "whether the day or the month comes first", option)

    def parse(text: str) -> dt.date | None:
        with suppress(ValueError, ArithmeticError):
            return _date(text, order or "mdy")
        return None

    return cells.read(parse, "date", notify)


def _may_start_with_year(texts: list[str]) -> str | None:
    """Give a date such as 24-02-08, unless the column shows that its years come last."""
    found = list(filter(None, map(_ALL_SHORT.match, texts)))
    if not found or not all(int(date[3]) <= 12 and 0 < int(date[4]) <= 31 for date in found):
        return None
    # Years vary less than days do. Where neither varies, only dashes suggest ISO's order.
    first, last = (len({date[part] for date in found}) for part in (1, 4))
    return found[0].string if first < last or (first == last and found[0][2] == "-") else None


def _orders(text: str) -> set[str]:
    found = _DAY_AND_MONTH.search(text)
    if not found or int(found[1]) == int(found[3]):
        return set()
    readings = {"dmy": (found[1], found[3]), "mdy": (found[3], found[1])}
    return {order for order, (d, m) in readings.items() if int(d) <= 31 and int(m) <= 12}


def _date(text: str, order: str) -> dt.date | None:
    if _SERIAL.fullmatch(text):
        return dt.date(1899, 12, 30) + dt.timedelta(days=int(text[:5]))
    if epoch := _EPOCH.fullmatch(text):
        return dt.date(1970, 1, 1) + dt.timedelta(seconds=int(epoch[1]))
    with suppress(ValueError):
        return dt.datetime.fromisoformat(text.upper()).date()
    if found := _DAY_AND_MONTH.search(text):
        # Not left to dateutil, which swaps day and month whenever the given order fails.
        pattern = _PATTERNS[order].replace("%y", "%Y" if len(found[4]) == 4 else "%y")
        return dt.datetime.strptime(" ".join(found.group(1, 3, 4)), pattern).date()
    from dateutil.parser import parse

    date = parse(text.upper(), default=dt.datetime(4, 1, 1), ignoretz=True).date()
    return date if date.year > 1000 else None  # "March" and "12" have no year
