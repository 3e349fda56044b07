"""Jobs too large for one call: streamed from files, on every core or on a Dask cluster.

Examples
--------
>>> import pathlib, tempfile
>>> from figlang import datasets, tables
>>> output = pathlib.Path(tempfile.mkdtemp(), "scored.parquet")
>>> with tables.open_table(datasets.sample_path()) as table:
...     Job(AnalysisTask(), table, "review").write(output)
240
"""

from figlang.distributed._dask import analyze, apply
from figlang.distributed._estimators import FeatureTask, PredictionTask
from figlang.distributed._job import Job
from figlang.distributed._tasks import AnalysisTask, SpanTask, Task
from figlang.findings import Totals

__all__ = [
    "AnalysisTask",
    "FeatureTask",
    "Job",
    "PredictionTask",
    "SpanTask",
    "Task",
    "Totals",
    "analyze",
    "apply",
]
