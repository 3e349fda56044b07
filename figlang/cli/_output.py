"""Where results go: files, a folder, a pipe or the screen."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import pyarrow as pa

from figlang._messages import counted
from figlang.cli._terminal import notify, progress
from figlang.distributed import Job
from figlang.errors import InputError
from figlang.tables import check_output, output_format, write_table

PAGES = (".html", ".htm")
_FILE_IN_FOLDER = "figlang.parquet"


def is_page(name: str) -> bool:
    """Tell whether ``-o`` names a report."""
    return Path(name).suffix.lower() in PAGES


class Outputs:
    """What ``-o`` names. One that cannot be written, or is an input, is refused before any work."""

    def __init__(
        self,
        names: Iterable[str] = (),
        inputs: Iterable[str | Path] = (),
        *,
        verbatim: bool = False,
        kinds: Collection[str] = (),
    ) -> None:
        """`kinds` are the suffixes that the command writes, besides those of tables."""
        names, inputs = list(dict.fromkeys(map(_in_folder, names))) or ["-"], list(inputs)
        self._files, self._verbatim = [name for name in names if name != "-"], verbatim
        self.on_screen = not self._files and sys.stdout.isatty()
        others = [name for name in names if Path(name).suffix.lower() in kinds]
        self.pages = list(filter(is_page, others))
        self.models = [name for name in others if not is_page(name)]
        self.tables = [] if self.on_screen else [name for name in names if name not in others]
        for name in self._files:
            check_output(name, inputs)
        self.has_workbook = "xlsx" in [output_format(name) for name in self.tables if name != "-"]

    @contextmanager
    def keeping(self, job: Job, *, twice: bool = False) -> Iterator[Job]:
        """Keep a job's results beside the first file, for the others and for after Ctrl-C."""
        for name in set(self.tables) - {"-"} if twice else ():
            output_format(name, job.table.num_rows)  # not only after the first pass
        with ExitStack() as stack:
            beside = _target(self._files[0] if self._files else "-")
            if twice and not self._files:
                beside = stack.enter_context(TemporaryDirectory(prefix="figlang-")) + "/pipe"
            try:
                yield stack.enter_context(job.keeping(beside))
            except KeyboardInterrupt as interruption:
                interruption.__notes__ = ["Run the same command to continue."] * bool(self._files)
                raise

    def write_job(self, job: Job, **more: Any) -> None:
        """Run a job into each table. Standard output gets JSON Lines."""
        with self.keeping(job) as job:
            for name in self.tables:
                with progress("Working", job.table.num_rows) as advance:
                    rows = job.write(
                        _target(name), verbatim=self._verbatim, progress=advance, **more
                    )
                _announce(rows, name)

    def write_rows(self, batch: pa.RecordBatch) -> None:
        """Write a small table where `write_job` would."""
        for name in self.tables:
            _announce(write_table([batch], _target(name), verbatim=self._verbatim), name)


def _in_folder(name: str) -> str:
    if not name.endswith(("/", os.sep)):
        return name
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {name}: {error.strerror}. Name another."
        ) from error
    return name + _FILE_IN_FOLDER


def _target(name: str) -> str | IO[bytes]:
    return sys.stdout.buffer if name == "-" else name


def _announce(rows: int, name: str) -> None:
    if name != "-":
        notify(f"Wrote {counted(rows, 'row')} to {name}.")
