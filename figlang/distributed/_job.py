"""Running a task over a table: in order, in constant memory, on every core."""

import math
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from importlib.metadata import version
from itertools import islice, starmap
from typing import IO, Any, Self

import pyarrow as pa

from figlang._cores import count_workers
from figlang.analysis import Analysis
from figlang.distributed._dask import cluster
from figlang.distributed._processes import processes
from figlang.distributed._tasks import AnalysisTask, SpanTask, Task, Texts, Workers
from figlang.tables import (
    Checkpoints,
    PathLike,
    Table,
    append_columns,
    column_texts,
    make_batch,
    write_table,
)

_SAMPLE_ROWS = 200
_ROW_OVERHEAD = 20  # characters that a row is worth even if its text is empty
_BATCHES_ALONE = 2  # what this process finishes while another is starting

Analyses = Generator[tuple[pa.RecordBatch, list[Analysis]], None, None]
Progress = Callable[[int], object] | None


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
    _checkpoints: Checkpoints | None = field(default=None, repr=False)

    def write(
        self,
        output: PathLike | IO[bytes],
        *,
        verbatim: bool = False,
        progress: Progress = None,
        columns: Mapping[str, Sequence[str | None]] | None = None,
        summary: Mapping[str, pa.RecordBatch] | None = None,
    ) -> int:
        """Write the table with its new columns: whole or not at all, continuing an earlier run.

        Parameters
        ----------
        output, verbatim, progress
            As in `figlang.tables.map_table`.
        columns : mapping, optional
            More columns to add, each with a label for every input row.
        summary : mapping, optional
            As in `figlang.tables.write_table`.

        Returns
        -------
        int
            The number of rows written.
        """

        def join(batch: pa.RecordBatch, start: int, new: pa.RecordBatch) -> pa.RecordBatch:
            if columns:
                cells = {
                    name: values[start : start + len(batch)] for name, values in columns.items()
                }
                batch = append_columns(
                    batch, make_batch(cells, pa.schema(dict.fromkeys(cells, pa.string())))
                )
            return self.task.join(batch, new, self.column, start)

        rows = 0 if isinstance(self.task, SpanTask) else self.table.num_rows
        with self.keeping(output) as job, closing(job.results(progress)) as results:
            return write_table(
                starmap(join, results),
                output,
                inputs=self.table.paths,
                verbatim=verbatim,
                rows=rows,
                summary=summary,
            )

    @contextmanager
    def keeping(self, output: PathLike | IO[bytes]) -> Iterator[Self]:
        """Give this job with its results kept beside `output`, so that each is worked out once.

        Any number of outputs can be made from them. They are deleted when the block ends, unless
        it ends in an error: then the same job continues.
        """
        if self._checkpoints or not isinstance(output, str | os.PathLike):
            yield self
            return
        with Checkpoints(output, self._fingerprint(), self.table) as checkpoints:
            yield replace(self, _checkpoints=checkpoints)

    def results(
        self, progress: Progress = None
    ) -> Generator[tuple[pa.RecordBatch, int, pa.RecordBatch], None, None]:
        """Yield each batch of input rows, the number of rows before it, and its new columns."""
        checkpoints = self._checkpoints or Checkpoints(None, "", self.table)
        with ExitStack() as stack:
            start = cache(lambda: stack.enter_context(self._start()))
            batches = self.table.batches(self._batch_rows)
            yield from checkpoints.run(_read_ahead(batches, self.column, start), progress)

    def analyses(self, progress: Progress = None) -> Analyses:
        """Yield each batch of input rows with its results as objects, for an `AnalysisTask`."""
        if not isinstance(self.task, AnalysisTask) or isinstance(self.task, SpanTask):
            raise TypeError("Only an AnalysisTask gives analyses.")
        with closing(self.results(progress)) as results:
            for batch, _, new in results:
                yield batch, self.task.restore(column_texts(batch, self.column), new)

    @contextmanager
    def analyses_for(self, output: PathLike) -> Iterator[Analyses]:
        """Give `analyses` to a block that makes `output` from them, as `keeping` does."""
        with self.keeping(output) as job, closing(job.analyses()) as analyses:
            yield analyses

    def preview(self, rows: int) -> tuple[Texts, pa.RecordBatch]:
        """Return the first texts and their new columns, worked out in this process."""
        texts = column_texts(next(self.table.batches(rows)), self.column)
        return texts, self.task.compute(texts, count_workers(self.n_jobs))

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
    def _start(self) -> Iterator[tuple[Callable[[Texts], Any], Workers]]:
        """Give the work on one batch, and the workers that share it with this process."""
        if self.scheduler is None:
            cores = count_workers(self.n_jobs)
            spare_batches = self.table.num_rows // self._batch_rows - _BATCHES_ALONE
            count = min(math.ceil(cores / self.task.threads), 1 + max(spare_batches, 0))
            function = partial(self.task.compute, threads=math.ceil(cores / count))
            starting = processes(function, count - 1)
        else:
            function = partial(self.task.compute, threads=1)
            starting = cluster(function, self.scheduler, self.table.notify)
        with starting as workers:
            yield function, workers


@dataclass
class _Slot:
    batch: pa.RecordBatch
    future: "Future[Any] | None" = None


def _read_ahead(
    batches: Iterator[pa.RecordBatch],
    column: str,
    start: Callable[[], tuple[Callable[[Texts], Any], Workers]],
) -> Iterator[tuple[pa.RecordBatch, Callable[..., pa.RecordBatch]]]:
    """Yield each batch with a function for its result, which also sets the next few going.

    Nothing starts until one is called, so a job that continues repeats no batch.
    """
    unread, slots = map(_Slot, batches), deque[_Slot]()

    def result(*_: object) -> pa.RecordBatch:
        function, workers = start()
        slots.extend(islice(unread, max(workers.lookahead() + 1 - len(slots), 0)))
        for slot in slots:
            texts = partial(column_texts, slot.batch, column)
            slot.future = slot.future or workers.offer(texts)
            if not slot.future:
                if slots[0].future and slots[0].future.done():
                    break
                slot.future = Future()  # rather than wait, this process takes a batch
                slot.future.set_result(function(texts()))
        assert slots[0].future
        return slots[0].future.result()

    for first in unread:
        slots.append(first)
        while slots:
            yield slots[0].batch, result
            slots.popleft()
