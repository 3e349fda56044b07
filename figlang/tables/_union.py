"""Lining up the columns of several files."""

from collections.abc import Iterator

import pyarrow as pa

from figlang._messages import listed, quoted
from figlang.errors import InputError
from figlang.tables._batches import common_type, make_array, python_values
from figlang.tables._columns import name_key
from figlang.tables._part import Part

_BATCH_BYTES = 2**22


class Union:
    """The rows of several files under all their columns, matched by name in any case."""

    def __init__(self, parts: list[Part], *, name_files: bool) -> None:
        self.parts = parts
        fields: dict[str, list[pa.Field]] = {}
        for part in parts:
            for key, field in zip(_keys(part.schema), part.schema, strict=True):
                fields.setdefault(key, []).append(field)
        self._fields = {
            key: same[0].with_type(common_type(f.type for f in same)).with_nullable(True)
            for key, same in fields.items()
        }
        self.schema = pa.schema(self._fields.values())
        self.file_column = None
        if name_files:
            self.file_column = "file"
            while name_key(self.file_column) in fields:
                self.file_column = f"figlang_{self.file_column}"
            self.schema = self.schema.insert(0, pa.field(self.file_column, pa.string()))

    def require(self, path: str) -> None:
        """Refuse a column that some file lacks, whose rows would pass for empty ones."""
        if path == self.file_column:
            return
        for part in self.parts:
            starts = tuple(f"{name_key(name)}." for name in part.schema.names)
            if part.num_rows and not f"{name_key(path)}.".startswith(starts):
                raise InputError(
                    f"{part.name} has no column {quoted(path)}; it has "
                    f"{listed(part.schema.names)}. Rename its column, or leave the file out."
                )

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        """Stream all rows, joining small files so that each batch is worth its overhead."""
        held: list[pa.RecordBatch] = []
        rows = weight = 0
        for part in self.parts:
            for batch in part.batches(size):
                if held and (rows + batch.num_rows > size or weight > _BATCH_BYTES):
                    yield pa.concat_batches(held)
                    held, rows, weight = [], 0, 0
                held.append(self._conform(batch, part.name))
                rows, weight = rows + batch.num_rows, weight + batch.nbytes
        if held:
            yield pa.concat_batches(held)
        else:
            arrays = [pa.nulls(0, kind) for kind in self.schema.types]
            yield pa.RecordBatch.from_arrays(arrays, schema=self.schema)

    def _conform(self, batch: pa.RecordBatch, name: str) -> pa.RecordBatch:
        own = dict(zip(_keys(batch.schema), batch.columns, strict=True))
        arrays = [make_array([name] * batch.num_rows, pa.string())] if self.file_column else []
        for key, field in self._fields.items():
            if key not in own:
                arrays.append(pa.nulls(batch.num_rows, field.type))
            elif own[key].type == field.type:
                arrays.append(own[key])
            else:
                arrays.append(make_array(python_values(own[key]), field.type))
        return pa.RecordBatch.from_arrays(arrays, schema=self.schema)


def _keys(schema: pa.Schema) -> list[str]:
    """Key columns by their reduced names, unless that would merge two columns of one file."""
    keys = list(map(name_key, schema.names))
    return keys if len(set(keys)) == len(keys) else schema.names
