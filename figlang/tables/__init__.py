"""Reading and writing users' files, as streams of Arrow batches.

Examples
--------
>>> import pathlib, tempfile
>>> import pyarrow as pa
>>> folder = pathlib.Path(tempfile.mkdtemp())
>>> _ = (folder / "in.csv").write_text("id;Review\\n007;Late, again\\n")
>>> def add_length(batch, start):
...     lengths = [len(text) for text in column_texts(batch, column)]
...     new = make_batch({"length": lengths}, pa.schema({"length": pa.int64()}))
...     return append_columns(batch, new)
>>> with open_table(folder / "in.csv", notify=print) as table:
...     column = table.text_column()
...     rows = map_table(table, add_length, folder / "out.jsonl", job="length 1")
Reading texts from the column "Review".
>>> (folder / "out.jsonl").read_text()
'{"id": "007", "Review": "Late, again", "length": 11}\\n'
"""

from figlang.tables._atomic import atomic_output, check_output
from figlang.tables._batches import append_columns, make_batch, readable
from figlang.tables._columns import column_texts, column_values
from figlang.tables._dates import read_dates
from figlang.tables._jobs import Checkpoints, map_table
from figlang.tables._labels import merge_spellings, read_labels
from figlang.tables._numbers import Ratings, read_numbers, read_ratings
from figlang.tables._open import open_table
from figlang.tables._part import FORMATS, UNITS, PathLike
from figlang.tables._table import Table
from figlang.tables._write import output_format, write_table

__all__ = [
    "FORMATS",
    "UNITS",
    "Checkpoints",
    "PathLike",
    "Ratings",
    "Table",
    "append_columns",
    "atomic_output",
    "check_output",
    "column_texts",
    "column_values",
    "make_batch",
    "map_table",
    "merge_spellings",
    "open_table",
    "output_format",
    "read_dates",
    "read_labels",
    "read_numbers",
    "read_ratings",
    "readable",
    "write_table",
]
