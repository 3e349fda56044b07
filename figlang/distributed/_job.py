"""Running a task over a table: in order, in constant memory, on every core."""

import math
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.metadata import version
from typing import IO, Any, cast

import pyarrow as pa

from figlang._cores import count_workers
from figlang.analysis import Analysis, Results
from figlang.distributed._dask import Cluster
from figlang.distributed._processes import Processes
from figlang.distributed._tasks import AnalysisTask, SpanTask, Task, Texts
from figlang.tables import Checkpoints, PathLike, Table, column_texts, map_table
from figlang.text import as_texts

_SAMPLE_ROWS = 200
_ROW_OVERHEAD = 20  # characters that a row is worth even if its text is empty
_BATCHES_ALONE = 2  # what this process finishes while another is starting

Analyses = Generator[tuple[pa.RecordBatch, list[Analysis]], None, None]


@dataclass(frozen=True)
class Job:
    """A task over a table's texts. The results do not depend on where it runs.

    Parameters
    ----------
    task : Task
    table : figlang.tables.Table
    column : str
        The column of texts, as `Table.text_column` gives it.
    n_jobs : int, default=-1
        Cores of this machine to use; -1 is all.
    scheduler : str or distributed.Client, optional
        A Dask cluster to use instead. Only the texts are sent to it.
    """

    task: Task
    table: Table
    column: str
    n_jobs: int | None = -1
    scheduler: Any = None

    def write(
        self,
        output: PathLike | IO[bytes],
        *,
        verbatim: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> int:
        """Write the table with its new columns, and return the number of rows written.

        The parameters are those of `figlang.tables.map_table`, so a file appears whole or not at
        all, and the same job continues after an interruption.
        """
        task, column = self.task, self.column
        # A stream has no checkpoints to recognise.
        job = self._fingerprint() if isinstance(output, str | os.PathLike) else ""
        with self._start() as stream:
            return map_table(
                cast(Table, stream),
                lambda batch, start: task.join(batch, stream.result(), column, start),
                output,
                job=job,
                verbatim=verbatim,
                batch_size=self._batch_rows,
                progress=progress,
            )

    def analyses(self) -> Analyses:
        """Yield each batch of input rows with its results as objects, for an `AnalysisTask`."""
        return self._analyses(lambda function, batch, start: function(batch, start))

    @contextmanager
    def analyses_for(self, output: PathLike) -> Iterator[Analyses]:
        """Give `analyses` to a block that makes `output` from them, with checkpoints beside it.

        Unless the block ends without an error, they are kept, and the same job continues.
        """
        checkpoints = Checkpoints(output, f"objects {self._fingerprint()}", self.table)
        with checkpoints, closing(self._analyses(checkpoints.fetch)) as analyses:
            yield analyses

    def preview(self, rows: int) -> tuple[Texts, pa.RecordBatch]:
        """Return the first texts and their new columns, worked out in this process."""
        texts = column_texts(next(self.table.batches(rows)), self.column)
        return texts, self.task.compute(texts, count_workers(self.n_jobs))

    def _analyses(self, fetch: Callable[..., pa.RecordBatch]) -> Analyses:
        if not isinstance(self.task, AnalysisTask) or isinstance(self.task, SpanTask):
            raise TypeError("Only an AnalysisTask gives analyses.")
        start = 0
        with self._start() as stream:
            for batch in stream.batches(self._batch_rows):
                columns = fetch(lambda *_: stream.result(), batch, start)
                texts = as_texts(column_texts(batch, self.column))
                yield batch, list(Results.from_arrow(texts, columns, self.task.analyzer.method))
                start += batch.num_rows

    def _fingerprint(self) -> str:
        task = self.task
        return f"{version('figlang')} {type(task).__name__} {task.fingerprint()} {self.column}"

    @cached_property
    def _batch_rows(self) -> int:
        """As many rows as make a batch of a second or so, going by the first ones."""
        sample = next(self.table.batches(_SAMPLE_ROWS))
        characters = sum(len(text or "") for text in column_texts(sample, self.column))
        mean = characters / max(sample.num_rows, 1) + _ROW_OVERHEAD
        return math.ceil(self.task.batch_characters / mean)

    @contextmanager
    def _start(self) -> Iterator["_ReadAhead"]:
        workers: Processes | Cluster
        if self.scheduler is None:
            cores = count_workers(self.n_jobs)
            spare_batches = self.table.num_rows // self._batch_rows - _BATCHES_ALONE
            processes = min(math.ceil(cores / self.task.threads), 1 + max(spare_batches, 0))
            function = partial(self.task.compute, threads=math.ceil(cores / processes))
            workers = Processes(function, processes - 1)
        else:
            function = partial(self.task.compute, threads=1)
            workers = Cluster(function, self.scheduler, self.table)
        with workers:
            yield _ReadAhead(self.table, self.column, function, workers)


@dataclass
class _Slot:
    batch: pa.RecordBatch
    future: "Future[Any] | None" = None


class _ReadAhead:
    """A view of a table that works on the next few batches while it is asked for the current one.

    Nothing is worked out until `result` is called, so a job that continues repeats no batch.
    """

    def __init__(
        self,
        table: Table,
        column: str,
        function: Callable[[Texts], Any],
        workers: Processes | Cluster,
    ) -> None:
        self.paths, self.num_rows, self.notify = table.paths, table.num_rows, table.notify
        self._table, self._column, self._function, self._workers = table, column, function, workers
        self._slots: deque[_Slot] = deque()

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        source = map(_Slot, self._table.batches(size))
        while True:
            lookahead = self._workers.lookahead
            while len(self._slots) <= lookahead and (slot := next(source, None)):
                self._slots.append(slot)
            if not self._slots:
                return
            yield self._slots[0].batch
            self._slots.popleft()

    def result(self) -> Any:
        """The current batch's result. Rather than wait for it, this process does a later batch."""
        current = self._slots[0]
        while (spare := self._hand_out()) and not (current.future and current.future.done()):
            spare.future = Future()
            spare.future.set_result(self._function(column_texts(spare.batch, self._column)))
        assert current.future
        return current.future.result()

    def _hand_out(self) -> _Slot | None:
        """Give the workers all that they will take, and return the first batch left over."""
        for slot in self._slots:
            if not slot.future:
                slot.future = self._workers.offer(partial(column_texts, slot.batch, self._column))
                if not slot.future:
                    return slot
        return None
