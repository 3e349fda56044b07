"""Results added up by file or by group, as they stream past."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from figlang.analysis import VERDICT, Analysis
from figlang.tables import append_columns, column_texts, make_batch, read_labels

_COUNTS = ("texts", "skipped", "negative", "mixed", "sarcastic", "words", "metaphors", "idioms")
_RATES = {f"{spans}_per_1000_words": spans for spans in ("metaphors", "idioms")}
_SCHEMA = pa.schema(dict.fromkeys(_COUNTS, pa.int64()) | dict.fromkeys(_RATES, pa.float64()))


class Totals:
    """Counts of texts, and metaphors and figurative idioms per 1,000 words, for each group.

    Parameters
    ----------
    by : str, optional
        The input column that names each row's group.
    file : str
        Without `by`, all rows make one group: this name, in the column ``file``.

    Examples
    --------
    >>> totals = Totals("shop")
    >>> results = [Analysis("Fine by me.", n_words=3), Analysis("", skipped="empty")]
    >>> totals.add(pa.record_batch({"shop": ["a", "A "]}), results)
    >>> totals.to_arrow().select(["shop", "texts", "skipped", "words"]).to_pylist()
    [{'shop': 'a', 'texts': 2, 'skipped': 1, 'words': 3}]
    """

    def __init__(self, by: str | None = None, file: str = "") -> None:
        self._by, self._file = by, file
        self._groups: defaultdict[str | None, Counter[str]] = defaultdict(Counter)

    def add(self, batch: pa.RecordBatch, results: Iterable[Analysis]) -> None:
        """Count a batch's results, as `Job.analyses` gives the two."""
        groups: list[str | None] = [self._file] * len(batch)
        if self._by:  # "Kettle" and "kettle " are one group, as in the report
            known = filter(None, self._groups)
            groups = read_labels(column_texts(batch, self._by), self._by, known=known)
        for result, group in zip(results, groups, strict=True):
            self._groups[group].update(
                texts=1,
                skipped=int(result.skipped is not None),
                negative=int(result.sentiment == "negative"),
                mixed=int(bool(result.mixed)),
                sarcastic=int((result.sarcasm or 0) >= VERDICT),
                words=result.n_words,
                metaphors=len(result.metaphors),
                idioms=sum(use.figurative for use in result.idioms),
            )

    def to_arrow(self) -> pa.RecordBatch:
        """Return a row a group, in the order first seen."""
        groups = self._groups.values()
        columns: dict[str, list[Any]] = {key: [group[key] for group in groups] for key in _COUNTS}
        for rate, spans in _RATES.items():
            columns[rate] = [
                round(1000 * group[spans] / group["words"], 2) if group["words"] else None
                for group in groups
            ]
        name = self._by or "file"
        names = make_batch({name: list(self._groups)}, pa.schema({name: pa.string()}))
        return append_columns(names, make_batch(columns, _SCHEMA))
