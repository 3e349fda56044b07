"""Reading and writing Parquet."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from figlang.errors import InputError
from figlang.tables._columns import unique_names
from figlang.tables._part import Part
from figlang.tables._source import Source

_ROW_GROUP_BYTES = 2**25


@contextmanager
def _open(source: Source) -> Iterator[pq.ParquetFile]:
    try:
        with source.open() as file:
            # These two settings read a page at a time, not a whole row group.
            yield pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
    except (pa.ArrowException, OSError) as error:
        raise InputError(
            f"{source.name} is damaged or is not a Parquet file. Export it again."
        ) from error


def read_parquet(source: Source) -> Part:
    """Describe a Parquet file from its footer."""
    with _open(source) as file:
        fields, count = file.schema_arrow, file.metadata.num_rows
    schema = pa.schema(map(pa.Field.with_name, fields, unique_names(fields.names)))

    def batches(size: int) -> Iterator[pa.RecordBatch]:
        with _open(source) as file:
            for batch in file.iter_batches(size):
                yield pa.RecordBatch.from_arrays(batch.columns, schema=schema)

    return Part(source.name, schema, count, batches)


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
