"""The wording that errors and notices share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Notify = Callable[[str], object]


def ignore(message: str) -> None:
    """Drop a notice."""


def inert(text: object) -> str:
    """Spell out control characters, so that a file cannot drive the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def quoted(value: object) -> str:
    """Show a user's value, shortened and on one line."""
    text = str(value)
    return f'"{inert(text[:60])}{"..." if len(text) > 60 else ""}"'


def listed(values: Iterable[object], most: int = 20) -> str:
    """Show the first of many values."""
    items = [quoted(value) for value in values]
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def counted(count: int, noun: str) -> str:
    """Put a number before its noun: "1 row", "2,000 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@dataclass
class Tally:
    """How many rows share an oddity, and where the first is."""

    count: int = 0
    first: int = 0

    def add(self, line: int) -> None:
        self.count += 1
        self.first = self.first or line
