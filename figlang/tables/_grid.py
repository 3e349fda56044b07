"""Finding the table in a grid of cells, for CSV and workbooks alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyarrow as pa

from figlang._messages import counted, option, quoted
from figlang.errors import InputError
from figlang.tables._batches import ColumnType, as_text
from figlang.tables._columns import reads_as_sentence, unique_names
from figlang.tables._part import Options, Part, row_batches

HEAD_ROWS = 200
_MOST_TITLE_ROWS = 20

Row = tuple[int, list[Any]]  # the number that the user's editor shows, and the cells


@dataclass
class _Tally:
    """How many rows share an oddity, and where the first is."""

    count: int = 0
    first: int = 0

    def add(self, line: int) -> None:
        self.count += 1
        self.first = self.first or line


def is_filled(cell: Any) -> bool:
    """Tell whether a cell holds anything but spaces."""
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def is_blank(cells: Sequence[Any]) -> bool:
    """Tell whether a row holds nothing. A lone ``""`` is how CSV writes an empty text."""
    return cells != [""] and not any(map(is_filled, cells))


def head_of(rows: Iterable[Row]) -> list[Row]:
    """Take the first rows that hold anything."""
    return list(islice((row for row in rows if any(map(is_filled, row[1]))), HEAD_ROWS))


def commonest(widths: Iterable[int]) -> int:
    """Give the usual width of rows, and the greater in a tie."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))


def find_header(head: list[Row]) -> int:
    """Give the index of the column names among the first rows, below any titles."""
    filled = [sum(map(is_filled, cells)) for _, cells in head]
    usual = commonest(filled)
    for index, (_, cells) in enumerate(head[:_MOST_TITLE_ROWS]):
        unnamed_index = filled[index] == usual - 1 == len(cells) - 1 and not is_filled(cells[0])
        unnamed_rest = len(cells) > 1 and "text" in cells
        if 2 * filled[index] > usual or unnamed_index or unnamed_rest:
            return _below_gap(head, filled, index)
    return 0


def _below_gap(head: list[Row], filled: list[int], index: int) -> int:
    """Pass export details: narrow rows that a blank row parts from a wider table."""
    for below in range(index + 1, min(len(head), _MOST_TITLE_ROWS)):
        if filled[below] > filled[index]:
            return below if head[below][0] > head[below - 1][0] + 1 else index
    return index


def read_grid(
    name: str, rows: Callable[[], Iterator[Row]], options: Options, *, typed: bool
) -> Part:
    """Check every row of a grid, and describe its table.

    `typed` grids hold Python values in a rectangle; the others hold strings, in rows of any length.
    """
    head = head_of(rows())
    if not head:
        raise InputError(f"{name} is empty. Export it again.")
    index = find_header(head) if options.header else 0
    top, header = head[index]
    width = max(len(header), commonest(len(cells) for _, cells in head[index:]))
    names = [as_text(cell).strip() for cell in header] if options.header else [""] * width
    first = top + options.header

    types = [ColumnType() for _ in names]
    unused = {column for column, title in enumerate(names) if not title}
    count, blank, short = 0, _Tally(), _Tally()
    for number, cells in rows():
        if number < first:
            continue
        if is_blank(cells):
            blank.add(number)
            continue
        count += 1
        if len(cells) != len(names):
            if len(cells) > width or any(map(is_filled, cells[len(names) :])):
                raise InputError(
                    f"{name}, line {number}, has {len(cells)} cells under {len(names)} column "
                    "names. Put quotes around a text that holds the separator."
                )
            if any(names[len(cells) :]):
                short.add(number)
        if unused:
            unused = {column for column in unused if not any(map(is_filled, cells[column:][:1]))}
        if typed:
            for kind, cell in zip(types, cells, strict=True):
                kind.add(cell)

    if index:
        options.notify(
            f"{name}: the column names are on line {top}; "
            f"left out {counted(index, 'title row')} above them."
        )
    if sentence := next(filter(reads_as_sentence, names), None):
        options.notify(
            f"{name}: took {quoted(sentence)} for a column's name. "
            f"If it is data, pass {option('header', False)}."
        )
    if blank.count:
        options.notify(f"{name}: left out {counted(blank.count, 'blank row')}.")
    if short.count:
        options.notify(
            f"{name}: too few cells in {counted(short.count, 'row')}, first on line "
            f"{short.first}; the rest are left empty. A text with a line break needs quotes."
        )

    kept = [column for column in range(len(names)) if column not in unused]
    titles = unique_names([names[column] or f"column_{column + 1}" for column in kept])
    schema = pa.schema(zip(titles, [types[column].result() for column in kept], strict=True))

    def body() -> Iterator[list[Any]]:
        for number, cells in rows():
            if number >= first and not is_blank(cells):
                whole = not unused and len(cells) == len(names)
                yield cells if whole else [cells[c] if c < len(cells) else None for c in kept]

    return Part(name, schema, count, lambda size: row_batches(body(), schema, size))
