"""Lexicons kept as text: the built-in ones, and users' own."""

import csv
import io
import math
import unicodedata
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from figlang.errors import InputError
from figlang.resources._lexicon import Lexicon


@cache
def read_builtin(name: str) -> Lexicon:
    """Read one of ``lexicons/*.tsv``: long and known to be sound, so NumPy parses it."""
    header, *lines = (
        files("figlang.lexicons").joinpath(f"{name}.tsv").read_text("utf-8").split("\n")
    )
    columns = header.split("\t")[1:]
    index = {line.partition("\t")[0]: row for row, line in enumerate(filter(None, lines))}
    positions = range(1, len(columns) + 1)
    values = np.loadtxt(lines, delimiter="\t", usecols=positions, comments=None, ndmin=2)
    return Lexicon(name, columns, index, values, inflects=True)


def read_lexicon(path: str | Path) -> Lexicon:
    """Read a lexicon from a UTF-8 file, named after that file.

    Parameters
    ----------
    path : str or Path
        A ``.csv`` file, or a tab-separated one. Its header is ``word`` and the names of the
        values; each line holds a word and its numbers. Case is ignored, and an unlisted
        regular inflection takes its base form's values.

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> read_lexicon("gaming.csv").look_up(["lagging"])  # doctest: +SKIP
    """
    path = Path(path).expanduser()
    try:
        return _parse(path.name, unicodedata.normalize("NFC", path.read_text("utf-8-sig")))
    except OSError as error:
        raise InputError(
            f'Cannot read the lexicon {path}: {error.strerror}. Give "builtin", "published" '
            "or the path of a file."
        ) from error
    except (UnicodeError, csv.Error) as error:
        raise InputError(f"{path} is not a UTF-8 table. Save it as CSV UTF-8.") from error


@lru_cache(maxsize=8)  # by content, so that an edited file is read again
def _parse(file_name: str, text: str) -> Lexicon:
    path, lines = Path(file_name), io.StringIO(text)
    if path.suffix.lower() == ".csv":
        reader = csv.reader(lines)
    else:
        reader = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    header = [cell.strip().lower() for cell in next(reader, [])]
    columns = header[1:]
    if header[:1] != ["word"] or not columns or len(set(header)) < len(header):
        raise InputError(
            f"{path} starts with {header}. Start it with a header: word, then each value's name."
        )
    entries: dict[str, list[float]] = {}
    for word, *cells in (row for row in reader if any(row)):
        where, word = f"{path}, line {reader.line_num}", word.strip().lower().replace("’", "'")
        numbers = [_number(cell) for cell in cells]
        if len(numbers) != len(columns) or not all(map(math.isfinite, numbers)):
            raise InputError(f"{where} has {cells}. Give a number for each of {columns}.")
        if entries.setdefault(word, numbers) != numbers:
            raise InputError(f"{where} gives {word!r} again, with other values. Keep one line.")
    if not entries:
        raise InputError(f"{path} has no words. Add a line for each word under the header.")
    return replace(Lexicon.from_mapping(path.stem, columns, entries), inflects=True, selective=True)


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
