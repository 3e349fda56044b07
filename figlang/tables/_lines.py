"""Batches as lines of CSV or JSON.

Python spells each distinct value of a column once, and Arrow spreads those over the rows and joins
them. Arrow's own CSV writer would quote every string, and write 1.0 as 1 and a long id with an
exponent.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from math import isfinite
from typing import Any

import pyarrow as pa

from figlang.tables._batches import as_text, flat_values, make_array, python_values, to_json
from figlang.tables._guard import guard

_HASHABLE = {pa.string(), pa.bool_(), pa.int32(), pa.int64(), pa.float32(), pa.float64()}
# JSON escapes the other control characters, but a terminal obeys these too.
_UNESCAPED = re.compile("[\x7f-\x9f\u2028\u2029]")

Spell = Callable[[pa.Field, pa.Array], Iterable[str]]


def csv_lines(batch: pa.RecordBatch, separator: str, *, verbatim: bool) -> bytes:
    """Write a batch's rows as RFC 4180 does, with formulas guarded unless `verbatim`."""
    # A lone empty cell needs quotes too, or it would be a blank line.
    needs_quotes = re.compile(f'["\r\n{separator}]' + "|^$" * (batch.num_columns == 1)).search

    def cell(value: Any) -> str:
        text = as_text(value) if verbatim else guard(as_text(value))
        return '"' + text.replace('"', '""') + '"' if needs_quotes(text) else text

    def spell(field: pa.Field, array: pa.Array) -> Iterable[str]:
        return _spell_each(flat_values(field, array), cell)

    starts = [separator if index else "" for index in range(batch.num_columns)]
    return _lines(batch, spell, starts, "\r\n")


def json_lines(batch: pa.RecordBatch, end: str) -> bytes:
    """Write each row as a JSON object, followed by `end`."""

    def spell(field: pa.Field, array: pa.Array) -> Iterable[str]:
        return _spell_each(python_values(array), _inert_json)

    keys = map(_inert_json, batch.schema.names)
    starts = [f"{', ' if index else '{'}{key}: " for index, key in enumerate(keys)]
    return _lines(batch, spell, starts, "}" + end)


def _inert_json(value: Any) -> str:
    return _UNESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", to_json(value))


def _spell_each(values: list[Any], spell: Callable[[Any], str]) -> list[str]:
    # A finite number, the commonest value by far, is the same in both formats and needs no guard.
    return [
        repr(v) if type(v) is int or (type(v) is float and isfinite(v)) else spell(v)
        for v in values
    ]


def _lines(batch: pa.RecordBatch, spell: Spell, starts: Sequence[str], end: str) -> bytes:
    """Join each row's cells, with its column's start before each cell."""
    import pyarrow.compute as pc

    if not batch.num_rows or not batch.num_columns:
        return b""
    columns = []
    for field, array, start in zip(batch.schema, batch.columns, starts, strict=True):
        codes = array.dictionary_encode("encode") if field.type in _HASHABLE else None
        distinct = array if codes is None else codes.dictionary
        cells = _strings([start + cell for cell in spell(field, distinct)])
        columns.append(cells if codes is None else cells.take(codes.indices))
    lines = pc.binary_join_element_wise(*columns, *_strings([end, ""]))
    return b"".join(lines.cast(pa.large_binary()).to_pylist())


def _strings(texts: list[str]) -> pa.Array:
    return make_array(texts, pa.string()).cast(pa.large_string())  # lines may pass 2 GB together
