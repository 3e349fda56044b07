"""Sending a file to the reader of its format."""

import re

from figlang._messages import option
from figlang.errors import InputError
from figlang.tables._columns import is_text_name, reads_as_sentence
from figlang.tables._csv import SEPARATORS, read_csv
from figlang.tables._documents import read_document
from figlang.tables._excel import read_excel
from figlang.tables._json import is_json, read_json
from figlang.tables._part import Options, Part, format_of
from figlang.tables._source import MAX_IN_MEMORY, Source

_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx"}
_JSON_START = re.compile(r'[\[{]\s*(?:[{"]|$)')
_UNREADABLE = (".doc", ".docx", ".epub", ".htm", ".html", ".odt", ".pdf", ".rtf", ".xml")


def read_part(source: Source, format: str | None, options: Options) -> Part:
    """Check one file, and describe its table."""
    format = format or _guess_format(source)
    if options.unit and format != "text":
        raise InputError(
            f"{source.name} is a table, and {option('unit')} divides plain text. Leave it out."
        )
    match format:
        case "csv" | "tsv":
            return read_csv(source, options, tabs=format == "tsv")
        case "json" | "jsonl":
            return read_json(source, options, lines=format == "jsonl")
        case "xlsx":
            return read_excel(source, options)
        case "parquet":
            from figlang.tables._parquet import read_parquet

            return read_parquet(source)
        case _:
            return read_document(source, options)


def _guess_format(source: Source) -> str:
    """Go by the suffix, unless the contents say otherwise or there is none, as in a pipe."""
    path = source.path
    if path.suffix.lower() in _UNREADABLE:
        raise InputError(
            f"{source.name}: figlang does not read {path.suffix} files. Save it as .txt or .csv."
        )
    with source.open() as file:
        promised = _SIGNATURES.get(file.read(4)) or format_of(path)
    if promised not in (None, "text"):
        return str(promised)
    line = next(filter(str.strip, source.lines(MAX_IN_MEMORY)), "").strip()
    if _JSON_START.match(line) and (not promised or is_json(line)):
        return "json"
    # Excel's "Unicode Text" is a table in a .txt file.
    cells = [cell.strip('"') for cell in re.split(f"[{SEPARATORS}]", line[:10_000])]
    prose = any(cell.startswith(" ") or reads_as_sentence(cell) for cell in cells)
    if promised:
        is_header = len(cells) > 1 and any(map(is_text_name, cells))
    else:
        is_header = len(cells) > 1 or line.casefold() == "text"
    return "csv" if is_header and not prose else "text"
