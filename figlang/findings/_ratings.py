"""How far the model agrees with other evidence: the ratings, and the wording's surface."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from figlang.findings._quotes import Clearest, Examples
from figlang.findings._rows import IMPLIED, Row
from figlang.findings._shares import Share

_VADER_NEUTRAL = 0.05  # its authors' cut-off


class Agreement(NamedTuple):
    """The model's sentiment beside the writers' own ratings.

    Attributes
    ----------
    counts : Counter of (rated, sentiment)
        Where ``rated`` is "low", "middle" or "high".
    """

    counts: Counter[tuple[str | None, str | None]]

    @property
    def share(self) -> Share:
        """Of the texts rated low or high, those whose sentiment is on the same side."""
        clear = sum(count for (rated, _), count in self.counts.items() if rated in IMPLIED)
        return Share(sum(self.counts[pair] for pair in IMPLIED.items()), clear)


class Misleading:
    """Finds the sarcastic or idiomatic texts that VADER, a word-list tool, reads the opposite way.

    Where a text has neither figure, a disagreement is as likely to be the model's mistake.
    """

    def __init__(self) -> None:
        self._opposed: dict[int, float] = {}
        self._clearest = Clearest(
            lambda row: self._opposed[row.position] >= _VADER_NEUTRAL,
            lambda row: self._opposed[row.position] * row.confidence,
        )

    def add(self, rows: Sequence[Row]) -> None:
        signs = {"negative": 1, "positive": -1}
        rows = [
            r for r in rows if r.result.sentiment in signs and (r.is_sarcastic or r.result.n_idioms)
        ]
        if rows:
            from figlang.features import VaderFeatures

            surface = VaderFeatures().transform([row.result.text for row in rows])[:, 0].tolist()
            self._opposed = {
                row.position: score * signs[str(row.result.sentiment)]
                for row, score in zip(rows, surface, strict=True)
            }
            self._clearest.add(rows)

    def among(self, texts: int) -> Examples:
        return self._clearest.among(texts)
