"""Opening the files that a user names."""

import io
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

from figlang._messages import Notify, counted, ignore, inert, listed, option, quoted
from figlang.errors import InputError
from figlang.tables._folders import earlier_outputs, find_files, with_partitions
from figlang.tables._formats import read_part
from figlang.tables._part import FORMATS, UNITS, Options, Part, PathLike, SentenceSplitter
from figlang.tables._source import Source
from figlang.tables._table import Table
from figlang.tables._union import Union


def open_table(
    paths: PathLike | Iterable[PathLike] | io.BytesIO,
    *,
    format: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool = True,
    verbatim: bool = False,
    unit: str | None = None,
    split_sentences: SentenceSplitter | None = None,
    notify: Notify = ignore,
) -> Table:
    """Open files as one table, checking each to its end so that a fault shows before any work.

    Parameters
    ----------
    paths : path, iterable of paths, or BytesIO
        Files, folders, globs, or ``"-"`` for standard input.
    format : {"csv", "tsv", "json", "jsonl", "xlsx", "parquet", "text"}, optional
        By default, from the suffix or else the first line.
    sheet : str, optional
        Needed when several sheets of a workbook hold rows.
    encoding : str, optional
        Detected by default.
    header : bool
        Whether CSV, TSV and sheets name their columns. If not, they are ``column_1`` and so on.
    verbatim : bool
        Keep the apostrophes that guard formulas in CSV and TSV.
    unit : {"line", "sentence", "paragraph", "file"}, optional
        What makes a row of plain text. By default a line, or a paragraph of wrapped prose.
    split_sentences : callable, optional
        Gives a text's sentences as ``(start, end)`` pairs; ``unit="sentence"`` needs it.
    notify : callable
        Is called with each one-line notice for the user.

    Returns
    -------
    Table
        Use it in a ``with`` block. `figlang.tables` has an example.
    """
    _check_choices(format, unit, encoding)
    if unit == "sentence" and split_sentences is None:
        raise TypeError('unit="sentence" needs split_sentences')
    options = Options(sheet, encoding, header, verbatim, unit, split_sentences, notify)
    stream, paths = (paths, "-") if isinstance(paths, io.BytesIO) else (None, paths)
    patterns = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if not patterns:
        raise InputError("There is nothing to read. Name a file or a folder.")
    name = "standard input" if patterns == ["-"] else inert(patterns[0])
    if len(patterns) > 1:
        name += f" (and {len(patterns) - 1:,} more)"
    with ExitStack() as cleanup:
        try:
            found = [file for pattern in patterns for file in find_files(pattern, notify)]
            files = list({file.resolve(): file for file in found}.values())
            sources = (_source(stream or file, options, cleanup) for file in files)
            parts = {f: read_part(s, format, options) for f, s in zip(files, sources, strict=True)}
        except OSError as error:
            raise InputError(
                f"Cannot read {inert(error.filename or name)}: {error.strerror}. Check the file."
            ) from error
        if several := len(patterns) > 1 or files != [Path(patterns[0])]:
            parts = _choose_parts(parts, patterns, notify)
        if unit is None:
            _announce_units(list(parts.values()), name, notify)
        # An earlier output may be replaced, unless it was named as an input.
        protected = [*parts, *set(files).difference(parts).intersection(map(Path, patterns))]
        union = Union(list(parts.values()), name_files=several)
        return Table(name, protected, union, notify, cleanup.pop_all())


def _check_choices(format: str | None, unit: str | None, encoding: str | None) -> None:
    for noun, choice, choices in (("format", format, FORMATS), ("unit", unit, UNITS)):
        if choice is not None and choice not in choices:
            raise InputError(f"There is no {noun} {quoted(choice)}. Use one of {listed(choices)}.")
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {quoted(encoding)}. Try utf-8 or cp1252.") from None


def _source(file: Path | io.BytesIO, options: Options, cleanup: ExitStack) -> Source:
    if isinstance(file, io.BytesIO):
        return Source(file, "the input", options)
    if file != Path("-") and file.is_file():
        return Source(file, str(file), options)
    # A pipe must be read twice. Its copy has no name, so not even a kill leaves it behind.
    copy, piped = cleanup.enter_context(TemporaryFile()), file == Path("-")  # noqa: SIM115
    shutil.copyfileobj(sys.stdin.buffer if piped else cleanup.enter_context(file.open("rb")), copy)
    return Source(copy, "standard input" if piped else str(file), options)


def _choose_parts(parts: dict[Path, Part], patterns: list[str], notify: Notify) -> dict[Path, Part]:
    if outputs := earlier_outputs(parts):
        notify(f"Left out {listed(outputs, 3)}, as made from the other files.")
    parts = {
        path: with_partitions(part, path) for path, part in parts.items() if path not in outputs
    }
    documents = [path for path, part in parts.items() if part.unit]
    folders = [pattern for pattern in patterns if Path(pattern).is_dir()]
    if folders and 0 < len(documents) < len(parts):
        example = quoted(Path(folders[0], "**", f"*{documents[0].suffix}"))
        raise InputError(
            f"{inert(folders[0])} holds both text files and tables. Choose with a glob: {example}."
        )
    return parts


def _announce_units(parts: list[Part], name: str, notify: Notify) -> None:
    for unit, count in Counter(part.unit for part in parts if part.unit and part.num_rows).items():
        what = name if len(parts) == 1 else counted(count, "file")
        reason = "a list of texts" if unit == "line" else "wrapped prose"
        notify(f"Reading {what} by {unit}, as {reason}. Pass {option('unit')} to choose.")
