"""Which files a user means by a path, a folder or a glob."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa

from figlang._messages import Notify, counted, inert, listed
from figlang.errors import InputError
from figlang.tables._batches import as_text, make_array, python_values
from figlang.tables._part import Part, format_of


def find_files(pattern: str, notify: Notify) -> list[Path]:
    """List the files that a path, a folder or a glob stands for, in a fixed order."""
    path = Path(pattern)
    if re.match(r"\w{2,}://", pattern):
        raise InputError(f"figlang reads only local files. Download {inert(pattern)} first.")
    if pattern != "-" and path.is_dir():
        return _folder_files(path, notify)
    if pattern == "-" or path.exists():
        return [path]
    matches = glob.glob(os.path.expanduser(pattern), recursive=True)  # noqa: PTH111, PTH207
    if files := sorted(filter(Path.is_file, map(Path, matches))):
        return files
    raise InputError(f"No file matches {inert(pattern)}. Check the name and the folder.")


def _folder_files(folder: Path, notify: Notify) -> list[Path]:
    if any(b'{"remove":' in log.read_bytes() for log in folder.glob("_delta_log/*.json")):
        raise InputError(f"{inert(folder)} is a Delta table that keeps deleted rows. Export it.")
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    # "~$" marks the lock that Office keeps beside an open file.
    visible = [path for path in paths if not any(p.startswith((".", "~$")) for p in path.parts)]
    # Spark and its kin keep their own records in folders such as "_delta_log".
    files = [p for p in visible if format_of(p) and not any(d[0] == "_" for d in p.parent.parts)]
    if not files:
        raise InputError(f"{inert(folder)} holds no text files or tables. Save as .txt or .csv.")
    if others := sorted(set(visible) - set(files)):
        notify(f"Left out {counted(len(others), 'file')} of other kinds: {listed(others, 3)}.")
    return [folder / file for file in files]


def with_partitions(part: Part, path: Path) -> Part:
    """Add the columns that folders such as ``shop=north`` stand for, as Hive and Spark write."""
    pairs = (map(unquote, name.split("=")) for name in path.parent.parts if name.count("=") == 1)
    values = {key: value for key, value in pairs if key not in part.schema.names}
    schema = pa.schema([*part.schema, *((key, pa.string()) for key in values)])
    cells = [None if value == "__HIVE_DEFAULT_PARTITION__" else value for value in values.values()]

    def batches(size: int) -> Iterator[pa.RecordBatch]:
        for batch in part.batches(size):
            added = [make_array([cell] * len(batch), pa.string()) for cell in cells]
            yield pa.RecordBatch.from_arrays(batch.columns + added, schema=schema)

    return replace(part, schema=schema, batches=batches) if values else part


def earlier_outputs(parts: dict[Path, Part]) -> list[Path]:
    """Find the files that were made from others here, whose rows would count twice.

    One starts with another's first row and adds columns to it, or names another as its ``file``.
    """
    if len({tuple(part.schema.names) for part in parts.values()}) < 2:
        return []
    firsts = {path: _first_row(part) for path, part in parts.items() if part.num_rows}
    names, rows = {path.name for path in parts}, set(firsts.values())
    widths = set(map(len, rows))
    return [
        path
        for path, row in firsts.items()
        if any(row[:width] in rows for width in widths if width < len(row))
        or (row[0][0] in ("file", "figlang_file") and Path(row[0][1]).name in names - {path.name})
    ]


def _first_row(part: Part) -> tuple[tuple[str, str], ...]:
    batch = next(part.batches(1))
    cells = (as_text(python_values(column)[0]) for column in batch.columns)
    return tuple(zip(batch.schema.names, cells, strict=True))
