"""Running a function over a table, so that an interrupted job can go on."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import repeat
from typing import IO, Self

import pyarrow as pa

from figlang._messages import counted, ignore
from figlang.tables._atomic import check_output, disk_errors, workspace
from figlang.tables._part import PathLike
from figlang.tables._table import BATCH_ROWS, Table
from figlang.tables._write import write_table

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
    """Write what a function makes of each batch, in order, continuing after an interruption.

    Parameters
    ----------
    table : Table
    function : callable
        ``function(batch, start)`` gives a batch of any length, always with the same schema.
        `start` counts the input rows before the batch. The result must depend only on those two
        and on `job`, because a job that goes on skips calls.
    output, verbatim
        As in `write_table`.
    job : str
        A fingerprint of all that shapes the results: versions, options, the model's hash.
    batch_size : int
        The most rows in a call, and so the most work that an interruption loses.
    progress : callable, optional
        Is called after each batch with the number of input rows done, out of ``table.num_rows``.

    Returns
    -------
    int
        The number of rows written. `figlang.tables` has an example.
    """
    with Checkpoints(output, job, table) as checkpoints:
        steps = checkpoints.run(zip(table.batches(batch_size), repeat(function)), progress)
        return write_table((result for *_, result in steps), output, verbatim=verbatim)


class Checkpoints:
    """Finished batches, each named by a hash of the job and of every input row up to its last.

    Hashing the rows rather than the files' dates covers pipes, and cannot take a stale result.
    They lie beside the output, and are deleted when a ``with`` block ends without an error.

    Parameters
    ----------
    output, job, table
        As in `map_table`. Nothing is kept for a stream, or for None.
    """

    def __init__(self, output: PathLike | IO[bytes] | None, job: str, table: Table) -> None:
        self._output = output if isinstance(output, str | os.PathLike) else None
        if self._output:
            check_output(self._output, table.paths)
        self._seed = hashlib.sha256(f"{job!r} {table.num_rows}".encode())
        self._hash, self._notify, self._reused = self._seed.copy(), table.notify, 0
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        if self._output:
            self.folder = self._stack.enter_context(workspace(self._output))
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._stack:
            if self._output and failure is None:
                for path in self.folder.glob("*.arrow"):
                    path.unlink()

    def run(
        self,
        steps: Iterable[tuple[pa.RecordBatch, BatchFunction]],
        progress: Callable[[int], object] | None = None,
    ) -> Iterator[tuple[pa.RecordBatch, int, pa.RecordBatch]]:
        """Yield each step's batch, start and result. A second run reads what the first saved."""
        self._hash, start = self._seed.copy(), 0
        for batch, function in steps:
            yield batch, start, self.fetch(function, batch, start)
            start += batch.num_rows
            if progress:
                progress(start)
        self._announce()
        self._notify = ignore  # from here on, what is reused is this job's own

    def fetch(self, function: BatchFunction, batch: pa.RecordBatch, start: int) -> pa.RecordBatch:
        """Give the next batch's saved result, or else work it out and save it."""
        if not self._output:
            return function(batch, start)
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
