"""The two reports. Their template library loads only when one is written."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from figlang.analysis import Analysis
from figlang.findings import Findings, summarize
from figlang.report._table import TableSample
from figlang.tables import PathLike, check_output

if TYPE_CHECKING:
    from figlang.evaluation import Evaluation


def analysis_report(
    results: Iterable[Analysis],
    path: PathLike,
    *,
    title: str = "What the texts say",
    **options: Any,
) -> Findings:
    """Write the findings, and a table of the texts to search, as one HTML page that works offline.

    Parameters
    ----------
    results : iterable of Analysis
        From `figlang.analyze` or `Analyzer.stream`. They are read once, in bounded memory.
    path : path
        The page. It appears whole or not at all.
    title : str
    **options
        As for `summarize`: ``by``, ``dates``, ``ratings``, ``themes``, ``period`` and the rest.

    Returns
    -------
    Findings
        What the page says.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "report.html")
    >>> analysis_report([Analysis("Late.", "negative", -2, 0, 0)], path, by=["North"]).negative
    Share(part=1, whole=1)
    """
    from figlang.report._page import write_page

    check_output(path)
    table = TableSample()
    findings = summarize(results, watch=table.add, **options)
    write_page("analysis.html", path, title=title, findings=findings, table=table)
    return findings


def evaluation_report(
    evaluations: "Evaluation | Mapping[str, Evaluation]",
    path: PathLike,
    *,
    title: str = "How well the model does",
) -> None:
    """Write scores with intervals, each class's results and all the mistakes as one HTML page.

    Parameters
    ----------
    evaluations : Evaluation, or a mapping from models' names to theirs
        From `figlang.evaluation`. Several, on the same texts, are ranked, and the best is detailed.
    path : path
        The page. It appears whole or not at all.
    title : str

    Examples
    --------
    >>> import pathlib, tempfile
    >>> from figlang.evaluation import Evaluation
    >>> path = pathlib.Path(tempfile.mkdtemp(), "evaluation.html")
    >>> evaluation_report(Evaluation(list("aabb"), list("abbb")), path)
    >>> "The weakest class is “a”" in path.read_text("utf-8")
    True
    """
    from figlang.report._evaluation import describe
    from figlang.report._page import write_page

    check_output(path)
    write_page("evaluation.html", path, title=title, **describe(evaluations))
