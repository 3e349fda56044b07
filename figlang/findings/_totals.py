"""The one count of results by group, behind tables and pages alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa

from figlang.analysis import VERDICT, Analysis
from figlang.tables import append_columns, column_texts, make_batch, merge_spellings

Names = tuple[str | None, ...]  # a group's value in each of its columns

_COUNTS = ("texts", "skipped", "negative", "mixed", "sarcastic", "words", "metaphors", "idioms")
_RATES = {f"{spans}_per_1000_words": spans for spans in ("metaphors", "idioms")}
_SCHEMA = pa.schema(dict.fromkeys(_COUNTS, pa.int64()) | dict.fromkeys(_RATES, pa.float64()))


class Totals:
    """Counts of texts, and metaphors and figurative idioms per 1,000 words, for each group.

    Parameters
    ----------
    by : str or sequence of str, optional
        The input columns that name each row's group. Several give a group for each combination.
    file : str
        Without `by`, all rows make one group: this name, in the column ``file``.

    Examples
    --------
    >>> totals = Totals("shop")
    >>> results = [Analysis("Fine by me.", "neutral", n_words=3), Analysis("", skipped="empty")]
    >>> totals.add(pa.record_batch({"shop": ["a", "A "]}), results)
    >>> totals.to_arrow().select(["shop", "texts", "skipped", "words"]).to_pylist()
    [{'shop': 'a', 'texts': 2, 'skipped': 1, 'words': 3}]
    """

    def __init__(self, by: str | Sequence[str] | None = None, file: str = "") -> None:
        self._by, self._file = [by] if isinstance(by, str) else list(by or ()), file
        self._counts: defaultdict[Names, Counter[str]] = defaultdict(Counter)

    def add(self, batch: pa.RecordBatch, results: Iterable[Analysis]) -> None:
        """Count a batch's results, as `Job.analyses` gives the two."""
        columns = [column_texts(batch, name) for name in self._by]
        groups = zip(*columns or [[self._file] * len(batch)], strict=True)
        for names, result in zip(groups, results, strict=True):
            self.count(names, result)

    def count(self, names: Names, result: Analysis) -> None:
        """Count one result in the group that has these names, one for each column of `by`."""
        counts = self._counts[names]
        counts["texts"] += 1
        counts[result.sentiment or "skipped"] += 1
        counts["mixed"] += bool(result.mixed)
        counts["sarcastic"] += (result.sarcasm or 0) >= VERDICT
        counts["words"] += result.n_words
        counts["metaphors"] += result.n_metaphors
        counts["idioms"] += result.n_idioms

    def groups(self) -> dict[Names, Counter[str]]:
        """Return each group's counts, in the order first seen. "Kettle" and "kettle " are one."""
        sizes: defaultdict[int, Counter[str | None]] = defaultdict(Counter)
        for names, counts in self._counts.items():
            for column, name in enumerate(names):
                sizes[column][name] += counts["texts"]
        spellings = list(map(merge_spellings, sizes.values()))
        merged: defaultdict[Names, Counter[str]] = defaultdict(Counter)
        for names, counts in self._counts.items():
            merged[tuple(map(dict.get, spellings, names))].update(counts)
        return merged

    def to_arrow(self) -> pa.RecordBatch:
        """Return a row a group, in the order first seen."""
        groups, headings = self.groups(), self._by or ["file"]
        columns: dict[str, list[Any]] = {key: [g[key] for g in groups.values()] for key in _COUNTS}
        for rate, spans in _RATES.items():
            pairs = zip(columns[spans], columns["words"], strict=True)
            columns[rate] = [round(1000 * n / words, 2) if words else None for n, words in pairs]
        names = {heading: [key[i] for key in groups] for i, heading in enumerate(headings)}
        first = make_batch(names, pa.schema(dict.fromkeys(names, pa.string())))
        return append_columns(first, make_batch(columns, _SCHEMA))
