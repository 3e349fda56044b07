"""``figlang predict``."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from figlang.analysis import Analyzer
from figlang.cli import _input
from figlang.cli._findings import Question, has_topics, stream
from figlang.cli._output import PAGES, Outputs
from figlang.cli._terminal import ROWS_SHOWN, progress
from figlang.distributed import AnalysisTask, Job, PredictionTask
from figlang.errors import InputError


def run(args: Namespace) -> None:
    model = _input.load_model(args.model)
    with _input.open_files(args) as table:
        inputs = [*table.paths, args.model]
        outputs = Outputs(args.output, inputs, verbatim=args.verbatim, kinds=PAGES)
        if outputs.pages and not hasattr(model, "classes_"):
            raise InputError(
                f"{args.model} gives scores, and a report needs classes. Use -o out.csv."
            )
        if not outputs.pages and (args.by or args.date or args.rating or args.themes):
            raise InputError(
                "--by, --date, --rating and --themes shape the report. Add -o report.html."
            )
        question = Question(table, args)
        column = table.text_column(args.column, exclude=question.columns)
        job = Job(PredictionTask(model), table, column, args.jobs, args.scheduler)
        if outputs.on_screen:
            return _show(job)
        with outputs.keeping(job) as kept:
            outputs.write_job(kept)
            if outputs.pages:
                classes, analyzer = _classes(kept), Analyzer(topics=has_topics())
                with outputs.keeping(replace(job, task=AnalysisTask(analyzer))) as reading:
                    for page in outputs.pages:
                        with stream(reading) as results:
                            question.answer(results, analyzer, page, classes=classes)
    return None


def _classes(job: Job) -> Any:
    import pandas as pd

    with progress("Predicting", job.table.num_rows) as advance:
        labels = [
            label for *_, new in job.results(advance) for label in new["prediction"].to_pylist()
        ]
    return pd.Series(labels, name="prediction", dtype=object)


def _show(job: Job) -> None:
    from figlang.cli import _view

    texts, new = job.preview(ROWS_SHOWN)
    columns = {"prediction": new["prediction"].to_pylist()}
    if new.num_columns > 1:
        columns["probability"] = [
            row[f"probability_{row['prediction']}"] for row in new.to_pylist()
        ]
    _view.show(_view.table([*columns, "text"], zip(*columns.values(), texts, strict=True)))
    _view.show_remainder(len(texts), job.table.num_rows)
