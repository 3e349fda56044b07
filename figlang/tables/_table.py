"""One table over all the files that a user names."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from figlang._messages import Notify, listed, quoted
from figlang._messages import option as spelt
from figlang.errors import InputError
from figlang.tables._columns import (
    column_values,
    flatten,
    is_heading,
    is_text_name,
    name_key,
    reads_as_sentence,
    text_candidates,
)
from figlang.tables._union import Union

BATCH_ROWS = 2048
_SAMPLE_ROWS = 500


class Table:
    """The rows of some files, which can be streamed any number of times. See `open_table`.

    Attributes
    ----------
    name : str
        What messages call the input.
    paths : list of Path
        The files read, which no output may replace.
    schema : pyarrow.Schema
        The columns. Those of CSV and TSV are strings, exactly as written.
    num_rows : int
        How many rows `batches` gives.
    file_column : str or None
        The column that names each row's file, when the input is a folder, a glob or several files.
    is_text : bool
        Whether the input is plain text, whose columns are ``line`` and ``text``.
    is_prose : bool
        Whether it is plain text that is not a list of lines.
    notify : callable
        Where notices go.
    """

    def __init__(
        self, name: str, paths: list[Path], union: Union, notify: Notify, cleanup: ExitStack
    ) -> None:
        self.name, self.paths, self.notify = name, paths, notify
        self.schema, self.file_column = union.schema, union.file_column
        self.num_rows = sum(part.num_rows for part in union.parts)
        self.is_text = all(part.unit for part in union.parts)
        self.is_prose = self.is_text and any(part.unit != "line" for part in union.parts)
        self._union, self._cleanup = union, cleanup

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Delete the temporary copy of a pipe's contents."""
        self._cleanup.close()

    def batches(self, size: int = BATCH_ROWS) -> Iterator[pa.RecordBatch]:
        """Stream the rows in order, at most `size` at a time. No rows make one empty batch."""
        return self._union.batches(size)

    def read(self, *columns: str) -> list[list[Any]]:
        """Load whole columns as lists, in one pass: ``texts, labels = table.read(a, b)``."""
        lists: list[list[Any]] = [[] for _ in columns]
        for batch in self.batches():
            for values, column in zip(lists, columns, strict=True):
                values.extend(column_values(batch, column))
        return lists

    def find_column(self, name: str, option: str = "name") -> str:
        """Give the table's own spelling of a column's name or dotted path.

        Parameters
        ----------
        name : str
            As the user typed it; case, spaces and underscores need not match.
        option : str
            The parameter to mention if there is no such column.
        """
        wanted = [name] + [name.removeprefix(part.wrapper) for part in self._union.parts]
        for reduce in (str, name_key):
            keys = set(map(reduce, wanted))
            found = [path for path in self._sample if reduce(path) in keys]
            if len(found) == 1:
                self._union.require(found[0])
                return found[0]
        if self.is_text:
            raise InputError(
                f"{self.name} is read as plain text, so it has no column {quoted(name)}. "
                f"If it is a table, pass {spelt('format', 'csv')}."
            )
        close = found or get_close_matches(name, self._sample, n=1)
        fix = spelt(option, close[0]) if close else f"one of them to {spelt(option)}"
        raise InputError(
            f"{self.name} has no column {quoted(name)}; it has {listed(self._sample)}. Pass {fix}."
        )

    def text_column(self, name: str | None = None, *, exclude: Collection[str] = ()) -> str:
        """Give the column of texts: the one named, or else the obvious one, with a notice.

        Parameters
        ----------
        name : str, optional
            The user's choice.
        exclude : collection of str
            Columns that have another role, such as the label.
        """
        if name is not None:
            return self._not_a_record(self.find_column(name))
        if self.is_text:
            return "text"
        taken = {*exclude, self.file_column}
        free = {path: cells for path, cells in self._sample.items() if path not in taken}
        candidates = text_candidates(free)
        empty = [name for name in free if not free[name] and is_text_name(name, surely=True)]
        if empty and not any(map(is_text_name, candidates)):
            extent = f" in its first {_SAMPLE_ROWS} rows" * (self.num_rows > _SAMPLE_ROWS)
            raise InputError(
                f"The column {quoted(empty[0])} of {self.name} is empty{extent}. "
                f"Export it again, or pass {spelt('name')} with one of {listed(free)}."
            )
        if len(candidates) != 1:
            raise InputError(
                f"{self.name} has no one obvious column of texts. "
                f"Pass {spelt('name')} with one of {listed(candidates or free or self._sample)}."
            )
        column = candidates[0]
        self._union.require(column)
        alone = any(part.is_grid and len(part.schema) == 1 for part in self._union.parts)
        if reads_as_sentence(column) or (alone and not is_heading(column)):
            raise InputError(
                f"{self.name} has {quoted(column)} where the name of its texts belongs. "
                f"If that is a text, pass {spelt('header', False)}; "
                f"if it is the name, pass it to {spelt('name')}."
            )
        doubtful = " " in column and not is_text_name(column)
        hint = f" If that is a text, pass {spelt('header', False)}." * doubtful
        self.notify(f"Reading texts from the column {quoted(column)}.{hint}")
        return column

    def _not_a_record(self, column: str) -> str:
        fields = [path for path in self._sample if path.startswith(f"{column}.")]
        if fields and not self._sample[column]:
            raise InputError(
                f"{quoted(column)} in {self.name} holds records, not texts. "
                f"Pass {spelt('name')} with one of {listed(fields)}."
            )
        return column

    @cached_property
    def _sample(self) -> dict[str, list[Any]]:
        return flatten(next(self.batches(_SAMPLE_ROWS)))
