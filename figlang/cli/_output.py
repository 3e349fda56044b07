"""Where results go: a file, a folder, a pipe or the screen."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from figlang._messages import counted
from figlang.cli._terminal import notify, progress
from figlang.distributed import Job
from figlang.errors import InputError
from figlang.tables import check_output, write_table

_FILE_IN_FOLDER = "figlang.parquet"


def is_report(args: Namespace) -> bool:
    """Tell whether ``-o`` names a page."""
    return args.output is not None and Path(args.output).suffix.lower() in (".html", ".htm")


def on_screen(args: Namespace) -> bool:
    """Tell whether a person will read the results in a terminal."""
    return args.output is None and sys.stdout.isatty()


def prepare(args: Namespace, inputs: Iterable[str | Path | None]) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input."""
    if args.output == "-":
        args.output = None
    if args.output is None:
        return
    if args.output.endswith(("/", os.sep)):
        try:
            Path(args.output).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make the folder {args.output}: {error.strerror}. Name another."
            ) from error
        args.output += _FILE_IN_FOLDER
    check_output(args.output, filter(None, inputs))


def write_job(job: Job, args: Namespace) -> None:
    """Run a job into the output file, or else as JSON Lines into standard output."""
    with continuing(args), progress("Working", job.table.num_rows) as advance:
        rows = job.write(args.output or sys.stdout.buffer, verbatim=args.verbatim, progress=advance)
    _announce(rows, args)


@contextmanager
def continuing(args: Namespace) -> Iterator[None]:
    """On Ctrl-C, say that the work is kept, as it is beside an output file."""
    try:
        yield
    except KeyboardInterrupt as interruption:
        if args.output:
            interruption.add_note("Run the same command to continue.")
        raise


def write_rows(batches: Iterable[pa.RecordBatch], args: Namespace) -> None:
    """Write a small table where `write_job` would."""
    _announce(write_table(batches, args.output or sys.stdout.buffer, verbatim=args.verbatim), args)


def _announce(rows: int, args: Namespace) -> None:
    if args.output:
        notify(f"Wrote {counted(rows, 'row')} to {args.output}.")
