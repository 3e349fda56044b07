"""``figlang features``."""

from argparse import Namespace
from typing import Any

from figlang import features
from figlang.cli import _input
from figlang.cli._output import Outputs
from figlang.distributed import FeatureTask, Job
from figlang.errors import InputError

_TEXTS_SHOWN = 5


def run(args: Namespace) -> None:
    families = [
        _family(name, args.lexicons) for name in dict.fromkeys(args.family or ["figurative"])
    ]
    if args.lexicons not in ("builtin", *(getattr(family, "lexicons", "") for family in families)):
        raise InputError(f"No family chosen reads {args.lexicons}. Leave out --lexicons.")
    with _input.open_files(args) as table:
        outputs = Outputs(args.output, [*table.paths, args.lexicons], verbatim=args.verbatim)
        column = table.text_column(args.column)
        job = Job(FeatureTask(*families), table, column, args.jobs, args.scheduler)
        _show(job) if outputs.on_screen else outputs.write_job(job)


def _family(name: str, lexicons: str) -> Any:
    family = getattr(features, f"{name.capitalize()}Features")()
    # A file in --lexicons rates words, so it is no list of idioms.
    if "lexicons" in family.get_params() and (name != "idiom" or lexicons == "published"):
        family.set_params(lexicons=lexicons)
    return family.fit([])


def _show(job: Job) -> None:
    """Features run down the screen, since there are too many to run across it."""
    from figlang.cli import _view

    texts, new = job.preview(_TEXTS_SHOWN)
    names = [f"text {number}" for number, _ in enumerate(texts, 1)]
    rows = (
        [name, *cells.to_pylist()]
        for name, cells in zip(new.schema.names, new.columns, strict=True)
    )
    _view.show(
        _view.table(["feature", *names], rows),
        "",
        _view.table(["", "text"], enumerate(texts, 1)),
    )
    _view.show_remainder(len(texts), job.table.num_rows)
