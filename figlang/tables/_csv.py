"""Reading CSV and TSV.

The standard library parses, because its strict mode reports an unclosed quote where Arrow's
swallows the rest of the file. The separator is the one that gives a header and rows of one width.
Sniffers go by the rows alone, so a single ragged row makes them join or drop all the others.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from figlang.errors import InputError
from figlang.tables._columns import is_text_name, reads_as_sentence
from figlang.tables._grid import HEAD_ROWS, Row, find_header, head_of, read_grid
from figlang.tables._guard import unguard
from figlang.tables._part import Options, Part
from figlang.tables._source import MAX_LINE, Source

SEPARATORS = ",;\t|"
_ONE_COLUMN = "\uffff"  # a separator that is no character
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]+', re.IGNORECASE)


class _QuoteError(InputError):
    """Quotes that do not enclose a whole cell."""


@dataclass(frozen=True)
class _Dialect:
    separator: str
    padded: bool = False  # a space follows each separator
    quoted: bool = True

    def parse(self, lines: Iterable[str], *, strict: bool) -> Iterator[Row]:
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.padded,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=strict,
        )
        number = 1
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            raise _QuoteError(f"line {number} has a quote that is not closed") from error


def read_csv(source: Source, options: Options, *, tabs: bool) -> Part:
    """Check a file of separated values, and describe its table."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    sample = list(islice(source.lines(), 5 * HEAD_ROWS))
    hint = _EXCEL_HINT.fullmatch(sample[0]) if sample else None
    separators = "\t" + SEPARATORS if tabs else SEPARATORS
    dialect = _Dialect(hint[1]) if hint else _find_dialect(sample, separators, options.header)

    def rows(dialect: _Dialect) -> Iterator[Row]:
        for number, cells in islice(dialect.parse(source.lines(), strict=True), bool(hint), None):
            joined = dialect.separator.join(cells)
            if "\n" in joined and len(cells) > 1 and _holds_rows(joined, cells, dialect.separator):
                raise _QuoteError(f"line {number} has a quote that swallows the rows below it")
            yield (
                number,
                cells if options.verbatim or "'" not in joined else list(map(unguard, cells)),
            )

    try:
        return read_grid(source.name, lambda: rows(dialect), options, typed=False)
    except _QuoteError as error:
        if dialect.separator not in ("\t", _ONE_COLUMN):
            raise InputError(
                f'{source.name}: {error}. Enclose the whole text in quotes, and write "" for a '
                "quote inside it."
            ) from error
        # Tab-separated corpora and bare lists are mostly written with no quoting at all.
        options.notify(f"{source.name}: {error}, so quotes are read as ordinary characters.")
    bare = replace(dialect, quoted=False)
    return read_grid(source.name, lambda: rows(bare), options, typed=False)


def _holds_rows(joined: str, cells: list[str], separator: str) -> bool:
    """Tell whether two stray quotes have joined whole rows into one that happens to parse."""
    lines = [line.rstrip("\r") for line in joined.split("\n")]
    if separator == "\t":
        return all(line.count(separator) == len(cells) - 1 for line in lines)
    # Prose has a space after a comma, and no id or label at the edge of every line.
    between_cells = re.compile(re.escape(separator) + r"(?! |$|\d{3}\b)")
    return all(len(between_cells.findall(line)) == len(cells) - 1 for line in lines) and any(
        all(line[edge].isdigit() for line in lines) for edge in (0, -1)
    )


def _find_dialect(sample: list[str], separators: str, has_header: bool) -> _Dialect:
    best, best_fit = _Dialect(_ONE_COLUMN), (False, 0.0, 0)
    for separator in separators:
        dialect, head = _Dialect(separator, padded=True), []
        with suppress(_QuoteError):  # the pass over the whole file reports it
            head = head_of(dialect.parse(sample, strict=False))
        if not head:
            continue
        index = find_header(head) if has_header else 0
        number, header = head[index]
        share = sum(len(cells) == len(header) for _, cells in head[index:]) / len(head[index:])
        line = sample[number - 1].rstrip()
        padded = line.count(separator) == line.count(f"{separator} ") > 0
        named = any(map(is_text_name, header))
        # "Oh great, a delay" is a text, not the names of two columns.
        sentences = any(map(reads_as_sentence, header))
        if index:
            is_list = padded or sentences or share < 0.8 or _is_list_heading(head)
        elif has_header:
            is_list = padded and (sentences or share < 1)
        else:
            is_list = padded or share < 0.8
        fit = (named, share, len(header))
        if len(header) > 1 and (named or not is_list) and fit > best_fit:
            best, best_fit = replace(dialect, padded=padded), fit
    return best


def _is_list_heading(head: list[Row]) -> bool:
    """Tell "review" right above its texts from a title such as "Reviews"."""
    (number, cells), (next_number, _) = head[:2]
    is_name = len(cells) == 1 and is_text_name(cells[0]) and not cells[0].lower().endswith("s")
    return is_name and next_number == number + 1
