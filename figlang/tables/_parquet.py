"""Reading and writing Parquet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from figlang.errors import InputError
from figlang.tables._batches import make_array
from figlang.tables._columns import unique_names
from figlang.tables._part import Part
from figlang.tables._source import Source

_ROW_GROUP_BYTES = 2**25


@contextmanager
def _open(source: Source) -> Iterator[pq.ParquetFile]:
    try:
        with source.open() as file:
            # The first two settings read a page at a time, not a whole row group. In nanoseconds,
            # the last would wrap round after the year 2262.
            yield pq.ParquetFile(
                file, buffer_size=2**20, pre_buffer=False, coerce_int96_timestamp_unit="us"
            )
    except (pa.ArrowException, OSError) as error:
        raise InputError(
            f"{source.name} is damaged or is not a Parquet file. Export it again."
        ) from error


def read_parquet(source: Source) -> Part:
    """Describe a Parquet file from its footer."""
    with _open(source) as file:
        stored, count = file.schema_arrow, file.metadata.num_rows
        fields = [f.with_type(pa.string()) if _is_text(file, f) else f for f in stored]
    # pandas keeps a named range index in the metadata alone.
    indexes = (stored.pandas_metadata or {}).get("index_columns", ())
    spans = {
        str(i["name"]): range(i["start"], i["stop"], i["step"])
        for i in indexes
        if isinstance(i, dict) and i["name"] is not None
    }
    spans = {name: span for name, span in spans.items() if len(span) == count}
    fields[:0] = [pa.field(name, pa.int64()) for name in spans]
    schema = pa.schema(map(pa.Field.with_name, fields, unique_names([f.name for f in fields])))

    def batches(size: int) -> Iterator[pa.RecordBatch]:
        done = 0
        with _open(source) as file:
            for batch in file.iter_batches(size):
                index = [
                    make_array(span[done:][: len(batch)], pa.int64()) for span in spans.values()
                ]
                yield pa.RecordBatch.from_arrays(index + batch.columns, schema=schema)
                done += len(batch)

    return Part(source.name, schema, count, batches)


def _is_text(file: pq.ParquetFile, field: pa.Field) -> bool:
    """Tell whether a column of bytes is all UTF-8: Impala and older Spark write strings so."""
    if field.type not in (pa.binary(), pa.large_binary()):
        return False
    try:
        for batch in file.iter_batches(1000, columns=[field.name]):
            batch[0].cast(pa.string())
    except pa.ArrowInvalid:
        return False
    return True


def write_parquet(batches: Iterable[pa.RecordBatch], file: IO[bytes], schema: pa.Schema) -> None:
    """Write batches, gathered into row groups large enough to compress well."""
    held, size = [], 0
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            held.append(batch)
            size += batch.nbytes
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(held))
                held, size = [], 0
        if held:
            writer.write_table(pa.Table.from_batches(held))
