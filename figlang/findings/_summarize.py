"""The way in to the findings, which imports their libraries only when it is called."""

from collections.abc import Iterable
from typing import Any

from figlang._messages import Notify, ignore
from figlang.analysis import Analysis
from figlang.findings._findings import Findings
from figlang.findings._rows import Column, Source


def summarize(
    results: Iterable[Analysis],
    *,
    by: Column = None,
    dates: Column = None,
    ratings: Column = None,
    date_order: str | None = None,
    method: dict[str, Any] | None = None,
    notify: Notify = ignore,
) -> Findings:
    """Find what a collection of texts says: what is going wrong, where, and since when.

    Parameters
    ----------
    results : iterable of Analysis
        From `figlang.analyze` or `Analyzer.stream`. They are read once, and not kept.
    by, dates, ratings : sequence or pandas Series, optional
        A group, a date and a rating for each text, in the same order, as people write them.
        A Series lends its name. They are read whole before the first result.
    date_order : {"dmy", "mdy"}, optional
        Whether the day or the month comes first, for dates that do not show it.
    method : dict, optional
        `Analyzer.method`, for results that do not carry it, as a stream does not.
    notify : callable, optional
        Is told of blank and unreadable cells. `Findings.notes` keeps the same messages.

    Returns
    -------
    Findings
    """
    from figlang.findings._gather import gather

    source = Source(results, by, dates, ratings, date_order, method, notify)
    return gather(source, source.batches())
