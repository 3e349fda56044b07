"""The two reports. Their template and chart libraries load only when one is written."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from figlang._messages import Notify, ignore
from figlang.analysis import Analysis
from figlang.findings._findings import Findings
from figlang.findings._rows import Column, Source
from figlang.report._table import TableSample
from figlang.tables import PathLike, check_output

if TYPE_CHECKING:
    from figlang.evaluation import Evaluation


def analysis_report(
    results: Iterable[Analysis],
    path: PathLike,
    *,
    by: Column = None,
    dates: Column = None,
    ratings: Column = None,
    title: str = "What the texts say",
    date_order: str | None = None,
    method: dict[str, Any] | None = None,
    notify: Notify = ignore,
) -> Findings:
    """Write the findings, and a table of the texts to search, as one HTML page that works offline.

    Parameters
    ----------
    results : iterable of Analysis
        From `figlang.analyze` or `Analyzer.stream`. They are read once, in bounded memory.
    path : path
        The page. It appears whole or not at all.
    title : str
    by, dates, ratings, date_order, method, notify
        As for `summarize`.

    Returns
    -------
    Findings
        What the page says.
    """
    from figlang.findings._gather import gather
    from figlang.report._page import write_page

    check_output(path)
    source = Source(results, by, dates, ratings, date_order, method, notify)
    table = TableSample()
    findings = gather(source, table.watch(source.batches()))
    write_page("analysis.html", path, title=title, findings=findings, table=table)
    return findings


def evaluation_report(
    evaluations: "Evaluation | Mapping[str, Evaluation]",
    path: PathLike,
    *,
    title: str = "How well the model does",
) -> None:
    """Write scores with intervals, ROC curves, confusion and the worst mistakes as one HTML page.

    Parameters
    ----------
    evaluations : Evaluation, or a mapping from models' names to theirs
        From `figlang.evaluation`. Several, on the same texts, are ranked, and the best is detailed.
    path : path
        The page. It appears whole or not at all.
    title : str
    """
    from figlang.report._evaluation import describe
    from figlang.report._page import write_page

    check_output(path)
    write_page("evaluation.html", path, title=title, **describe(evaluations))
