"""Standard error: notices and progress. Also the guard on all that a terminal is shown."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SPACES = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")
# Control characters, overrides of the writing direction, and halves of characters.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: object) -> str:
    r"""Put text on one line, and spell out whatever a terminal would obey. Emoji stay whole.

    >>> print(inert("red\x1b[31m\nalert"))
    red\x1b[31m alert
    """
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], _SPACES.sub(" ", str(text)))


def notify(message: str) -> None:
    """Tell the user something, outside the results."""
    print(inert(message), file=sys.stderr)


def counted(count: int, noun: str) -> str:
    """Put a number before its noun: "1 row", "2,000 rows"."""
    return f"{count:,} {noun}" + "s" * (count != 1)


@contextmanager
def progress(action: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    """Show a bar if standard error is a terminal, and yield a function that takes the rows done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = [bars.TextColumn(action), bars.BarColumn(), bars.TimeElapsedColumn()]
    if total is not None:
        counts = bars.TextColumn("{task.completed:,} of {task.total:,} rows")
        columns[2:] = [counts, bars.TimeRemainingColumn(compact=True)]
    console = Console(stderr=True)
    with bars.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4
    ) as bar:
        task = bar.add_task(action, total=total)
        yield lambda done: bar.update(task, completed=done)
