"""The results for many texts, and their forms as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from figlang.analysis._display import table_html
from figlang.analysis._result import Analysis, notebook_row

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_ROWS_SHOWN = 20


@dataclass(frozen=True, repr=False, eq=False)
class Results(Sequence[Analysis]):
    """An `Analysis` for each text, in order.

    Attributes
    ----------
    method : dict
        The model's version and the thresholds, as `Analyzer.method` gives them.
    labels : pandas.Index or None
        The index of the texts, if they came from pandas.
    """

    _items: list[Analysis]
    method: dict[str, Any]
    labels: "pd.Index | None" = None

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Analysis]:
        return iter(self._items)

    @overload
    def __getitem__(self, index: int) -> Analysis: ...
    @overload
    def __getitem__(self, index: slice) -> "Results": ...
    def __getitem__(self, index: int | slice) -> "Analysis | Results":
        if not isinstance(index, slice):
            return self._items[index]
        labels = None if self.labels is None else self.labels[index]
        return Results(self._items[index], self.method, labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Results | list) and self._items == list(other)

    def __repr__(self) -> str:
        return f"<Results for {len(self):,} texts>"

    def _repr_html_(self) -> str:
        return table_html(list(map(notebook_row, self._items[:_ROWS_SHOWN])), len(self))

    def to_frame(self) -> "pd.DataFrame":
        """A row a text. Texts that came from pandas keep their index."""
        import pandas as pd

        from figlang.analysis._columns import TEXT_SCHEMA, frame_types, text_columns

        columns = {"text": [item.text for item in self], **text_columns(self)}
        types = {"text": "string", **frame_types(TEXT_SCHEMA)}
        return pd.DataFrame(columns, index=self.labels).astype(types)

    def spans(self) -> "pd.DataFrame":
        """A concordance: a row a figure, in its context. The index is that of its text."""
        import pandas as pd

        from figlang.analysis._columns import frame_types
        from figlang.analysis._concordance import SPAN_SCHEMA, span_columns

        rows, columns = span_columns(self)
        index = pd.Index(rows, dtype=int, name="row") if self.labels is None else self.labels[rows]
        return pd.DataFrame(columns, index=index).astype(frame_types(SPAN_SCHEMA))

    def to_arrow(self) -> "pa.RecordBatch":
        """The columns that ``figlang analyze`` adds: those of `to_frame` but for the text."""
        from figlang.analysis._columns import TEXT_SCHEMA, text_columns
        from figlang.tables import make_batch

        return make_batch(text_columns(self), TEXT_SCHEMA)

    @classmethod
    def from_arrow(
        cls, texts: Sequence[str], columns: "pa.RecordBatch", method: dict[str, Any]
    ) -> "Results":
        """Undo `to_arrow`, given the texts and the `method`, which its columns leave out."""
        from figlang.analysis._columns import from_row

        return cls(
            [from_row(*pair) for pair in zip(texts, columns.to_pylist(), strict=True)], method
        )

    def spans_to_arrow(self) -> tuple[list[int], "pa.RecordBatch"]:
        """The position of each span's text, and the columns of `spans`."""
        from figlang.analysis._concordance import SPAN_SCHEMA, span_columns
        from figlang.tables import make_batch

        rows, columns = span_columns(self)
        return rows, make_batch(columns, SPAN_SCHEMA)
