"""Running a function over a table, so that an interrupted job can go on."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

import pyarrow as pa

from figlang._messages import counted, inert
from figlang.tables._atomic import check_output, disk_errors
from figlang.tables._excel import check_excel_size
from figlang.tables._part import PathLike
from figlang.tables._table import BATCH_ROWS, Table
from figlang.tables._write import output_format, write_table

BatchFunction = Callable[[pa.RecordBatch, int], pa.RecordBatch]


def map_table(
    table: Table,
    function: BatchFunction,
    output: PathLike | IO[bytes],
    *,
    job: str,
    verbatim: bool = False,
    batch_size: int = BATCH_ROWS,
    progress: Callable[[int], object] | None = None,
) -> int:
    """Write what a function makes of each batch, in order, and give the number of rows written.

    Each result is kept in a hidden folder beside the output until the output is whole. After an
    interruption, the same job takes those results instead of working them out again.

    Parameters
    ----------
    table : Table
    function : callable
        ``function(batch, start)`` gives a batch of any length, always with the same schema.
        `start` counts the input rows before the batch. The result must depend only on those two
        and on `job`, because a job that goes on skips calls.
    output : path or binary stream
        As in `write_table`. A stream has no checkpoints.
    job : str
        A fingerprint of all that shapes the results: versions, options, the model's hash.
    verbatim : bool
        As in `write_table`.
    batch_size : int
        The most rows in a call, and so the most work that an interruption loses.
    progress : callable, optional
        Is called after each batch with the number of input rows done, out of ``table.num_rows``.
    """

    def results(function: BatchFunction) -> Iterator[pa.RecordBatch]:
        done = 0
        for batch in table.batches(batch_size):
            yield function(batch, done)
            done += batch.num_rows
            if progress:
                progress(done)

    if not isinstance(output, str | os.PathLike):
        return write_table(results(function), output)
    to_excel = output_format(output) == "xlsx"
    with Checkpoints(output, job, table) as checkpoints:

        def resume(batch: pa.RecordBatch, start: int) -> pa.RecordBatch:
            result = checkpoints.fetch(function, batch, start)
            if to_excel and not start and result.num_rows == batch.num_rows:
                check_excel_size(inert(output), table.num_rows, result.num_columns)
            return result

        return write_table(results(resume), output, verbatim=verbatim, scratch=checkpoints.folder)


class Checkpoints:
    """Finished batches, each named by a hash of the job and of every input row up to its last.

    Hashing the rows rather than the files' dates covers pipes, and cannot take a stale result.
    They lie beside the output, and are deleted when a ``with`` block ends without an error.

    Parameters
    ----------
    output, job, table
        As in `map_table`.
    """

    def __init__(self, output: PathLike, job: str, table: Table) -> None:
        check_output(output, table.paths)
        self._output, target = output, Path(output).resolve()
        self.folder = target.with_name(f".{target.name[:60]}.figlang")
        self._hash = hashlib.sha256(f"{job!r} {table.num_rows}".encode())
        self._notify, self._reused = table.notify, 0

    def __enter__(self) -> Self:
        with disk_errors(self._output):
            self.folder.mkdir(mode=0o700, exist_ok=True)  # it holds the user's texts
            for draft in self.folder.glob(".*.draft"):  # left by a kill
                draft.unlink(missing_ok=True)
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            self._announce()
            shutil.rmtree(self.folder, ignore_errors=True)
        else:
            with suppress(OSError):
                self.folder.rmdir()  # only if there is nothing to go on from

    def fetch(self, function: BatchFunction, batch: pa.RecordBatch, start: int) -> pa.RecordBatch:
        """Give the next batch's saved result, or else work it out and save it."""
        self._hash.update(_serialize(batch, compression=None))
        path = self.folder / f"{self._hash.hexdigest()}.arrow"
        with suppress(FileNotFoundError):
            saved = path.read_bytes()
            # A checksum, because a kill or a power cut may have cut the file short.
            if hashlib.sha256(saved[:-32]).digest() == saved[-32:]:
                self._reused += batch.num_rows
                return pa.ipc.open_stream(saved[:-32]).read_next_batch()
        self._announce()
        result = function(batch, start)
        data = _serialize(result, compression="zstd")
        with disk_errors(self._output):
            path.write_bytes(data + hashlib.sha256(data).digest())
        return result

    def _announce(self) -> None:
        if self._reused:
            self._notify(f"Continuing an earlier run, which did {counted(self._reused, 'row')}.")
            self._reused = 0


def _serialize(batch: pa.RecordBatch, compression: str | None) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression=compression)
    with pa.ipc.new_stream(sink, batch.schema, options=options) as writer:
        writer.write_batch(batch)
    return sink.getvalue().to_pybytes()
