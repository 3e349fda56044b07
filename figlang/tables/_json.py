"""Reading JSON and JSON Lines, whichever suffix they come under."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import pyarrow as pa

from figlang._messages import inert, listed, quoted
from figlang.errors import InputError
from figlang.tables._batches import ColumnType
from figlang.tables._columns import is_text_name, unique_names
from figlang.tables._part import Options, Part, row_batches
from figlang.tables._source import MAX_IN_MEMORY, Source

_MAX_KEYS = 10_000

Record = dict[str, Any]


def read_json(source: Source, options: Options, *, lines: bool) -> Part:
    """Check every record, and describe the table of all their keys."""
    start = list(islice(filter(str.strip, source.lines(MAX_IN_MEMORY)), 2))
    if not start:
        raise InputError(f"{source.name} is empty. Export it again.")
    line_by_line = len(start) > 1 or (lines and not start[0].lstrip().startswith("["))
    if line_by_line and is_json(start[0]):
        return _describe(source.name, lambda: _parse_lines(source))
    if source.size > MAX_IN_MEMORY:
        raise InputError(
            f"{source.name} is past the limit of 1 GB for one JSON document. Save it as JSON Lines."
        )
    document = _parse("".join(source.lines(MAX_IN_MEMORY)), source.name, 1)
    wrapper, values = _find_records(document, source.name)
    if wrapper:
        options.notify(f"Reading the records under {quoted(wrapper[:-1])} in {source.name}.")
    return _describe(source.name, lambda: values, wrapper)


def is_json(text: str) -> bool:
    """Tell whether a text is one whole JSON value."""
    try:
        _parse(text, "", 1)
    except InputError:
        return False
    return True


_decode = json.JSONDecoder(strict=False).decode  # allow a bare tab or line break in a text


def _parse(text: str, name: str, line: int) -> Any:
    try:
        return _decode(text.rstrip())
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {line + error.lineno - 1}, is not valid JSON: {inert(error.msg)} "
            f"(column {error.colno}). Mend that line, or export the file again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"{name}, line {line}, is nested too deeply or has too long a number. Simplify it."
        ) from error


def _parse_lines(source: Source) -> Iterator[Any]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield _parse(line, source.name, number)


def _find_records(document: Any, name: str) -> tuple[str, list[Any]]:
    """Give the records of a document, and the keys that lead to them."""
    if not isinstance(document, dict):
        return "", document if isinstance(document, list) else [document]
    values = list(document.values())
    if any(is_text_name(key) and isinstance(value, str) for key, value in document.items()):
        return "", [document]
    names, rows = document.get("columns"), document.get("data")
    if isinstance(names, list) and isinstance(rows, list) and _is_rectangle([names, *rows]):
        keys = unique_names(list(map(str, names)))
        return "", [dict(zip(keys, row, strict=True)) for row in rows]
    lists = _record_lists(document, depth=3)
    if len(lists) > 1:
        lists = {k: v for k, v in lists.items() if any(map(is_text_name, v[0]))} or lists
    if len(lists) > 1:
        raise InputError(
            f"{name} holds several lists of records: {listed(key[:-1] for key in lists)}. "
            "Save the one you want as a file of its own."
        )
    if lists:
        return lists.popitem()
    if _is_rectangle(values):  # {column: [values]}
        return "", [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    texts = [key for key in document if is_text_name(key) and isinstance(document[key], list)]
    if len(texts) == 1:
        return f"{texts[0]}.", document[texts[0]]
    if values and all(isinstance(value, dict) for value in values):
        if all(label.isdigit() for label in values[0]):  # {column: {row: value}}, from pandas
            labels = dict.fromkeys(label for column in values for label in column)
            return "", [{key: document[key].get(label) for key in document} for label in labels]
        if any(map(is_text_name, values[0])) and len(values) > 1:  # {id: record}
            return "", [{"figlang_key": key} | record for key, record in document.items()]
    return "", [document]


def _is_rectangle(rows: list[Any]) -> bool:
    return all(isinstance(row, list) for row in rows) and len(set(map(len, rows))) == 1


def _record_lists(node: Record, depth: int) -> dict[str, list[Any]]:
    found = {}
    for key, value in node.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            found[f"{key}."] = value
        elif isinstance(value, dict) and depth:
            found |= {f"{key}.{k}": v for k, v in _record_lists(value, depth - 1).items()}
    return found


def _describe(name: str, values: Callable[[], Iterable[Any]], wrapper: str = "") -> Part:
    def records() -> Iterator[Record]:
        for value in values():
            # A line that holds a list is a page of records.
            is_page = isinstance(value, list) and all(isinstance(v, dict) for v in value)
            for item in value if is_page and value else [value]:
                yield item if isinstance(item, dict) else {} if item is None else {"text": item}

    types: defaultdict[str, ColumnType] = defaultdict(ColumnType)
    count = 0
    for record in records():
        count += 1
        for key, value in record.items():
            types[key].add(value)
        if len(types) > _MAX_KEYS:
            raise InputError(
                f"{name} has more than {_MAX_KEYS:,} different keys. "
                "Save it as a list of records that share their keys."
            )
    keys = list(types) or ["text"]
    schema = pa.schema([(_encodable(key), types[key].result()) for key in keys])

    def rows() -> Iterator[list[Any]]:
        return (list(map(record.get, keys)) for record in records())

    return Part(name, schema, count, partial(row_batches, rows, schema), wrapper=wrapper)


def _encodable(key: object) -> bytes:
    return str(key).encode(errors="backslashreplace")
