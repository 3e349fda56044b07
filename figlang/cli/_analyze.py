"""``figlang analyze``."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from figlang import tables
from figlang._messages import counted
from figlang.analysis import Analysis, Analyzer
from figlang.cli import _input, _output
from figlang.cli._terminal import notify, progress
from figlang.distributed import AnalysisTask, Job, SpanTask, Totals
from figlang.errors import InputError

Batches = Iterable[tuple[pa.RecordBatch, list[Analysis]]]
Roles = dict[str, str | None]

_SPAN_COLUMNS = ["kind", "span", "score", "figurative", "sentence"]


def run(args: Namespace) -> None:
    _check_options(args)
    options = {name: vars(args)[name] for name in ("model", "metaphor_threshold", "idioms")}
    given = {name: value for name, value in options.items() if value is not None}
    analyzer = Analyzer(**given, all_words=args.all_words)
    with _input.open_texts(args.text) if args.text else _input.open_files(args) as table:
        _output.prepare(args, [*table.paths, *(args.idioms or ())])
        by = args.by and table.find_column(args.by, "--by")
        dates = args.date and table.find_column(args.date, "--date")
        ratings = args.rating and table.find_column(args.rating, "--rating")
        named = "text" if args.text else args.column
        column = table.text_column(named, exclude=[by, dates, ratings])
        task = SpanTask(analyzer) if args.spans else AnalysisTask(analyzer)
        job = Job(task, table, column, args.jobs, args.scheduler)
        roles = {"by": by or table.file_column, "dates": dates, "ratings": ratings}
        if _output.is_report(args):
            _write_report(job, roles, analyzer, args)
        elif args.totals:
            _total(job, roles["by"], args)
        elif not _output.on_screen(args):
            _output.write_job(job, args)
        elif args.spans:
            _show_spans(job)
        else:
            _show(job, roles, args)


def _check_options(args: Namespace) -> None:
    """Refuse an option that would otherwise be ignored."""
    if bool(args.paths) == bool(args.text):
        raise InputError(
            'Name files to read, or pass --text "...", but not both. figlang demo shows a sample.'
        )
    if args.text and args.unit:
        raise InputError("--unit divides files. Pipe the text to figlang analyze - instead.")
    if _output.is_report(args) and (args.spans or args.totals):
        raise InputError("--spans and --totals make tables. Leave them out, or use -o out.csv.")
    if args.spans or args.totals or not (_output.is_report(args) or _output.on_screen(args)):
        if args.date or args.rating:
            raise InputError("--date and --rating shape the report. Add -o report.html.")
        if args.by and not args.totals:
            raise InputError("--by compares groups. Add -o report.html, or --totals for a table.")


@contextmanager
def _analyses(job: Job, args: Namespace) -> Iterator[Batches]:
    """Give the results, and keep them until the output file, if there is one, is whole."""
    source = job.analyses_for(args.output) if args.output else nullcontext(job.analyses())
    with _output.continuing(args), source as batches:
        yield batches


@contextmanager
def _stream(
    job: Job, batches: Batches, totals: Totals | None = None
) -> Iterator[Iterator[Analysis]]:
    """Give the results one by one under a progress bar, adding them up on the way."""

    def results() -> Iterator[Analysis]:
        done = 0
        for batch, some in batches:
            if totals:
                totals.add(batch, some)
            advance(done := done + len(some))
            yield from some

    with progress("Working", job.table.num_rows) as advance:
        yield results()


def read_roles(table: tables.Table, roles: Roles) -> dict[str, Any]:
    """Read the columns that the report compares by, each with its name."""
    import pandas as pd

    named = {role: name for role, name in roles.items() if name}
    columns = zip(named.items(), table.read(*named.values()), strict=True)
    return {role: pd.Series(cells, name=name, dtype=object) for (role, name), cells in columns}


def _write_report(job: Job, roles: Roles, analyzer: Analyzer, args: Namespace) -> None:
    from figlang.report import analysis_report

    with _analyses(job, args) as batches, _stream(job, batches) as results:
        analysis_report(
            results,
            args.output,
            **read_roles(job.table, roles),
            # Only the file's own name, since the page is made to be passed on.
            title=Path(job.table.name).name,
            date_order=args.date_order,
            method=analyzer.method,
            notify=notify,
        )
    notify(f"Wrote a report on {counted(job.table.num_rows, 'text')} to {args.output}.")


def _total(job: Job, by: str | None, args: Namespace) -> None:
    def add_up(batches: Batches) -> Iterator[pa.RecordBatch]:
        """Work lazily, so that a wrong suffix is refused first."""
        totals = Totals(by, job.table.name)
        with _stream(job, batches, totals) as results:
            deque(results, maxlen=0)
        yield totals.to_arrow()

    with _analyses(job, args) as batches:
        if _output.on_screen(args):
            from figlang.cli import _view

            _view.show_totals(*add_up(batches))
        else:
            _output.write_rows(add_up(batches), args)


def _show(job: Job, roles: Roles, args: Namespace) -> None:
    """Show the first texts at once, and then what all of them add up to."""
    from figlang.cli import _view

    table, batches = job.table, job.analyses()
    first = next(batches)
    shown = first[1][: _view.ROWS_SHOWN]
    _view.show_readings(shown)
    _view.show_remainder(len(shown), table.num_rows)
    totals = Totals(roles["by"], table.name)
    findings = None
    with _stream(job, chain([first], batches), totals) as results:
        if args.date or args.rating or (table.num_rows > len(shown) and not table.is_text):
            from figlang.report import summarize

            columns = read_roles(table, roles)
            findings = summarize(results, **columns, date_order=args.date_order, notify=notify)
        deque(results, maxlen=0)
    if findings:
        _view.show_findings(findings.headlines)
    if table.num_rows and not args.text:
        _view.show("")
        _view.show_totals(totals.to_arrow())


def _show_spans(job: Job) -> None:
    from figlang.cli import _view

    texts, spans = job.preview(_view.ROWS_SHOWN)
    _view.show(_view.batch_table(spans.select(_SPAN_COLUMNS)[: _view.ROWS_SHOWN]))
    if len(texts) < job.table.num_rows or len(spans) > _view.ROWS_SHOWN:
        _view.show(_view.aside("These are only the first spans. -o FILE writes all."))
