"""Finding the table in a grid of cells, for CSV and workbooks alike."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import pyarrow as pa

from figlang._messages import counted, option, quoted
from figlang.errors import InputError
from figlang.tables._batches import ColumnType, as_text
from figlang.tables._columns import fold, is_text_name, reads_as_sentence, unique_names
from figlang.tables._numbers import parse_rating
from figlang.tables._part import Options, Part, row_batches
from figlang.tables._values import BLANKS

HEAD_ROWS = 200
_MOST_TITLE_ROWS = 20
_MOST_EXTRA_ROWS = 3  # of headings under the names, or of totals at the foot
_NUMBER_OR_DATE = re.compile(r"[+\-$€£]?\d[\d.,]* ?[%€]?|\d+[-/]\w+[-/]\d+(?:[ t].*)?")
_SURVEY_HEADING = re.compile(r"open-ended response$|\{.importid.:")  # SurveyMonkey, Qualtrics
_TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|sum):?")

Row = tuple[int, list[Any]]  # the number that the user's editor shows, and the cells


def is_filled(cell: Any) -> bool:
    """Tell whether a cell holds anything but spaces."""
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def head_of(rows: Iterable[Row]) -> list[Row]:
    """Take the first rows that hold anything."""
    return list(islice((row for row in rows if any(map(is_filled, row[1]))), HEAD_ROWS))


def _commonest(widths: Iterable[int]) -> int:
    """Give the usual width of rows, and the greater in a tie."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))


def _tidy(cells: list[Any]) -> list[str]:
    return [fold(as_text(cell)) for cell in cells]


def find_header(head: list[Row]) -> int:
    """Give the index of the column names among the first rows, below any titles."""
    filled = [sum(map(is_filled, cells)) for _, cells in head]
    usual = _commonest(filled)
    for index, (_, cells) in enumerate(head[:_MOST_TITLE_ROWS]):
        unnamed_index = filled[index] == usual - 1 == len(cells) - 1 and not is_filled(cells[0])
        unnamed_rest = len(cells) > 1 and "text" in cells
        sparse = len(cells) >= usual and _is_sparse_header(head[index : index + 2])
        if 2 * filled[index] > usual or unnamed_index or unnamed_rest or sparse:
            return _below_gap(head, filled, index)
    return 0


def _is_sparse_header(pair: list[Row]) -> bool:
    """Tell names with many blanks, right above the data, from a title above the names."""
    row, below = ([cell for cell in _tidy(cells) if cell] for _, cells in (pair[0], pair[-1]))
    if pair[-1][0] != pair[0][0] + 1 or len(below) <= len(row) or any(map(is_text_name, below)):
        return False
    is_data = any(_NUMBER_OR_DATE.fullmatch(cell) or reads_as_sentence(cell) for cell in below)
    return is_data + (len(row) > 1) + any(map(is_text_name, row)) >= 2


def _below_gap(head: list[Row], filled: list[int], index: int) -> int:
    """Pass export details: narrow rows that a blank row parts from a wider table."""
    for below in range(index + 1, min(len(head), _MOST_TITLE_ROWS)):
        if filled[below] > filled[index]:
            return below if head[below][0] > head[below - 1][0] + 1 else index
    return index


def _count_headings(body: list[Row]) -> int:
    """Count the rows of questions or units under the names: words where all others have numbers."""
    rows = [_tidy(cells) for _, cells in body]
    for count in range(min(_MOST_EXTRA_ROWS, len(rows) - 1), 0, -1):
        if any(map(_SURVEY_HEADING.match, rows[count - 1])):
            return count
    columns = [list(filter(None, column)) for column in zip(*rows[1:], strict=False)]
    units = [
        cell
        for cell, below in zip(rows[0] if rows else (), columns, strict=False)
        if len(below) > 1 and all(map(_NUMBER_OR_DATE.fullmatch, below))
    ]
    if not any(units) or any(_NUMBER_OR_DATE.fullmatch(c) or parse_rating(c) for c in units if c):
        return 0
    # "unknown" beside a text is a row like any other, and "stars" beside "(free text)" is not.
    others = [cell for cell in rows[0] if cell not in BLANKS and cell not in units]
    enough = 3 if any(map(reads_as_sentence, others)) else 2
    return len(set(units) - BLANKS) >= enough or all(cell[0] + cell[-1] == "()" for cell in others)


