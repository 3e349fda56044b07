"""``figlang analyze``."""

from argparse import Namespace
from collections import deque
from itertools import chain
from typing import Any

import figlang
from figlang.analysis import Analyzer
from figlang.cli import _input
from figlang.cli._findings import Question, has_topics, stream
from figlang.cli._output import PAGES, Outputs
from figlang.cli._terminal import ROWS_SHOWN, notify
from figlang.distributed import AnalysisTask, Job, SpanTask
from figlang.errors import InputError
from figlang.findings import Totals


def run(args: Namespace) -> None:
    if bool(args.paths) == bool(args.text):
        raise InputError(
            'Name files to read, or pass --text "...", but not both. figlang demo shows a sample.'
        )
    with _input.open_texts(args.text) if args.text else _input.open_files(args) as table:
        inputs = [*table.paths, *(args.idioms or ()), *filter(None, [args.themes, args.tagger])]
        outputs = Outputs(args.output, inputs, verbatim=args.verbatim, kinds=[*PAGES, ".figlang"])
        rows_are_texts = not (args.spans or args.totals)
        summarized = rows_are_texts and outputs.has_workbook
        findings = bool(outputs.pages or outputs.models or args.themes or summarized)
        _check_options(args, outputs, findings or (outputs.on_screen and rows_are_texts))
        if outputs.on_screen and rows_are_texts:
            many = table.num_rows > ROWS_SHOWN and not table.is_text
            findings = bool(findings or many or args.date or args.rating)
        question, analyzer = Question(table, args), _analyzer(args, topics=findings)
        column = table.text_column("text" if args.text else args.column, exclude=question.columns)
        task = SpanTask(analyzer) if args.spans else AnalysisTask(analyzer)
        job = Job(task, table, column, args.jobs, args.scheduler)
        if outputs.on_screen and args.spans:
            _show_spans(job)
        elif outputs.on_screen and rows_are_texts:
            _show(job, question, analyzer, findings=findings, totalled=not args.text)
        else:
            with outputs.keeping(job, twice=findings) as job:
                more = _find(job, question, analyzer, outputs, args) if findings else {}
                _total(job, question.by, outputs) if args.totals else outputs.write_job(job, **more)


def _check_options(args: Namespace, outputs: Outputs, has_findings: bool) -> None:
    """Refuse an option that would otherwise be ignored."""
    if args.text and args.unit:
        raise InputError("--unit divides files. Pipe the text to figlang analyze - instead.")
    if (args.spans or args.totals) and has_findings:
        raise InputError(
            "--spans and --totals make tables, with no report or themes. Use -o out.csv."
        )
    if not (outputs.pages or outputs.on_screen or outputs.has_workbook) or not has_findings:
        if args.date or args.rating:
            raise InputError("--date and --rating shape the report. Add -o report.html.")
        if args.by and not args.totals:
            raise InputError("--by compares groups. Add -o report.html, or --totals for a table.")


def _analyzer(args: Namespace, *, topics: bool) -> Analyzer:
    names = ("model", "metaphor_threshold", "idioms", "all_words", "whole_text")
    options = {name: vars(args)[name] for name in names if vars(args)[name] is not None}
    tagger = args.tagger and figlang.load(args.tagger)
    return Analyzer(**options, metaphor_tagger=tagger, topics=topics and has_topics(args.model))


def _find(
    job: Job, question: Question, analyzer: Analyzer, outputs: Outputs, args: Namespace
) -> dict[str, Any]:
    """Write the pages and the themes' model, and return what the findings add to a table."""
    from figlang.findings import summary_tables

    pages: list[str | None] = [*outputs.pages] or [None]
    for page in pages:
        with stream(job) as results:
            findings = question.answer(results, analyzer, page)
    for name in outputs.models:
        if findings.theme_model is None:
            raise InputError(f"Found no themes to save. Leave out -o {name}.")
        figlang.save(findings.theme_model, name)
        notify(f"Saved the themes as {name}. Sort other files by them with --themes {name}")
    if args.themes and findings.theme_model is None:
        notify("Found no themes, so the column theme is empty.")
    columns = {"theme": findings.row_themes} if args.themes else None
    return {"columns": columns, "summary": summary_tables(findings)}


def _total(job: Job, by: list[str], outputs: Outputs) -> None:
    totals = Totals(by, job.table.name)
    with stream(job, totals=totals) as results:
        deque(results, maxlen=0)
    if outputs.on_screen:
        from figlang.cli import _view

        _view.show_totals(totals.to_arrow())
    outputs.write_rows(totals.to_arrow())


def _show(
    job: Job, question: Question, analyzer: Analyzer, *, findings: bool, totalled: bool
) -> None:
    """Show the first texts at once, and then what all of them add up to."""
    from figlang.cli import _view

    table, batches = job.table, job.analyses()
    first = next(batches)
    shown = first[1][:ROWS_SHOWN]
    _view.show_readings(shown)
    _view.show_remainder(len(shown), table.num_rows)
    totals = Totals(question.by, table.name)
    with stream(job, chain([first], batches), totals) as results:
        found = question.answer(results, analyzer) if findings else None
        deque(results, maxlen=0)
    if found:
        _view.show_findings(found)
    if table.num_rows and totalled:
        _view.show("")
        _view.show_totals(totals.to_arrow())


def _show_spans(job: Job) -> None:
    from figlang.cli import _view

    texts, spans = job.preview(ROWS_SHOWN)
    _view.show_spans(spans[:ROWS_SHOWN])
    if len(texts) < job.table.num_rows or len(spans) > ROWS_SHOWN:
        _view.show(_view.aside("These are only the first spans. -o FILE writes all."))
