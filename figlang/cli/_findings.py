"""From a job's results to findings, for a page, a workbook or the screen."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

import figlang
from figlang import tables
from figlang._messages import counted, inert
from figlang.analysis import Analysis, Analyzer
from figlang.cli._terminal import notify, progress
from figlang.distributed import Job
from figlang.encoder import load_encoder
from figlang.errors import InputError
from figlang.findings import Findings, Totals, summarize


def has_topics(model: str | None = None) -> bool:
    """Tell whether an encoder gives the vectors that themes are found in."""
    return "topic" in load_encoder(model).outputs


class Question:
    """What the arguments ask of the findings: their columns, periods and themes."""

    def __init__(self, table: tables.Table, args: Namespace) -> None:
        by = dict.fromkeys(table.find_column(name, "by") for name in args.by)
        self.by = list(filter(None, by or [table.file_column]))
        self._dates = args.date and table.find_column(args.date, "date")
        self._ratings = args.rating and table.find_column(args.rating, "rating")
        if (args.period or args.date_order) and not args.date:
            raise InputError("--period and --date-order are about dates. Add --date NAME.")
        self.columns = list(filter(None, [*self.by, self._dates, self._ratings]))
        self._table = table
        self._options = {"date_order": args.date_order, "period": args.period}
        self._options |= {"themes": _read_themes(args.themes), "documents": table.is_prose or None}

    def answer(
        self, results: Iterable[Analysis], analyzer: Analyzer, page: str | None = None, **more: Any
    ) -> Findings:
        """Go through the results once, and write a report of them if there is a page to write."""
        options = {**self._read_columns(), **self._options, "method": analyzer.method, **more}
        if page is None:
            return summarize(results, **options, notify=notify)
        from figlang.report import analysis_report

        title = Path(self._table.name).name  # no folder, since a page is made to be passed on
        findings = analysis_report(results, page, title=title, **options, notify=notify)
        notify(f"Wrote a report on {counted(self._table.num_rows, 'text')} to {page}.")
        return findings

    def _read_columns(self) -> dict[str, Any]:
        import pandas as pd

        table = self._table
        cells = zip(self.columns, table.read(*self.columns), strict=True)
        frame = pd.DataFrame(dict(cells), dtype=object)
        if table.file_column in self.by:
            frame[table.file_column] = frame[table.file_column].map(_short_names(table.paths))
        named = {"by": self.by, "dates": self._dates, "ratings": self._ratings}
        return {role: frame[names] for role, names in named.items() if names}


@contextmanager
def stream(
    job: Job,
    batches: Iterable[tuple[pa.RecordBatch, list[Analysis]]] | None = None,
    totals: Totals | None = None,
) -> Iterator[Iterator[Analysis]]:
    """Give a job's results one by one under a progress bar, adding them up on the way."""

    def results() -> Iterator[Analysis]:
        done = 0
        for batch, some in batches or job.analyses():
            if totals:
                totals.add(batch, some)
            advance(done := done + len(some))
            yield from some

    with progress("Working", job.table.num_rows) as advance:
        yield results()


def _short_names(files: list[Path]) -> dict[str, str]:
    """Name files without the folders that they share, which tell of the user's machine."""
    paths = {inert(path): Path(os.path.abspath(path)) for path in files}  # noqa: PTH100
    shared = os.path.commonpath([path.parent for path in paths.values()])
    return {name: str(path.relative_to(shared)) for name, path in paths.items()}


def _read_themes(choice: str | None) -> Any:
    """Read ``--themes``: a saved model, or a table of themes and their examples."""
    if choice in (None, "auto"):
        return "auto"
    if Path(choice).suffix.lower() == ".figlang":
        if not hasattr(model := figlang.load(choice), "themes_"):
            raise InputError(f"{choice} holds no themes. Save some with analyze -o themes.figlang.")
        return model
    with tables.open_table(choice) as table:
        names = {name.casefold().removesuffix("s"): name for name in table.schema.names}
        if not {"theme", "example"} <= names.keys():
            raise InputError(f'{choice} needs the columns "theme" and "example". Name them so.')
        labels, examples = table.read(names["theme"], names["example"])
    themes: dict[str, list[str]] = {}
    theme = None
    for label, example in zip(tables.read_labels(labels, "theme"), examples, strict=True):
        theme = theme if label is None else str(label)  # people write a name once, above its rest
        if theme and example:
            themes.setdefault(theme, []).append(str(example))
    return themes
