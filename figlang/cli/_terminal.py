"""Standard error: notices and progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from figlang._messages import inert

ROWS_SHOWN = 20


def notify(message: str) -> None:
    """Tell the user something, outside the results."""
    print(inert(message), file=sys.stderr)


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
