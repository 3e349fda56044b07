"""Reading and writing Excel workbooks."""

import datetime as dt
import io
import math
import zipfile
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import repeat
from pathlib import Path
from typing import IO, Any
from xml.parsers.expat import ExpatError

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from figlang._messages import counted, listed, option, quoted
from figlang.errors import InputError
from figlang.tables._batches import as_text, flat_values, is_missing
from figlang.tables._columns import fold, is_text_name
from figlang.tables._grid import find_header, head_of, read_grid
from figlang.tables._part import Options, Part
from figlang.tables._sheets import View, is_ods
from figlang.tables._source import MAX_IN_MEMORY, Source

_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS, _MAX_DIGITS = 1_048_575, 16_384, 32_767, 15
_DATE_FORMATS = {dt.date: "yyyy-mm-dd", dt.datetime: "yyyy-mm-dd hh:mm:ss", dt.time: "hh:mm:ss"}
_SUMMARY = "Summary"
_INSTEAD = "Write .csv or .parquet instead."


def read_excel(source: Source, options: Options) -> Part:
    """Check a workbook, and describe the table on its chosen sheet."""
    try:
        file = _load(source)
        book = CalamineWorkbook.from_filelike(file)
        sheet = _choose_sheet(book, source.name, options, merged=not is_ods(file))
        view = View(sheet, file)
    except (CalamineError, zipfile.BadZipFile, ExpatError, LookupError, SyntaxError) as error:
        raise InputError(
            f"{source.name} is damaged, has a password or is not a workbook. "
            "Open it in Excel and save a plain copy."
        ) from error
    for noun, hidden in (("hidden row", view.hidden_rows), ("hidden column", view.hidden_columns)):
        if hidden:
            options.notify(f"{source.name}: left out {counted(len(hidden), noun)}.")
    return read_grid(source.name, view.rows, options, typed=True)


def _load(source: Source) -> io.BytesIO:
    with source.open() as stream:
        file = io.BytesIO(stream.read(MAX_IN_MEMORY + 1))
    size = source.size
    if zipfile.is_zipfile(file):
        size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
    source.check_expansion(size)
    if size > MAX_IN_MEMORY:
        raise InputError(f"{source.name} unpacks to more than the limit of 1 GB. Save as CSV.")
    file.seek(0)
    return file


def _choose_sheet(
    book: CalamineWorkbook, name: str, options: Options, *, merged: bool
) -> CalamineSheet:
    if options.sheet is not None:
        for title in book.sheet_names:
            if fold(title) == fold(options.sheet):
                return book.get_sheet_by_name(title, load_merged_cells=merged)
        raise InputError(
            f"{name} has no sheet {quoted(options.sheet)}; it has {listed(book.sheet_names)}. "
            f"Pass one of them to {option('sheet')}."
        )
    sheets = [
        book.get_sheet_by_name(about.name, load_merged_cells=merged)
        for about in book.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    ]
    sheets = [sheet for sheet in sheets if sheet.height]
    sheets = [sheet for sheet in sheets if sheet.name != _SUMMARY] or sheets
    if not sheets:
        raise InputError(f"{name} is empty. Export it again.")
    largest = max(sheets, key=lambda sheet: sheet.height)
    if others := [sheet.name for sheet in sheets if sheet is not largest]:
        if [sheet.name for sheet in sheets if _has_texts(sheet)] != [largest.name]:
            raise InputError(
                f"{name} has several sheets: {listed(sheet.name for sheet in sheets)}. "
                f"Choose one, as in {option('sheet', largest.name)}."
            )
        options.notify(
            f"Reading the sheet {quoted(largest.name)} of {name}, not {listed(others)}. "
            f"Pass {option('sheet')} to choose."
        )
    return largest


def _has_texts(sheet: CalamineSheet) -> bool:
    head = head_of(View(sheet).rows())
    return bool(head) and any(is_text_name(as_text(cell)) for cell in head[find_header(head)][1])


def check_excel_size(name: str, rows: int, columns: int) -> None:
    """Refuse a table that is too large for a sheet."""
    if rows > _MAX_ROWS or columns > _MAX_COLUMNS:
        raise InputError(
            f"{name}: an Excel sheet holds at most {_MAX_ROWS:,} rows of {_MAX_COLUMNS:,} "
            f"columns, and this table is larger. {_INSTEAD}"
        )


