"""Lists of idioms: the built-in one, the published ones, and users' CSV files."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from figlang.errors import InputError
from figlang.idioms._patterns import parse
from figlang.resources import PUBLISHED_IDIOM_LISTS, published_idioms

POLARITIES = ("positive", "negative", "other")
"""The parts of a triple, in order."""
_COLUMNS = ("idiom", "meaning", *POLARITIES, "pattern")

Triple: TypeAlias = tuple[float, float, float]
"""The shares of readers who call an idiom positive, negative and other."""


class Idiom(NamedTuple):
    """One entry of a lexicon."""

    name: str
    """The dictionary form, such as "pull someone's leg"."""
    meaning: str = ""
    triple: Triple = (0.0, 0.0, 1.0)
    """The shares of readers who call it positive, negative and other. They sum to 1."""
    pattern: str = ""
    """What to look for, where the name does not say it."""


IdiomSource: TypeAlias = str | PathLike[str] | Idiom
IdiomChoice: TypeAlias = IdiomSource | Iterable[IdiomSource]
"""What `load_idioms` takes: a lexicon's name, a path, an `Idiom`, or a list of those."""


def load_idioms(lexicon: IdiomChoice = "builtin") -> list[Idiom]:
    """Read the entries of a lexicon.

    Parameters
    ----------
    lexicon : {"builtin", "williams", "slide"}, path, Idiom, or a list of those
        A path names a CSV file with the column ``idiom``, and any of ``meaning``, ``positive``,
        ``negative``, ``other`` and ``pattern``. In a list, a later entry replaces an earlier one
        of the same name.

    Returns
    -------
    list of Idiom

    Examples
    --------
    >>> mine = Idiom("over the moon", "in orbit")
    >>> [idiom.meaning for idiom in load_idioms(["builtin", mine]) if idiom.name == mine.name]
    ['in orbit']
    """
    several = isinstance(lexicon, Iterable) and not isinstance(lexicon, str | Idiom)
    entries: dict[str, Idiom] = {}
    for source in lexicon if several else [lexicon]:  # type: ignore[union-attr]
        for idiom in _read(source):
            key = _key(idiom.name)
            entries.pop(key, None)  # the latest goes last, where it wins ties between matches
            entries[key] = idiom
    return list(entries.values())


def _key(name: str) -> str:
    return name.lower().replace("’", "'")


def _read(source: object) -> list[Idiom]:
    if isinstance(source, Idiom):
        return [source._replace(triple=_shares(source.triple))]
    if not isinstance(source, str | PathLike):
        raise InputError(f'The lexicon is {source!r}. Give "builtin", a name, a path or a list.')
    if source == "builtin":
        return _builtin()
    if source in PUBLISHED_IDIOM_LISTS:
        entries = published_idioms(str(source))
        return [Idiom(*entry, _published_pattern(entry.idiom)) for entry in entries]
    path = Path(source).expanduser()
    try:
        return list(_read_csv(path, path.read_text("utf-8-sig")))
    except OSError as error:
        raise InputError(
            f'Cannot read the idioms in {path}: {error.strerror}. Give "builtin", "williams", '
            '"slide" or the path of a CSV file.'
        ) from error
    except csv.Error as error:
        raise InputError(
            f"{path} has a quote that is not closed, or stands inside a cell. "
            "Put quotes around whole cells, and double those within."
        ) from error
    except UnicodeError as error:
        raise InputError(f"{path} is not a UTF-8 table. Save it as CSV UTF-8.") from error


@cache
def _builtin() -> list[Idiom]:
    """Read without checks, for a quick start. A test reads the same file as a user's."""
    text = files("figlang.lexicons").joinpath("idioms.csv").read_text("utf-8")
    return [
        Idiom(name, meaning, (int(positive) / 100, int(negative) / 100, int(other) / 100), pattern)
        for name, meaning, positive, negative, other, pattern in csv.reader(text.splitlines()[1:])
    ]


def _published_pattern(name: str) -> str:
    """Williams's list joins whole idioms with a slash, as in "eat crow/ eat humble pie"."""
    return name.replace("/ ", " | ").replace("%", " percent")


def _read_csv(path: Path, text: str) -> Iterator[Idiom]:
    reader = csv.reader(io.StringIO(text), strict=True)  # or an open quote swallows later idioms
    header = [cell.strip().lower() for cell in next(reader, [])]
    while header and not header[-1]:  # spreadsheets save emptied columns too
        header.pop()
    if "idiom" not in header or len(set(header)) < len(header) or set(header) - set(_COLUMNS):
        raise InputError(
            f"{path} starts with {header}. Start it with a header that has idiom, and any of: "
            f"{', '.join(_COLUMNS[1:])}."
        )
    lines: dict[str, int] = {}
    for cells in reader:
        if not any(cells := [cell.strip() for cell in cells]):
            continue
        try:
            if any(cells[len(header) :]):
                raise InputError("There are more cells than columns. Quote a cell with a comma.")
            idiom = _entry(dict(zip(header, cells, strict=False)))
            if (first := lines.setdefault(_key(idiom.name), reader.line_num)) != reader.line_num:
                raise InputError(f"{idiom.name!r} is on line {first} too. Keep one line.")
        except InputError as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}") from None
        yield idiom


def _entry(row: dict[str, str]) -> Idiom:
    name, meaning, *votes, pattern = (row.get(column, "") for column in _COLUMNS)
    if not name:
        raise InputError("The idiom is blank. Give its dictionary form.")
    parse(pattern or name)
    return Idiom(name, meaning, _shares(votes) if any(votes) else (0.0, 0.0, 1.0), pattern)


def _shares(cells: Sequence[str | float]) -> Triple:
    """Turn votes, percentages or shares into shares. A blank other takes what shares leave over."""
    try:
        positive, negative, other = [float(str(cell).removesuffix("%") or 0) for cell in cells]
        if cells[2] == "":
            whole = 100 if any("%" in str(cell) for cell in cells) else 1
            other = max(whole - positive - negative, 0)
        if min(votes := (positive, negative, other)) >= 0 and 0 < (total := sum(votes)) < math.inf:
            return (
                votes
                if math.isclose(total, 1)
                else (positive / total, negative / total, other / total)
            )
    except ValueError:
        pass
    raise InputError(f"The triple is {cells}. Give votes or shares: 0 or more, and not all 0.")