def _without_totals(rows: Iterator[Row], left_out: list[int]) -> Iterator[Row]:
    """Hold back the last rows, and drop them from a "Total" on if they hold only its figures."""
    last = deque(islice(rows, _MOST_EXTRA_ROWS))
    for row in rows:
        yield last.popleft()
        last.append(row)
    while last:
        filled = [list(filter(None, _tidy(cells))) for _, cells in last]
        words = [[cell for cell in row if not _NUMBER_OR_DATE.fullmatch(cell)] for row in filled]
        only_figures = all(len(w) == 1 < len(row) for w, row in zip(words, filled, strict=True))
        if only_figures and _TOTAL.fullmatch(words[0][0]):
            left_out += [number for number, _ in last]
            return
        yield last.popleft()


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
    width = max(len(header), _commonest(len(cells) for _, cells in head[index:]))
    names = [as_text(cell).strip() for cell in header] if options.header else [""] * width
    headings = _count_headings(head[index + 1 :]) if options.header else 0
    first = head[index + headings][0] + options.header

    def body(left_out: defaultdict[str, list[int]]) -> Iterator[Row]:
        def data() -> Iterator[Row]:
            for number, cells in rows():
                if number < first:
                    continue
                # A lone "" is an empty text, and a fence comes with a table copied from a chat.
                if cells == ["```"] or (cells != [""] and not any(map(is_filled, cells))):
                    left_out["blank row"].append(number)
                elif cells == header and options.header and len(cells) > 1:
                    left_out["repeated header"].append(number)
                else:
                    yield number, cells

        return _without_totals(data(), left_out["totals row"])

    types = [ColumnType() for _ in names]
    unused = {column for column, title in enumerate(names) if not title}
    count, short = 0, []
    left_out = defaultdict(list, {"title row": [number for number, _ in head[:index]]})
    left_out["extra heading row"] = [number for number, _ in head[index + 1 :][:headings]]
    for number, cells in body(left_out):
        count += 1
        if len(cells) != len(names):
            if len(cells) > width or any(map(is_filled, cells[len(names) :])):
                raise InputError(
                    f"{name}, line {number}, has {len(cells)} cells under {len(names)} column "
                    "names. Put quotes around a text that holds the separator."
                )
            short += [number] * any(names[len(cells) :])
        if unused:
            unused = {column for column in unused if not any(map(is_filled, cells[column:][:1]))}
        if typed:
            for kind, cell in zip(types, cells, strict=True):
                kind.add(cell)

    for noun, lines in left_out.items():
        if lines:
            options.notify(f"{name}: left out {counted(len(lines), noun)}, from line {lines[0]}.")
    if sentence := next(filter(reads_as_sentence, names), None):
        options.notify(
            f"{name}: took {quoted(sentence)} on line {top} for a column's name. "
            f"If it is data, pass {option('header', False)}."
        )
    if short:
        options.notify(
            f"{name}: too few cells in {counted(len(short), 'row')}, first on line "
            f"{short[0]}; the rest are left empty. A text with a line break needs quotes."
        )

    kept = [column for column in range(len(names)) if column not in unused]
    titles = unique_names([names[column] or f"column_{column + 1}" for column in kept])
    schema = pa.schema(zip(titles, [types[column].result() for column in kept], strict=True))

    def records() -> Iterator[list[Any]]:
        for _, cells in body(defaultdict(list)):
            whole = not unused and len(cells) == len(names)
            yield cells if whole else [cells[c] if c < len(cells) else None for c in kept]

    return Part(name, schema, count, partial(row_batches, records, schema), is_grid=True)