def write_excel(
    batches: Iterable[pa.RecordBatch],
    file: IO[bytes],
    name: str,
    summary: Mapping[str, pa.RecordBatch],
) -> None:
    """Write the rows and then any summary, so that no text becomes a formula or a link."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Beside the draft, where the next job clears what a kill leaves.
    options = {"constant_memory": True, "tmpdir": Path(file.name).parent, "use_zip64": True}
    book = Workbook(file, options)
    sheet = _Sheet(book, name)
    try:
        for batch in batches:
            sheet.append(batch)
    except BaseException:
        sheet.abandon()
        raise
    if summary:
        _Sheet(book, name, _SUMMARY).stack(summary)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError, such as a full disk


class _Sheet:
    def __init__(self, book: Any, name: str, title: str | None = None) -> None:
        self._book, self._sheet, self._name, self._rows = book, book.add_worksheet(title), name, 0
        self._dates = {k: book.add_format({"num_format": v}) for k, v in _DATE_FORMATS.items()}

    def append(self, batch: pa.RecordBatch) -> None:
        check_excel_size(self._name, max(self._rows - 1, 0) + batch.num_rows, batch.num_columns)
        if not self._rows:
            self._sheet.freeze_panes(1, 0)
            self._sheet.set_column(0, batch.num_columns - 1, 18)  # a narrow date shows as ####
            self._write_row(batch.schema.names, repeat(self._book.add_format({"bold": True})))
        for row in zip(*map(flat_values, batch.schema, batch.columns), strict=True):
            self._write_row(row, repeat(None))

    def stack(self, tables: Mapping[str, pa.RecordBatch]) -> None:
        """Lay out small tables for reading, one under another. A "share" shows as a percentage."""

        def style(**more: Any) -> Any:
            return self._book.add_format({"text_wrap": True, "valign": "top"} | more)

        self._sheet.hide_gridlines(2)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        widths: dict[int, int] = {}
        for heading, batch in tables.items():
            columns = list(map(flat_values, batch.schema, batch.columns))
            styles, titles = [], []
            for index, (field, cells) in enumerate(zip(batch.schema, columns, strict=True)):
                longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
                widths[index] = max(widths.get(index, 14), min(longest + 2, 50))
                number = "#,##0.0" if pa.types.is_floating(field.type) else "#,##0"
                align = "left" if longest else "right"
                styles.append(
                    style(align=align, num_format="0%" if field.name.endswith("share") else number)
                )
                titles.append(style(align=align, bold=True, bottom=1))
            self._write_row([heading], [style(bold=True, font_size=14, text_wrap=False)])
            self._write_row((name.replace("_", " ") for name in batch.schema.names), titles)
            for row in zip(*columns, strict=True):
                self._write_row(row, styles)
            self._rows += 1
        for index, width in widths.items():
            self._sheet.set_column(index, index, width)

    def abandon(self) -> None:
        self._sheet.row_data_fh.close()

    def _write_row(self, values: Iterable[Any], styles: Iterable[Any]) -> None:
        for column, (value, style) in enumerate(zip(values, styles, strict=False)):
            if is_missing(value) or value == "":
                continue
            if isinstance(value, bool):
                self._sheet.write_boolean(self._rows, column, value, style)
            elif _fits_number(value):
                self._sheet.write_number(self._rows, column, value, style)
            elif _fits_date(value):
                style = next(self._dates[kind] for kind in type(value).mro() if kind in self._dates)
                self._sheet.write_datetime(self._rows, column, value, style)
            else:
                self._write_text(column, as_text(value), style)
        self._rows += 1

    def _write_text(self, column: int, text: str, style: Any) -> None:
        if (length := len(text.encode("utf-16-le")) // 2) > _MAX_CHARACTERS:
            raise InputError(
                f"{self._name}: row {self._rows} has a text of {length:,} characters, and an "
                f"Excel cell holds at most {_MAX_CHARACTERS:,}. {_INSTEAD}"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such a string for its own markup, and would not escape it.
            self._sheet.write_rich_string(self._rows, column, text[0], text[1], text[2:])
        else:
            self._sheet.write_string(self._rows, column, text, style)


def _fits_number(value: Any) -> bool:
    if isinstance(value, int | Decimal):
        return len(Decimal(value).as_tuple().digits) <= _MAX_DIGITS
    return isinstance(value, float) and math.isfinite(value)


def _fits_date(value: Any) -> bool:
    """Excel knows no time zones, and no year before 1900."""
    return (
        isinstance(value, dt.date | dt.time)
        and getattr(value, "tzinfo", None) is None
        and getattr(value, "year", 2000) > 1900
    )
