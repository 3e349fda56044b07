"""``figlang analyze``."""

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import pyarrow as pa

from figlang._messages import counted
from figlang.analysis import Analysis, Analyzer
from figlang.cli import _input
from figlang.cli._input import Roles
from figlang.cli._output import Outputs
from figlang.cli._terminal import notify, progress
from figlang.distributed import AnalysisTask, Job, SpanTask, Totals
from figlang.errors import InputError


def run(args: Namespace) -> None:
    if bool(args.paths) == bool(args.text):
        raise InputError(
            'Name files to read, or pass --text "...", but not both. figlang demo shows a sample.'
        )
    options = {name: vars(args)[name] for name in ("model", "metaphor_threshold", "idioms")}
    given = {name: value for name, value in options.items() if value is not None}
    analyzer = Analyzer(**given, all_words=args.all_words, whole_text=args.whole_text)
    with _input.open_texts(args.text) if args.text else _input.open_files(args) as table:
        outputs = Outputs(args.output, [*table.paths, *(args.idioms or ())], verbatim=args.verbatim)
        _check_options(args, outputs)
        roles = Roles.find(table, args)
        column = table.text_column("text" if args.text else args.column, exclude=roles.columns)
        task = SpanTask(analyzer) if args.spans else AnalysisTask(analyzer)
        with outputs.keeping(Job(task, table, column, args.jobs, args.scheduler)) as job:
            for page in outputs.pages:
                _write_report(job, page, roles, analyzer)
            if args.totals:
                _total(job, roles, outputs)
            elif not outputs.on_screen:
                outputs.write_job(job)
            elif args.spans:
                _show_spans(job)
            else:
                _show(job, roles, totalled=not args.text)


def _check_options(args: Namespace, outputs: Outputs) -> None:
    """Refuse an option that would otherwise be ignored."""
    if args.text and args.unit:
        raise InputError("--unit divides files. Pipe the text to figlang analyze - instead.")
    if (args.spans and outputs.pages) or (args.totals and outputs.pages and not outputs.tables):
        raise InputError("--spans and --totals make tables. Leave them out, or use -o out.csv.")
    if not outputs.pages and (args.spans or args.totals or not outputs.on_screen):
        if args.date or args.rating:
            raise InputError("--date and --rating shape the report. Add -o report.html.")
        if args.by and not args.totals:
            raise InputError("--by compares groups. Add -o report.html, or --totals for a table.")


def _flatten(
    batches: Iterable[tuple[pa.RecordBatch, list[Analysis]]],
    advance: Callable[[int], object],
    totals: Totals | None = None,
) -> Iterator[Analysis]:
    """Give the results one by one, moving a progress bar and adding them up on the way."""
    done = 0
    for batch, results in batches:
        if totals:
            totals.add(batch, results)
        advance(done := done + len(results))
        yield from results


def _write_report(job: Job, page: str, roles: Roles, analyzer: Analyzer) -> None:
    from figlang.report import analysis_report

    table = job.table
    with progress("Working", table.num_rows) as advance:
        results = _flatten(job.analyses(), advance)
        # Only the file's own name, since the page is made to be passed on.
        title = Path(table.name).name
        analysis_report(results, page, title=title, method=analyzer.method, **roles.read(table))
    notify(f"Wrote a report on {counted(table.num_rows, 'text')} to {page}.")


def _total(job: Job, roles: Roles, outputs: Outputs) -> None:
    totals = Totals(roles.by, job.table.name)
    with progress("Working", job.table.num_rows) as advance:
        deque(_flatten(job.analyses(), advance, totals), maxlen=0)
    if outputs.on_screen:
        from figlang.cli import _view

        _view.show_totals(totals.to_arrow())
    outputs.write_rows(totals.to_arrow())


def _show(job: Job, roles: Roles, *, totalled: bool) -> None:
    """Show the first texts at once, and then what all of them add up to."""
    from figlang.cli import _view

    table, batches = job.table, job.analyses()
    first = next(batches)
    shown = first[1][: _view.ROWS_SHOWN]
    _view.show_readings(shown)
    _view.show_remainder(len(shown), table.num_rows)
    totals, findings = Totals(roles.by, table.name), None
    with progress("Working", table.num_rows) as advance:
        results = _flatten(chain([first], batches), advance, totals)
        if roles.dates or roles.ratings or (table.num_rows > len(shown) and not table.is_text):
            from figlang.findings import summarize

            findings = summarize(results, **roles.read(table))
        deque(results, maxlen=0)
    if findings:
        _view.show_findings(findings.headlines)
    if table.num_rows and totalled:
        _view.show("")
        _view.show_totals(totals.to_arrow())


def _show_spans(job: Job) -> None:
    from figlang.cli import _view

    texts, spans = job.preview(_view.ROWS_SHOWN)
    _view.show_spans(spans[: _view.ROWS_SHOWN])
    if len(texts) < job.table.num_rows or len(spans) > _view.ROWS_SHOWN:
        _view.show(_view.aside("These are only the first spans. -o FILE writes all."))
