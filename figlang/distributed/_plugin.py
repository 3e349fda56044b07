"""The part of a job that lives in a Dask worker."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
from distributed import WorkerPlugin, get_worker

from figlang.distributed._tasks import Texts


class Installed(WorkerPlugin):
    """Holds a job's function, and so its model, for as long as the job runs."""

    def __init__(self, function: Callable[[Texts], Any]) -> None:
        self.function = function


def call(name: str, texts: pa.Array) -> Any:
    """Run the function that was installed under a name."""
    return get_worker().plugins[name].function(texts.to_pylist())
