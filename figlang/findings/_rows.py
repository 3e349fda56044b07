"""Each result beside its group, date, rating and surface sentiment."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any, NamedTuple

from figlang._messages import Notify, counted, inert, quoted
from figlang.analysis import VERDICT, Analysis
from figlang.errors import InputError
from figlang.tables import read_dates, read_labels, read_ratings

Column = Iterable[Any] | None

BLANK = "(blank)"
LOW_RATING, HIGH_RATING = 0.4, 0.8  # of the scale: up to two stars, and from four
CLEARLY = 0.75  # the probability from which a text's sentiment can contradict its rating
_VADER_NEUTRAL = 0.05  # its authors' cut-off
_OPPOSITE = {"positive": "negative", "negative": "positive"}
_BATCH_CHARACTERS = 500_000


class Row(NamedTuple):
    """One text, with all that is known of it."""

    position: int
    result: Analysis
    group: str | None
    date: dt.date | None
    rating: float | None
    rated: str | None
    """The sentiment that the rating implies, unless it is middling."""
    surface: float
    """VADER's compound score."""

    @property
    def confidence(self) -> float:
        """The probability of the text's sentiment."""
        return self.result.probabilities.get(self.result.sentiment or "", 1.0)

    @property
    def is_sarcastic(self) -> bool:
        return (self.result.sarcasm or 0) >= VERDICT

    @property
    def contradicts_rating(self) -> bool:
        return self._opposes(self.rated) and self.confidence >= CLEARLY

    @property
    def contradicts_surface(self) -> bool:
        seeming = "positive" if self.surface > 0 else "negative"
        return abs(self.surface) >= _VADER_NEUTRAL and self._opposes(seeming)

    def _opposes(self, sentiment: str | None) -> bool:
        return sentiment is not None and self.result.sentiment == _OPPOSITE[sentiment]


class Source:
    """Results and their columns. The columns are read at once, so a bad one fails early."""

    def __init__(
        self,
        results: Iterable[Analysis],
        by: Column,
        dates: Column,
        ratings: Column,
        date_order: str | None,
        method: dict[str, Any] | None,
        notify: Notify,
    ) -> None:
        if not isinstance(results, Iterable):
            raise InputError("Expected many results but got one. Pass [result].")
        self._results, self._notify = results, notify
        self.method = method or getattr(results, "method", None)
        self.notes: list[str] = []
        self.names: dict[str, str] = {}
        self.best_rating: float | None = None
        self._columns: dict[str, list[Any]] = {}
        if by is not None:
            labels = read_labels(*self._column("by", by, "group"))
            names = {label: inert(label) for label in set(labels)} | {None: BLANK}
            self._columns["by"] = [names[label] for label in labels]
        if dates is not None:
            cells = self._column("dates", dates, "date")
            self._columns["dates"] = read_dates(*cells, order=date_order, option="date_order", notify=self._note)
        if ratings is not None:
            self._read_ratings(*self._column("ratings", ratings, "rating"))

    def batches(self) -> Iterator[list[Row]]:
        """Go through the results once, a bounded number at a time."""
        cells = [self._columns.get(key, repeat(None)) for key in ("by", "dates", "ratings")]
        results, held, size, total = iter(self._results), [], 0, 0
        for *beside, result in zip(*cells, results, strict=False):
            if not isinstance(result, Analysis):
                raise InputError(
                    f"Expected results but got {type(result).__name__}. "
                    "Pass what figlang.analyze(texts) returns."
                )
            held.append((total, result, *beside))
            size, total = size + len(result.text) + 50, total + 1
            if size >= _BATCH_CHARACTERS:
                yield self._rows(held)
                held, size = [], 0
        self._check_lengths(total + sum(1 for _ in results))
        if held:
            yield self._rows(held)

    def _rows(self, held: list[tuple[Any, ...]]) -> list[Row]:
        from figlang.features import VaderFeatures

        texts = ["" if result.skipped else result.text for _, result, *_ in held]
        surface = VaderFeatures().transform(texts)[:, 0].tolist()
        return [
            Row._make((*cells, self._rated(cells[-1]), score))
            for cells, score in zip(held, surface, strict=True)
        ]

    def _rated(self, rating: float | None) -> str | None:
        if rating is None or not self.best_rating:
            return None
        share = rating / self.best_rating
        return "negative" if share <= LOW_RATING else "positive" if share >= HIGH_RATING else None

    def _read_ratings(self, cells: list[Any], name: str) -> None:
        values, self.best_rating = read_ratings(cells, name, notify=self._note)
        self._columns["ratings"] = values
        highest = max((value for value in values if value is not None), default=None)
        if highest is not None and self._rated(highest) != "positive":
            self._note(
                f"The ratings in {quoted(name)} reach only {highest:g}, and are read as out of "
                f"{self.best_rating:g}. To state another scale, write them as in 2/3."
            )

    def _column(self, argument: str, values: Any, noun: str) -> tuple[list[Any], str]:
        """A column's cells and its name."""
        flat = isinstance(values, Iterable) and len(getattr(values, "shape", ())) < 2
        if not flat or isinstance(values, str | bytes | Mapping):
            raise InputError(
                f"{argument} is a {type(values).__name__}, not a column. "
                f'Pass a value for each text, as in {argument}=frame["{noun}"].'
            )
        labels = getattr(self._results, "labels", None)
        if labels is not None and hasattr(values, "iloc") and not labels.equals(values.index):
            raise InputError(
                f"{argument} has a different index from the texts. Take both from the same rows."
            )
        name = getattr(values, "name", None)
        self.names[argument] = inert(name) if isinstance(name, str) and name else noun
        cells = values.to_pylist() if hasattr(values, "to_pylist") else list(values)
        return cells, self.names[argument]

    def _check_lengths(self, texts: int) -> None:
        for argument, cells in self._columns.items():
            if len(cells) != texts:
                raise InputError(
                    f"{argument} has {counted(len(cells), 'value')} for {counted(texts, 'text')}. "
                    "Pass one value for each text."
                )

    def _note(self, message: str) -> None:
        self.notes.append(message)
        self._notify(message)
