"""Writing batches in the format that a suffix names."""

import csv
import gzip
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO, cast

import pyarrow as pa

from figlang.errors import InputError
from figlang.tables._atomic import atomic_output, disk_errors
from figlang.tables._batches import as_text, flat_values, python_values, to_json
from figlang.tables._excel import write_excel
from figlang.tables._guard import guard
from figlang.tables._messages import inert
from figlang.tables._part import PathLike

_WRITABLE = re.compile(r"\.(csv|tsv|json|jsonl|ndjson)(?:\.gz)?$|\.(xlsx|parquet)$")
# JSON escapes the other control characters, but a terminal obeys these too.
_UNESCAPED = re.compile("[\x7f-\x9f\u2028\u2029]")


def output_format(path: PathLike) -> str:
    """Name the format that an output's suffix asks for."""
    if found := _WRITABLE.search(Path(path).name.lower()):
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
) -> int:
    """Stream batches to a file that appears whole or not at all, and give the number of rows.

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

    Examples
    --------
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
    format = output_format(output)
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
                write_excel(stream, file, inert(output))
            case "parquet":
                from figlang.tables._parquet import write_parquet

                write_parquet(stream, file, first.schema)
            case _:
                _write_json_lines(stream, file)
    return count


def _write_csv(
    batches: Iterable[pa.RecordBatch], file: IO[bytes], separator: str, verbatim: bool
) -> None:
    protect = str if verbatim else guard
    for number, batch in enumerate(batches):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator)
        if not number:
            text.write("\ufeff")  # without the mark, Excel reads UTF-8 as a local code page
            writer.writerow(map(protect, batch.schema.names))
        columns = map(flat_values, batch.schema, batch.columns)
        cells = [map(protect, map(as_text, column)) for column in columns]
        writer.writerows(zip(*cells, strict=True))
        file.write(text.getvalue().encode(errors="backslashreplace"))


def _json_records(batch: pa.RecordBatch, joint: str) -> bytes:
    names, rows = batch.schema.names, zip(*map(python_values, batch.columns), strict=True)
    text = joint.join([to_json(dict(zip(names, row, strict=True))) for row in rows])
    text = _UNESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return text.encode(errors="backslashreplace")


def _write_json_lines(batches: Iterable[pa.RecordBatch], file: IO[bytes]) -> None:
    for batch in filter(len, batches):
        file.write(_json_records(batch, "\n") + b"\n")
        file.flush()


def _write_json(batches: Iterable[pa.RecordBatch], file: IO[bytes]) -> None:
    file.write(b"[")
    for number, batch in enumerate(filter(len, batches)):
        file.write((b",\n" if number else b"\n") + _json_records(batch, ",\n"))
    file.write(b"\n]\n")
