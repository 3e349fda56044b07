"""The way in to the findings, which imports their libraries only when it is called."""

from collections.abc import Callable, Iterable
from typing import Any

from figlang._messages import Notify, ignore
from figlang.analysis import Analysis
from figlang.findings._findings import Findings
from figlang.findings._rows import Column, Row, Source
from figlang.findings._themes import ThemeChoice


def summarize(
    results: Iterable[Analysis],
    *,
    by: Column = None,
    dates: Column = None,
    ratings: Column = None,
    classes: Column = None,
    themes: ThemeChoice = "auto",
    period: str | None = None,
    documents: bool | None = None,
    date_order: str | None = None,
    method: dict[str, Any] | None = None,
    notify: Notify = ignore,
    watch: Callable[[list[Row]], object] = len,
) -> Findings:
    """Find what a collection of texts says: what is going wrong, where, and since when.

    Parameters
    ----------
    results : iterable of Analysis
        From `figlang.analyze` or `Analyzer.stream`. They are read once, and not kept. Ask those
        for ``topics=True``, or the model reads the texts a second time to find their themes.
    by, dates, ratings : sequence or pandas Series, optional
        A group, a date and a rating for each text, in the same order, as people write them.
        A Series lends its name, and `by` may be a DataFrame of several columns. They are read
        whole before the first result.
    classes : sequence or pandas Series, optional
        What your own model predicts for each text, to follow by group and period.
    themes : "auto", mapping, ThemeModel or None, default="auto"
        Find themes; or use your own, as a mapping from each name to a few examples; or use a
        `figlang.themes.ThemeModel`, as it is if it is fitted; or do without.
    period : {"day", "week", "month", "quarter", "year"}, optional
        By default, the shortest that gives at most 40 periods, of ten texts on average.
    documents : bool, optional
        Whether the texts are prose, such as speeches or novels, whose figures matter more than
        their complaints. By default, whether they average over 600 words.
    date_order : {"dmy", "mdy"}, optional
        Whether the day or the month comes first, for dates that do not show it.
    method : dict, optional
        `Analyzer.method`, for results that do not carry it, as a stream does not.
    notify : callable, optional
        Is told of blank and unreadable cells. `Findings.notes` keeps the same messages.
    watch : callable, optional
        Is given each batch of rows as it goes by, as a list of `Row`.

    Returns
    -------
    Findings

    Examples
    --------
    >>> results = [Analysis("Late.", "negative", -2, 0, 0), Analysis("Good.", "positive", 3, 0, 0)]
    >>> findings = summarize(results, by=["Kettle", "Lamp"])
    >>> print(findings.negative)
    50% (9–91%)
    >>> [(group.name, group.negative.part) for group in findings.groups]
    [('Kettle', 1), ('Lamp', 0)]
    """
    from figlang.findings._gather import gather

    columns = {"by": by, "dates": dates, "ratings": ratings, "classes": classes}
    source = Source(results, columns, date_order, notify)
    method = method or getattr(results, "method", None)
    return gather(source, themes, period, documents, method, watch)
