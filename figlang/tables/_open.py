"""Opening the files that a user names."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from figlang._messages import Notify, counted, ignore, inert, listed, option, quoted
from figlang.errors import InputError
from figlang.tables._formats import read_part
from figlang.tables._part import FORMATS, UNITS, Options, Part, PathLike, SentenceSplitter
from figlang.tables._source import Source, find_files, spool
from figlang.tables._table import Table
from figlang.tables._union import Union


def open_table(
    paths: PathLike | Iterable[PathLike],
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
    paths : path or iterable of paths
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
        Use it in a ``with`` block.
    """
    _check_choices(format, unit, encoding)
    if unit == "sentence" and split_sentences is None:
        raise TypeError('unit="sentence" needs split_sentences')
    options = Options(sheet, encoding, header, verbatim, unit, split_sentences, notify)
    patterns = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if not patterns:
        raise InputError("There is nothing to read. Name a file or a folder.")
    name = "standard input" if patterns == ["-"] else inert(patterns[0])
    if len(patterns) > 1:
        name += f" (and {len(patterns) - 1:,} more)"
    with ExitStack() as cleanup:
        try:
            files = _distinct_files(patterns, notify)
            parts = [read_part(_source(file, options, cleanup), format, options) for file in files]
        except OSError as error:
            raise InputError(
                f"Cannot read {inert(error.filename or name)}: {error.strerror}. Check the file."
            ) from error
        if unit is None:
            _announce_units(parts, name, notify)
        union = Union(parts, name_files=len(patterns) > 1 or files != [Path(patterns[0])])
        return Table(name, files, union, notify, cleanup.pop_all())


def _check_choices(format: str | None, unit: str | None, encoding: str | None) -> None:
    for noun, choice, choices in (("format", format, FORMATS), ("unit", unit, UNITS)):
        if choice is not None and choice not in choices:
            raise InputError(f"There is no {noun} {quoted(choice)}. Use one of {listed(choices)}.")
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"There is no encoding {quoted(encoding)}. Try utf-8 or cp1252.") from None


def _distinct_files(patterns: list[str], notify: Notify) -> list[Path]:
    files: dict[Path, Path] = {}
    for pattern in patterns:
        for file in [Path("-")] if pattern == "-" else find_files(pattern, notify):
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _source(file: Path, options: Options, cleanup: ExitStack) -> Source:
    if file == Path("-"):
        return Source(spool(None, cleanup), "standard input", options)
    return Source(file if file.is_file() else spool(file, cleanup), str(file), options)


def _announce_units(parts: list[Part], name: str, notify: Notify) -> None:
    for unit, count in Counter(part.unit for part in parts if part.unit and part.num_rows).items():
        what = name if len(parts) == 1 else counted(count, "file")
        reason = "a list of texts" if unit == "line" else "wrapped prose"
        notify(f"Reading {what} by {unit}, as {reason}. Pass {option('unit')} to choose.")
