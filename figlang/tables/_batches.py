"""Moving between Python values and Arrow batches."""

import datetime as dt
import json
import math
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from string import Template
from typing import Any

import numpy as np
import pyarrow as pa

# Nested and mixed columns travel as JSON text, which keeps every value as it came.
ANY = pa.json_()
_TEMPLATE = b"figlang.readable"
_NUMBERS = {pa.int32(): "i4", pa.int64(): "i8", pa.float32(): "f4", pa.float64(): "f8"}
_TYPES = {
    str: pa.string(),
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    dt.date: pa.date32(),
    dt.datetime: pa.timestamp("us"),
    dt.time: pa.time64("us"),
}


def make_batch(columns: Mapping[str, Any], schema: pa.Schema) -> pa.RecordBatch:
    """Build a batch from lists or NumPy arrays, without importing pandas as `pyarrow.array` does.

    Parameters
    ----------
    columns : mapping
        Each field's values. None is missing, and a struct is a dict.
    schema : pyarrow.Schema
        The order and types, which must not change from batch to batch.

    Returns
    -------
    pyarrow.RecordBatch

    Examples
    --------
    >>> make_batch({"score": [0.5, None]}, pa.schema({"score": pa.float64()})).to_pydict()
    {'score': [0.5, None]}
    """
    arrays = [make_array(columns[field.name], field.type) for field in schema]
    return pa.RecordBatch.from_arrays(arrays, schema=schema)


def append_columns(batch: pa.RecordBatch, new: pa.RecordBatch) -> pa.RecordBatch:
    """Put new columns after a batch's own; a name that is taken gets the prefix ``figlang_``.

    Parameters
    ----------
    batch, new : pyarrow.RecordBatch

    Returns
    -------
    pyarrow.RecordBatch

    Examples
    --------
    >>> old, new = pa.record_batch({"Irony": ["no"]}), pa.record_batch({"irony": [0.9]})
    >>> append_columns(old, new).to_pylist()
    [{'Irony': 'no', 'figlang_irony': 0.9}]
    """
    fields = list(batch.schema)
    taken = {field.name.casefold() for field in fields}
    for field in new.schema:
        while field.name.casefold() in taken:
            field = field.with_name(f"figlang_{field.name}")
        taken.add(field.name.casefold())
        fields.append(field)
    return pa.RecordBatch.from_arrays(batch.columns + new.columns, schema=pa.schema(fields))


def readable(field: pa.Field, template: str = "$value") -> pa.Field:
    """Mark a list or struct field to be written for people, not as JSON, in CSV, TSV and xlsx.

    Parameters
    ----------
    field : pyarrow.Field
    template : str
        How to show a struct, as in ``"$text ($meaning)"``. A list's items are joined by "; ".

    Returns
    -------
    pyarrow.Field

    Examples
    --------
    >>> tags = readable(pa.field("tags", pa.list_(pa.string())))
    >>> flat_values(tags, pa.array([["flood", "spark"]]))
    ['flood; spark']
    """
    return field.with_metadata({_TEMPLATE: template})


