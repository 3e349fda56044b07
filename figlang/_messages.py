"""The wording that errors and notices share."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar

Notify = Callable[[str], object]

_SPACES = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")
# Control characters, overrides of the writing direction, and halves of characters.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def ignore(message: str) -> None:
    """Drop a notice."""


def inert(text: object) -> str:
    r"""Put text on one line, and spell out whatever a terminal would obey. Emoji stay whole.

    >>> print(inert("red\x1b[31m\nalert"))
    red\x1b[31m alert
    """
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], _SPACES.sub(" ", str(text)))


def quoted(value: object) -> str:
    """Show a user's value, shortened and on one line."""
    text = str(value)
    return f'"{inert(text[:60])}{"..." if len(text) > 60 else ""}"'


def listed(values: Iterable[object], most: int = 20) -> str:
    """Show the first of many values."""
    items = [quoted(value) for value in values]
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def _as_keyword(name: str, value: object) -> str:
    return f"{name}={'' if value is None else value}"


OPTION_STYLE = ContextVar("OPTION_STYLE", default=_as_keyword)
"""How `option` writes a parameter and its value. The command line sets its own."""


def option(name: str, value: object = None) -> str:
    """Name a parameter, and perhaps a value, as the caller would write them.

    >>> print(option("sheet", "March"), option("header", False), option("unit"))
    sheet="March" header=False unit=
    """
    return OPTION_STYLE.get()(name, quoted(value) if isinstance(value, str) else value)


def counted(count: int, noun: str) -> str:
    """Put a number before its noun: "1 row", "2,000 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
