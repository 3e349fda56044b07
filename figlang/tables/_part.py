"""What the readers of every format are given, and what they give back."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pyarrow as pa

from figlang._messages import Notify
from figlang.tables._batches import make_array

FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet", "text")
"""The formats of the files that can be read."""
UNITS = ("line", "sentence", "paragraph", "file")
"""What one row can be, in plain text."""
SUFFIXES = {f".{name}": name for name in FORMATS} | {
    ".tab": "tsv",
    ".ndjson": "jsonl",
    ".xlsm": "xlsx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".pq": "parquet",
    ".txt": "text",
    ".md": "text",
}
# Rows of whole novels end a batch early, so that memory does not follow the length of texts.
_BATCH_CHARACTERS = 2**22

PathLike = str | os.PathLike[str]
"""A path, as a string or an object."""
SentenceSplitter = Callable[[str], Iterable[tuple[int, int]]]


@dataclass(frozen=True)
class Options:
    """The choices that `open_table` documents."""

    sheet: str | None
    encoding: str | None
    header: bool
    verbatim: bool
    unit: str | None
    split_sentences: SentenceSplitter | None
    notify: Notify


@dataclass(frozen=True)
class Part:
    """One file, checked from end to end and ready to be streamed."""

    name: str
    schema: pa.Schema
    num_rows: int
    batches: Callable[[int], Iterator[pa.RecordBatch]]
    unit: str | None = None  # what a row is, in plain text
    wrapper: str = ""  # the JSON keys that hold the records, as in "data."
    is_grid: bool = False  # whether its names were taken from a row like any other


def format_of(path: PurePath) -> str | None:
    """Name the format that a suffix promises, looking past that of compression."""
    return SUFFIXES.get(PurePath(re.sub(r"\.(gz|bz2|xz|zst|zip)$", "", path.name.lower())).suffix)


def row_batches(
    rows: Callable[[], Iterable[Sequence[Any]]], schema: pa.Schema, size: int
) -> Iterator[pa.RecordBatch]:
    """Gather rows of Python values into batches of at most `size`."""
    held: list[Sequence[Any]] = []
    characters = 0
    for row in rows():
        held.append(row)
        characters += sum([len(cell) for cell in row if isinstance(cell, str)])
        if len(held) == size or characters > _BATCH_CHARACTERS:
            yield _transpose(held, schema)
            held, characters = [], 0
    if held:
        yield _transpose(held, schema)


def _transpose(rows: list[Sequence[Any]], schema: pa.Schema) -> pa.RecordBatch:
    columns = zip(*rows, strict=True)
    arrays = [make_array(cells, kind) for cells, kind in zip(columns, schema.types, strict=True)]
    return pa.RecordBatch.from_arrays(arrays, schema=schema)