def make_array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Build an array from its buffers.

    Each of pyarrow's own builders imports pandas, which would add 0.3 s to the 0.8 s that
    ``figlang analyze --text`` takes in all.
    """
    if kind == ANY:
        texts = [None if value is None else to_json(value) for value in values]
        return pa.ExtensionArray.from_storage(ANY, make_array(texts, pa.string()))
    children = None
    if kind == pa.string():
        # JSON can hold half an emoji, which UTF-8 cannot.
        encoded = [b"" if v is None else v.encode(errors="backslashreplace") for v in values]
        data = [_offsets(encoded), b"".join(encoded)]
    elif kind in _NUMBERS:
        data = [np.array([0 if v is None else v for v in values], _NUMBERS[kind])]
    elif kind == pa.bool_():
        data = [_bits(values)]
    elif pa.types.is_list(kind):
        lists = [() if value is None else value for value in values]
        data = [_offsets(lists)]
        children = [make_array(list(chain.from_iterable(lists)), kind.value_type)]
    elif pa.types.is_struct(kind):
        data = []
        children = [make_array([(v or {}).get(f.name) for v in values], f.type) for f in kind]
    elif kind == _TYPES[dt.datetime]:
        times = [dt.datetime.combine(v, dt.time()) if type(v) is dt.date else v for v in values]
        return pa.array(times, kind)
    else:
        return pa.array(values, kind)
    buffers = [pa.py_buffer(part) for part in (_bits([v is not None for v in values]), *data)]
    return pa.Array.from_buffers(kind, len(values), buffers, children=children)


def _offsets(items: Sequence[Sequence[Any]]) -> Any:
    return np.fromiter(chain([0], map(len, items)), np.int32).cumsum(dtype=np.int32)


def _bits(flags: Sequence[Any]) -> Any:
    return np.packbits(np.array(flags, dtype=bool), bitorder="little")


def type_of(value: Any) -> pa.DataType:
    """Give the Arrow type that holds a Python value unchanged."""
    if type(value) is int and not -(2**63) <= value < 2**63:
        return ANY
    return _TYPES.get(type(value), ANY)


def common_type(kinds: Iterable[pa.DataType]) -> pa.DataType:
    """Give the type of a column that must hold values of all these types."""
    distinct = set(kinds) - {pa.null()}
    if len(distinct) == 1:
        return distinct.pop()
    return pa.string() if distinct <= {pa.string(), pa.large_string()} else ANY


class ColumnType:
    """The type of a column, learned from each of its values in turn."""

    def __init__(self) -> None:
        self._samples: dict[type, Any] = {}

    def add(self, value: Any) -> None:
        if type(value) is int:
            self._samples[int] = max(abs(value), self._samples.get(int, 0))
        elif value is not None:
            self._samples[type(value)] = value

    def result(self) -> pa.DataType:
        if self._samples.keys() == {int, float} and self._samples[int] <= 2**53:
            return pa.float64()
        if self._samples.keys() == {dt.date, dt.datetime}:  # a workbook gives midnight as a date
            return _TYPES[dt.datetime]
        return common_type(map(type_of, self._samples.values()))


def python_values(array: pa.Array) -> list[Any]:
    """Give an array's values, with JSON text parsed."""
    if array.type == ANY:
        return [None if text is None else json.loads(text) for text in array.to_pylist()]
    if (wide := _swap_float32(array.type, pa.float64())) != array.type:
        # By way of text, or 0.1 would come out as 0.10000000149011612.
        array = array.cast(_swap_float32(array.type, pa.string())).cast(wide)
    return array.to_pylist()


def _swap_float32(kind: pa.DataType, new: pa.DataType) -> pa.DataType:
    if pa.types.is_list(kind):
        return pa.list_(kind.value_field.with_type(_swap_float32(kind.value_type, new)))
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_swap_float32(field.type, new)) for field in kind])
    return new if kind == pa.float32() else kind


def flat_values(field: pa.Field, array: pa.Array) -> list[Any]:
    """Give an array's values for a spreadsheet, where a cell holds no list or struct."""
    values = python_values(array)
    if not (template := (field.metadata or {}).get(_TEMPLATE)):
        return values
    fill = Template(template.decode()).safe_substitute

    def show(value: Any) -> str:
        if isinstance(value, list):
            return "; ".join(map(show, value))
        if isinstance(value, dict):
            return fill({key: as_text(item) for key, item in value.items()})
        return as_text(value)

    return [show(value) for value in values]


def is_missing(value: Any) -> bool:
    """Tell whether a value is None or NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_text(value: Any) -> str:
    """Write any value as the text of a cell."""
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, list | tuple | dict):
        return to_json(value)
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _json_default(value: Any) -> str:
    return value.isoformat() if isinstance(value, dt.date | dt.time) else as_text(value)


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_json_default).encode


def to_json(value: Any) -> str:
    """Write strict JSON, in which NaN and infinity can only be null."""
    try:
        return _encode(value)
    except ValueError:
        lenient = json.dumps(value, default=_json_default)
        return _encode(json.loads(lenient, parse_constant=lambda _: None))
