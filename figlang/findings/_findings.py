"""What a collection of texts says."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from figlang.findings._groups import Group, Period, Shift
from figlang.findings._quotes import Examples, Expression, Quote
from figlang.findings._shares import Share


class Headline(NamedTuple):
    """One finding in words, on one line and free of control characters."""

    topic: str
    """One of overview, phrases, trend, groups, ratings, surface and density."""
    claim: str
    evidence: str


class Phrase(NamedTuple):
    """A phrase that is over-represented in negative sentences."""

    text: str
    """Its commonest wording. Other inflections count too."""
    negative: Share
    """The negative sentences among all that hold it."""
    related: list[str]
    """Other such phrases, which often come in the same sentences."""
    quotes: list[Quote]
    group: str | None
    """The group that most of its negative sentences come from, if one stands out."""
    rows: list[int]
    """The positions of the texts that hold it in a negative sentence."""
    beyond_chance: bool
    """Whether it still stands out after allowing for the number of phrases tried."""


@dataclass(frozen=True, repr=False)
class Findings:
    """Everything that the report says, as plain values. Printing it shows the headlines.

    Shares are of the texts that were read, so they leave out the skipped ones.

    Attributes
    ----------
    rows : int
        Every result, skipped or not.
    skipped : dict
        The number of texts skipped for each reason.
    negative, neutral, positive, mixed : Share
    sarcastic : Examples
    misleading : Examples
        Texts whose surface sentiment, by VADER, is the opposite of the meant one.
    contradictions : Examples or None
        Among the rated texts, those clearly opposite to their rating. None without ratings.
    negative_sentences : Share
        What a phrase's negative share stands out from.
    phrases : list of Phrase
        Strongest first.
    groups : list of Group
        Most surely negative first, and those of under ten texts last.
    date_range : (date, date) or None
        The first and the last.
    periods : list of Period
    shifts : list of Shift
    words : int
    idioms, metaphors : list of Expression
        Commonest first. ``metaphors`` leaves out the worn-out ones.
    worn_out_metaphors : list of Expression
    names : dict
        The names of the columns given as ``by``, ``dates`` and ``ratings``.
    best_rating : float or None
        The top of the ratings' scale.
    notes : list of str
        What was blank or unreadable in the columns.
    method : dict or None
        The model's version and the thresholds, if they are known.
    headlines : list of Headline
        The findings that stand out, in words. The first gives the overall shares.
    """

    rows: int
    skipped: dict[str, int]
    negative: Share
    neutral: Share
    positive: Share
    mixed: Share
    sarcastic: Examples
    misleading: Examples
    contradictions: Examples | None
    negative_sentences: Share
    phrases: list[Phrase]
    groups: list[Group]
    date_range: tuple[dt.date, dt.date] | None
    periods: list[Period]
    shifts: list[Shift]
    words: int
    idioms: list[Expression]
    metaphors: list[Expression]
    worn_out_metaphors: list[Expression]
    names: dict[str, str]
    best_rating: float | None
    notes: list[str]
    method: dict[str, Any] | None
    headlines: list[Headline] = field(default_factory=list)

    @property
    def texts(self) -> int:
        """The number of texts that were read."""
        return self.negative.whole

    @property
    def metaphors_per_1000(self) -> float:
        """Metaphors per 1,000 words, the worn-out ones too."""
        return self._per_1000(self.metaphors + self.worn_out_metaphors)

    @property
    def idioms_per_1000(self) -> float:
        """Figurative uses of idioms per 1,000 words."""
        return self._per_1000(self.idioms)

    def __repr__(self) -> str:
        return "\n".join(f"{line.claim} {line.evidence}".strip() for line in self.headlines)

    def _per_1000(self, expressions: list[Expression]) -> float:
        return 1000 * sum(expression.uses for expression in expressions) / max(self.words, 1)
