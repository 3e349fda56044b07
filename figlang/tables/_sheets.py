"""A sheet's cells as it shows them. Calamine gives values, and not what is hidden or padded."""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineSheet, CellError

from figlang.tables._batches import as_text
from figlang.tables._columns import reads_as_sentence
from figlang.tables._grid import Row

_DIGITS = re.compile(r"0{2,}(?:[ -]0+)*")  # the number formats of postcodes and identifiers


class View:
    """The hidden rows and columns of a sheet, from 0, and the cells whose format adds zeros."""

    def __init__(self, sheet: CalamineSheet, file: IO[bytes] | None = None) -> None:
        self._sheet, self._merged = sheet, []
        self._hidden: dict[str, list[range]] = {"row": [], "col": []}
        self._padded: defaultdict[int, dict[int, str]] = defaultdict(dict)
        if file and is_ods(file):
            self._read_ods(zipfile.ZipFile(file))
        elif file:
            self._merged = sheet.merged_cell_ranges
            if zipfile.is_zipfile(file) and "xl/workbook.xml" in zipfile.ZipFile(file).namelist():
                self._read_xlsx(zipfile.ZipFile(file))
        self._left = left = (sheet.start or (0, 0))[1]
        self.hidden_rows = _within(self._hidden["row"], 0, sheet.total_height + 1)
        self.hidden_columns = _within(self._hidden["col"], left, left + sheet.width)

    def rows(self) -> Iterator[Row]:
        """Give the visible cells. A label that is merged down several rows stands in each."""
        merged = defaultdict(list)
        for (top, column), (bottom, _) in self._merged:
            merged[top].append((column - self._left, bottom))
        filling: list[tuple[int, int, Any]] = []
        shown = [c for c in range(self._sheet.width) if c + self._left not in self.hidden_columns]
        rows = self._sheet.iter_rows(preserve_errors=True, empty_as_none=True) if shown else ()
        for index, row in enumerate(rows):
            cells = list(map(_read_cell, row))
            for column, pattern in self._padded.get(index, {}).items():
                if 0 <= (column := column - self._left) < len(cells):
                    cells[column] = _pad(cells[column], pattern)
            filling = [item for item in filling if item[1] >= index]
            for column, _, value in filling:
                cells[column] = value
            for column, bottom in merged.get(index, ()):
                # A text would count once for each row.
                if 0 <= column < len(cells) and not reads_as_sentence(as_text(cells[column])):
                    filling.append((column, bottom, cells[column]))
            if index not in self.hidden_rows:
                yield index + 1, [cells[c] for c in shown] if self.hidden_columns else cells

    def _read_xlsx(self, book: zipfile.ZipFile) -> None:
        def find(member: str, path: str) -> list[dict[str, str]]:
            root = ElementTree.fromstring(
                book.read(member) if member in book.namelist() else "<a/>"
            )
            return [_local(element.attrib) for element in root.findall(path)]

        ids = {about["name"]: about["id"] for about in find("xl/workbook.xml", ".//{*}sheet")}
        parts = {link["Id"]: link["Target"] for link in find("xl/_rels/workbook.xml.rels", "*")}
        xml = book.read(posixpath.join("xl", parts[ids[self._sheet.name]]).lstrip("/"))
        formats = find("xl/styles.xml", "{*}numFmts/*")
        codes = {item["numFmtId"]: item["formatCode"].replace("\\", "") for item in formats}
        styles = (
            codes.get(xf.get("numFmtId", ""), "") for xf in find("xl/styles.xml", "{*}cellXfs/*")
        )
        padding = {str(style): code for style, code in enumerate(styles) if _DIGITS.fullmatch(code)}
        row = column = -1

        def start(tag: str, about: dict[str, str]) -> None:
            nonlocal row, column
            tag, hidden = tag.rpartition(":")[2], about.get("hidden") in ("1", "true")
            if tag == "c" and padding:
                letters = about.get("r", "").rstrip("0123456789")[::-1]
                number = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(letters))
                column = number - 1 if letters else column + 1
                if about.get("s") in padding:
                    self._padded[row][column] = padding[about["s"]]
            elif tag == "row":
                row, column = int(about.get("r", row + 2)) - 1, -1
                self._hidden[tag] += [range(row, row + 1)] * hidden
            elif tag == "col" and hidden:
                self._hidden[tag].append(range(int(about["min"]) - 1, int(about["max"])))

        if padding or re.search(rb"""hidden=["'][1t]""", xml):  # the scan is slower than calamine
            _scan(xml, start)

    def _read_ods(self, book: zipfile.ZipFile) -> None:
        kinds = {"table:table-row": ("row", "rows"), "table:table-column": ("col", "columns")}
        seen, sheet = {"row": 0, "col": 0}, ""

        def start(tag: str, about: dict[str, str]) -> None:
            nonlocal sheet
            if tag == "table:table":
                sheet = about.get("table:name", "")
            elif tag in kinds and sheet == self._sheet.name:
                kind, plural = kinds[tag]
                first = seen[kind]
                seen[kind] += int(about.get(f"table:number-{plural}-repeated", 1))
                if about.get("table:visibility", "visible") != "visible":
                    self._hidden[kind].append(range(first, seen[kind]))

        _scan(book.read("content.xml"), start)


def is_ods(file: IO[bytes]) -> bool:
    """Tell whether a workbook is OpenDocument's, of which calamine gives no merged cells."""
    return zipfile.is_zipfile(file) and "content.xml" in zipfile.ZipFile(file).namelist()


def _scan(xml: bytes, start: Any) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)


def _local(attributes: dict[str, str]) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in attributes.items()}


def _within(spans: list[range], start: int, stop: int) -> set[int]:
    return {n for span in spans for n in range(max(span.start, start), min(span.stop, stop))}


def _pad(value: Any, pattern: str) -> Any:
    """Write 2134 as a format such as ``00000`` or ``000-00`` shows it."""
    if type(value) is not int or not 0 <= value < 10 ** pattern.count("0"):
        return value
    return pattern.replace("0", "{}").format(*str(value).zfill(pattern.count("0")))


def _read_cell(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)  # Excel has only floats, but shows 12, not 12.0
    if isinstance(cell, CellError):
        return cell.value
    return None if cell == "" else cell
