"""Dask: a cluster as a job's workers, and tasks over Dask DataFrames."""

import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from figlang._messages import Notify
from figlang.analysis import Analyzer
from figlang.distributed._tasks import AnalysisTask, SpanTask, Task, Texts, Workers
from figlang.errors import InputError, import_extra
from figlang.text import as_texts

if TYPE_CHECKING:
    import dask.dataframe as dd
    import pandas as pd

_CONNECT_SECONDS = 10


@contextmanager
def cluster(function: Callable[[Texts], Any], scheduler: Any, notify: Notify) -> Iterator[Workers]:
    """Run a function on a Dask cluster, whose workers need not see the files."""
    distributed = import_extra("distributed", "dask")
    from figlang.distributed._plugin import Installed, call

    name, given = f"figlang-{uuid.uuid4().hex}", isinstance(scheduler, distributed.Client)
    with nullcontext(scheduler) if given else closing(_connect(distributed, scheduler)) as client:

        def offer(texts: Callable[[], Texts]) -> Any:
            # Dask would search a list for its own keys, text by text.
            return client.submit(call, name, pa.array(texts(), pa.large_string()), pure=False)

        if not client.nthreads():
            notify("The cluster has no workers yet. Waiting for one.")
        try:
            # A plugin reaches each worker once, and also the one that replaces a dead worker.
            client.register_plugin(Installed(function), name=name)
            yield Workers(offer, lambda: 2 * sum(client.nthreads().values()) + 2)
        except distributed.KilledWorker as error:
            raise InputError(
                "One batch stopped every Dask worker that took it, perhaps for lack of memory. "
                "Give the workers more, then run the job again to continue."
            ) from error
        except Exception as error:
            if isinstance(error, ImportError) or "deserialization of the task graph" in str(error):
                raise InputError(
                    "The Dask cluster cannot load the job. "
                    "Install the same figlang on the scheduler and on every worker."
                ) from error
            if client.status == "running":
                raise
            raise InputError(
                "The Dask scheduler has gone. Start it, then run the job again to continue."
            ) from error
        finally:
            if client.status == "running":
                with suppress(Exception):  # a worker that could not load it has none to remove
                    client.unregister_worker_plugin(name)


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

    Returns
    -------
    dask.dataframe.DataFrame

    Examples
    --------
    >>> analyze(posts, "review")["polarity"].mean().compute()  # doctest: +SKIP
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

    Returns
    -------
    dask.dataframe.DataFrame

    Examples
    --------
    >>> apply(PredictionTask(model), posts, "review").to_parquet("out")  # doctest: +SKIP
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

    own = pa.record_batch({str(name): pa.nulls(len(partition)) for name in partition.columns})
    both = task.join(own, task.compute(as_texts(partition[column])), column, 0)
    new = both.select(range(own.num_columns, both.num_columns))
    # pandas cannot read back a Parquet file that it wrote from Arrow's lists, so they go as JSON.
    for index, field in enumerate(new.schema):
        if pa.types.is_list(field.type):
            cells = [json.dumps(cell, ensure_ascii=False) for cell in new[index].to_pylist()]
            new = new.set_column(index, field.name, pa.array(cells, pa.string()))
    # Arrow's types do not depend on the rows, so every partition agrees with the metadata.
    added = new.to_pandas(types_mapper=pd.ArrowDtype)
    return pd.concat([partition, added.set_axis(partition.index)], axis=1)
