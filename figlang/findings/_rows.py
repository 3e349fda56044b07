"""Each result beside its groups, date, rating and class."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from figlang._messages import Notify, counted, inert, listed, quoted
from figlang.analysis import VERDICT, Analysis
from figlang.errors import InputError
from figlang.findings._uses import Use, find_uses
from figlang.tables import read_dates, read_labels, read_ratings

Column = Iterable[Any] | None

BLANK = "(blank)"
LOW_RATING = 0.4
"""The share of the scale up to which a rating is low: two stars of five."""
HIGH_RATING = 0.8
"""The share of the scale from which a rating is high: four stars of five."""
CLEARLY = 0.75
"""The probability from which a text's sentiment can contradict its rating."""
IMPLIED = {"low": "negative", "high": "positive"}
_OPPOSITE = {"low": "positive", "high": "negative"}
_BATCH_CHARACTERS = 500_000


class Row(NamedTuple):
    """One text, with all that is known of it.

    Attributes
    ----------
    position : int
        Among the results, from 0.
    result : Analysis
    uses : list of Use
        Its figures.
    groups : tuple of str
        One for each column of ``by``.
    date : date or None
    rating : float or None
    rated : {"low", "middle", "high"} or None
    label : str or None
        Its value in ``classes``.
    """

    position: int
    result: Analysis
    uses: list[Use]
    groups: tuple[str, ...]
    date: dt.date | None
    rating: float | None
    rated: str | None
    label: str | None

    @property
    def confidence(self) -> float:
        """The probability of the text's sentiment."""
        return self.result.probabilities.get(self.result.sentiment or "", 1.0)

    @property
    def is_sarcastic(self) -> bool:
        """Whether the text as a whole is."""
        return (self.result.sarcasm or 0) >= VERDICT

    @property
    def is_hyperbolic(self) -> bool:
        """Whether the text as a whole is."""
        return (self.result.hyperbole or 0) >= VERDICT

    @property
    def agrees_with_rating(self) -> bool:
        """Whether it is negative and rated low, or positive and rated high."""
        return self.rated in IMPLIED and self.result.sentiment == IMPLIED[self.rated]

    @property
    def contradicts_rating(self) -> bool:
        """Whether it is clearly the opposite of a low or a high rating."""
        opposite = self.rated in _OPPOSITE and self.result.sentiment == _OPPOSITE[self.rated]
        return opposite and self.confidence >= CLEARLY


class Source:
    """Results and their columns. The columns are read at once, so a bad one fails early."""

    def __init__(
        self,
        results: Iterable[Analysis],
        columns: Mapping[str, Any],
        date_order: str | None,
        notify: Notify,
    ) -> None:
        if not isinstance(results, Iterable):
            raise InputError("Expected many results but got one. Pass [result].")
        self._results, self._notify = results, notify
        self._lengths: dict[str, int] = {}
        self.notes: list[str] = []
        self.names: dict[str, str] = {}
        self.groups: dict[str, list[str]] = {}
        self.dates: list[dt.date | None] = []
        self.ratings: list[float | None] = []
        self.classes: list[str] = []
        self.best_rating: float | None = None
        if (by := columns["by"]) is not None:
            self._read_groups(by)
        if (dates := columns["dates"]) is not None:
            cells = self._column("dates", dates, "date")
            self.dates = read_dates(
                *cells, order=date_order, option="date_order", notify=self._note
            )
        if (ratings := columns["ratings"]) is not None:
            self._read_ratings(*self._column("ratings", ratings, "rating"))
        if (classes := columns["classes"]) is not None:
            self.classes = _names(*self._column("classes", classes, "class"))

    def batches(self) -> Iterator[list[Row]]:
        """Go through the results once, a bounded number at a time."""
        rows, size, total = [], 0, 0
        shortest = min(self._lengths.values(), default=float("inf"))
        for total, result in enumerate(self._results, 1):
            if not isinstance(result, Analysis):
                raise InputError(
                    f"Expected results but got {type(result).__name__}. "
                    "Pass what figlang.analyze(texts) returns."
                )
            if total <= shortest:
                rows.append(self._row(total - 1, result))
            if (size := size + len(result.text) + 50) >= _BATCH_CHARACTERS:
                yield rows
                rows, size = [], 0
        for argument, length in self._lengths.items():
            if length != total:
                raise InputError(
                    f"{argument} has {counted(length, 'value')} for {counted(total, 'text')}. "
                    "Pass one value for each text."
                )
        yield rows

    def beside(self, position: int) -> tuple[tuple[str, ...], dt.date | None, float | None]:
        """A row's groups, date and rating."""
        return (
            tuple([names[position] for names in self.groups.values()]),
            self.dates[position] if self.dates else None,
            self.ratings[position] if self.ratings else None,
        )

    def _row(self, position: int, result: Analysis) -> Row:
        groups, date, rating = self.beside(position)
        label = self.classes[position] if self.classes else None
        uses = find_uses(result)
        return Row(position, result, uses, groups, date, rating, self._rated(rating), label)

    def _rated(self, rating: float | None) -> str | None:
        if rating is None or not self.best_rating:
            return None
        share = rating / self.best_rating
        return "low" if share <= LOW_RATING else "high" if share >= HIGH_RATING else "middle"

    def _read_groups(self, by: Any) -> None:
        headings = list(by.columns) if hasattr(by, "columns") else None
        if headings is not None and len(set(map(inert, headings))) < max(len(headings), 1):
            raise InputError(f"by has the columns {listed(headings)}. Pass each one once.")
        for heading in [None] if headings is None else headings:
            values = by if headings is None else by[heading]
            cells, name = self._column("by", values, "group" if heading is None else inert(heading))
            self.groups[name] = _names(cells, name)
        self.names["by"] = " and ".join(self.groups)

    def _read_ratings(self, cells: list[Any], name: str) -> None:
        self.ratings, self.best_rating = read_ratings(cells, name, notify=self._note)
        highest = max((value for value in self.ratings if value is not None), default=None)
        if highest is not None and self._rated(highest) != "high":
            self._note(
                f"The ratings in {quoted(name)} reach only {highest:g}, and are read as out of "
                f"{self.best_rating:g}. To state another scale, write them as in 2/3."
            )

    def _column(self, argument: str, values: Any, noun: str) -> tuple[list[Any], str]:
        """A column's cells and its name."""
        cells = read_column(self._results, argument, values, noun)
        name = getattr(values, "name", None)
        self.names[argument] = inert(name) if isinstance(name, str) and name else noun
        self._lengths[argument] = len(cells)
        return cells, self.names[argument]

    def _note(self, message: str) -> None:
        self.notes.append(message)
        self._notify(message)


def read_column(results: Any, argument: str, values: Any, noun: str) -> list[Any]:
    """The cells of a column that should have one for each of the results."""
    flat = isinstance(values, Iterable) and len(getattr(values, "shape", ())) < 2
    if not flat or isinstance(values, str | bytes | Mapping):
        raise InputError(
            f"{argument} is a {type(values).__name__}, not a column. "
            f'Pass a value for each text, as in {argument}=frame["{noun}"].'
        )
    labels = getattr(results, "labels", None)
    if labels is not None and hasattr(values, "iloc") and not labels.equals(values.index):
        raise InputError(
            f"{argument} has a different index from the texts. Take both from the same rows."
        )
    return values.to_pylist() if hasattr(values, "to_pylist") else list(values)


def _names(cells: list[Any], column: str) -> list[str]:
    """One spelling for each label, fit to be shown."""
    labels = read_labels(cells, column)
    names = {label: inert(label) for label in set(labels)} | {None: BLANK}
    return [names[label] for label in labels]
