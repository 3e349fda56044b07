"""``figlang predict``."""

from argparse import Namespace

from figlang.cli import _input
from figlang.cli._output import Outputs
from figlang.distributed import Job, PredictionTask


def run(args: Namespace) -> None:
    task = PredictionTask(_input.load_model(args.model))
    with _input.open_files(args) as table:
        outputs = Outputs(args.output, [*table.paths, args.model], verbatim=args.verbatim)
        job = Job(task, table, table.text_column(args.column), args.jobs, args.scheduler)
        _show(job) if outputs.on_screen else outputs.write_job(job)


def _show(job: Job) -> None:
    from figlang.cli import _view

    texts, new = job.preview(_view.ROWS_SHOWN)
    columns = {"prediction": new["prediction"].to_pylist()}
    if new.num_columns > 1:
        columns["probability"] = [
            row[f"probability_{row['prediction']}"] for row in new.to_pylist()
        ]
    _view.show(_view.table([*columns, "text"], zip(*columns.values(), texts, strict=True)))
    _view.show_remainder(len(texts), job.table.num_rows)
