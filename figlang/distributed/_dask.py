"""Dask: a cluster as a job's workers, and tasks over Dask DataFrames."""

import json
import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from figlang.analysis import Analyzer
from figlang.distributed._tasks import AnalysisTask, SpanTask, Task, Texts
from figlang.errors import InputError, import_extra
from figlang.tables import Table, append_columns
from figlang.text import as_texts

if TYPE_CHECKING:
    import dask.dataframe as dd
    import pandas as pd

_CONNECT_SECONDS = 10


class Cluster:
    """Run a function on a Dask cluster, whose workers need not see the files."""

    def __init__(self, function: Callable[[Texts], Any], scheduler: Any, table: Table) -> None:
        distributed = import_extra("distributed", "dask")
        from figlang.distributed._plugin import Installed

        self._own_client = not isinstance(scheduler, distributed.Client)
        self._client = _connect(distributed, scheduler) if self._own_client else scheduler
        self._name = f"figlang-{uuid.uuid4().hex}"
        # A plugin reaches each worker once, and also the one that replaces a dead worker.
        self._client.register_plugin(Installed(function), name=self._name)
        if not self._client.nthreads():
            table.notify("The cluster has no workers yet. Waiting for one.")

    @property
    def lookahead(self) -> int:
        """Batches in flight, which follow the cluster's size as it changes."""
        return 2 * int(sum(self._client.nthreads().values())) + 2

    def offer(self, texts: Callable[[], Texts]) -> Any:
        from figlang.distributed._plugin import call

        # Dask would search a list for its own keys, text by text.
        column = pa.array(texts(), pa.large_string())
        return self._client.submit(call, self._name, column, pure=False)

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        from distributed import KilledWorker

        connected = self._client.status == "running"
        if connected:
            self._client.unregister_worker_plugin(self._name)
        if self._own_client:
            self._client.close()
        if isinstance(error, KilledWorker):
            raise InputError(
                "One batch stopped every Dask worker that took it, perhaps for lack of memory. "
                "Give the workers more, then run the same command to continue."
            ) from error
        if isinstance(error, Exception) and not connected:
            raise InputError(
                "The Dask scheduler has gone. Start it, then run the same command to continue."
            ) from error


def _connect(distributed: Any, address: Any) -> Any:
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. "
            "Pass the address that `dask scheduler` prints, such as tcp://HOST:8786."
        ) from error


def analyze(frame: "dd.DataFrame", column: str = "text", **options: Any) -> "dd.DataFrame":
    """Add the columns of ``figlang analyze`` to a Dask DataFrame, lazily.

    Each worker loads the model once, and reads its own partitions. The columns ``metaphors``,
    ``idioms`` and ``sentences`` hold JSON.

    Parameters
    ----------
    frame : dask.dataframe.DataFrame
    column : str, default="text"
        The column of texts.
    **options
        As for `figlang.Analyzer`.
    """
    return apply(AnalysisTask(Analyzer(**options)), frame, column)


def apply(task: Task, frame: "dd.DataFrame", column: str = "text") -> "dd.DataFrame":
    """Add a task's columns to a Dask DataFrame, lazily. The index and the order are kept.

    Parameters
    ----------
    task : AnalysisTask, FeatureTask or PredictionTask
    frame : dask.dataframe.DataFrame
    column : str, default="text"
        The column of texts.
    """
    dask, dd = import_extra("dask", "dask"), import_extra("dask.dataframe", "dask")
    if not isinstance(frame, dd.DataFrame):
        raise InputError(
            f"Expected a Dask DataFrame but got {type(frame).__name__}. "
            "Make one with dask.dataframe.from_pandas, or with .to_frame() from a Dask Series."
        )
    if column not in frame.columns:
        raise InputError(
            f"The frame has no column {column!r}; it has {list(frame.columns)}. "
            "Pass one of them as column."
        )
    if isinstance(task, SpanTask):
        raise InputError("A SpanTask changes the rows. Use an AnalysisTask, which lists the spans.")
    meta = _extend(dd.utils.make_meta(frame), task, column)
    return frame.map_partitions(_extend, dask.delayed(task, traverse=False), column, meta=meta)


def _extend(partition: "pd.DataFrame", task: Task, column: str) -> "pd.DataFrame":
    import pandas as pd

    new = task.compute(as_texts(partition[column]))
    # pandas cannot read back a Parquet file that it wrote from Arrow's lists, so they go as JSON.
    for place, field in enumerate(new.schema):
        if pa.types.is_list(field.type):
            cells = [json.dumps(cell, ensure_ascii=False) for cell in new[place].to_pylist()]
            new = new.set_column(place, field.name, pa.array(cells, pa.string()))
    own = pa.record_batch({str(name): pa.nulls(len(new)) for name in partition.columns})
    names = append_columns(own, new).schema.names[own.num_columns :]
    # Arrow's types do not depend on the rows, so every partition agrees with the metadata.
    added = new.rename_columns(names).to_pandas(types_mapper=pd.ArrowDtype)
    return pd.concat([partition, added.set_axis(partition.index)], axis=1)
