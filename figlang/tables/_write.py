"""Writing batches in the format that a suffix names."""

import codecs
import gzip
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO, cast

import pyarrow as pa

from figlang._messages import inert
from figlang.errors import InputError
from figlang.tables._atomic import atomic_output, disk_errors
from figlang.tables._batches import make_array
from figlang.tables._excel import check_excel_size, write_excel
from figlang.tables._lines import csv_lines, json_lines
from figlang.tables._part import PathLike

_WRITABLE = re.compile(r"\.(csv|tsv|json|jsonl|ndjson)(?:\.gz)?$|\.(xlsx|parquet)$")


def output_format(path: PathLike, rows: int = 0) -> str:
    """Name the format that an output's suffix asks for, or refuse it.

    Parameters
    ----------
    path : path
    rows : int, optional
        How many are to come, so that too many for a sheet are refused at once.

    Returns
    -------
    str

    Examples
    --------
    >>> output_format("scored.CSV.gz")
    'csv'
    """
    if found := _WRITABLE.search(Path(path).name.lower()):
        check_excel_size(inert(path), rows * (found[2] == "xlsx"), 0)
        return found[1] or found[2]
    raise InputError(
        f"{inert(path)} does not name a table format. "
        "End it in .csv, .tsv, .json, .jsonl, .xlsx or .parquet."
    )


def write_table(
    batches: Iterable[pa.RecordBatch],
    output: PathLike | IO[bytes],
    *,
    inputs: Iterable[PathLike] = (),
    verbatim: bool = False,
    scratch: Path | None = None,
    rows: int = 0,
    summary: Mapping[str, pa.RecordBatch] | None = None,
) -> int:
    """Stream batches to a file that appears whole or not at all.

    Parameters
    ----------
    batches : iterable of pyarrow.RecordBatch
        All with one schema.
    output : path or binary stream
        A path's suffix chooses the format. A stream, such as ``sys.stdout.buffer``, gets JSON
        Lines; if its reader leaves, `BrokenPipeError` is raised.
    inputs : iterable of paths
        Files that must not be replaced.
    verbatim : bool
        Do not guard the cells of CSV and TSV that a spreadsheet would run as formulas.
    scratch : Path, optional
        As in `atomic_output`.
    rows : int, optional
        As in `output_format`.
    summary : mapping, optional
        Small tables by their headings, for a second sheet. Only a workbook has room for them.

    Returns
    -------
    int
        The number of rows written.

    Examples
    --------
    >>> import io
    >>> stream = io.BytesIO()
    >>> write_table([pa.record_batch({"id": ["007"]})], stream), stream.getvalue()
    (1, b'{"id": "007"}\\n')
    """
    count = 0

    def counting() -> Iterator[pa.RecordBatch]:
        nonlocal count
        for batch in batches:
            count += batch.num_rows
            yield batch

    if not isinstance(output, str | os.PathLike):
        with disk_errors("the output"):
            _write_json_lines(counting(), output)
        return count
    format = output_format(output, rows)
    with ExitStack() as stack:
        file = stack.enter_context(atomic_output(output, inputs=inputs, scratch=scratch))
        if Path(output).suffix.lower() == ".gz":
            packed = gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)
            file = cast(IO[bytes], stack.enter_context(packed))
        rest = counting()
        first = next(rest, pa.record_batch([], names=[]))
        stream = chain([first], rest)
        match format:
            case "csv" | "tsv":
                _write_csv(stream, file, "\t" if format == "tsv" else ",", verbatim)
            case "json":
                _write_json(stream, file)
            case "xlsx":
                write_excel(stream, file, inert(output), summary or {})
            case "parquet":
                from figlang.tables._parquet import write_parquet

                write_parquet(stream, file, first.schema)
            case _:
                _write_json_lines(stream, file)
    return count


def _write_csv(
    batches: Iterable[pa.RecordBatch], file: IO[bytes], separator: str, verbatim: bool
) -> None:
    for number, batch in enumerate(batches):
        if not number:
            file.write(codecs.BOM_UTF8)  # without it, Excel reads UTF-8 as a local code page
            names = batch.schema.names
            header = pa.RecordBatch.from_arrays(
                [make_array([n], pa.string()) for n in names], names
            )
            file.write(csv_lines(header, separator, verbatim=verbatim))
        file.write(csv_lines(batch, separator, verbatim=verbatim))


def _write_json_lines(batches: Iterable[pa.RecordBatch], file: IO[bytes]) -> None:
    for batch in batches:
        file.write(json_lines(batch, "\n"))
        file.flush()


def _write_json(batches: Iterable[pa.RecordBatch], file: IO[bytes]) -> None:
    file.write(b"[")
    for number, batch in enumerate(filter(len, batches)):
        file.write((b",\n" if number else b"\n") + json_lines(batch, ",\n").removesuffix(b",\n"))
    file.write(b"\n]\n")
