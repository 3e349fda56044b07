"""What a collection of texts says."""

import datetime as dt
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from figlang.findings._changes import Shift, Spike
from figlang.findings._expressions import Domain, Expression
from figlang.findings._groups import Group
from figlang.findings._periods import Period
from figlang.findings._quotes import Examples, Quote
from figlang.findings._ratings import Agreement
from figlang.findings._shares import Share
from figlang.findings._tally import Course
from figlang.findings._themes import ThemeFindings

if TYPE_CHECKING:
    import pandas as pd

    from figlang.themes import ThemeModel


class Headline(NamedTuple):
    """One finding in words, on one line and free of control characters."""

    topic: str
    """One of overview, classes, themes, praise, trend, groups, ratings, domains and density."""
    claim: str
    evidence: str
    counts: tuple[tuple[int, int, dict[str, str]], ...] = ()
    """Where each count stands in ``evidence``, and the filters that pick out what it counts."""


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
    themes : list of ThemeFindings
        The most complained of first.
    row_themes : list of str or None
        Each row's main theme.
    mentions : DataFrame or None
        Each sentence's theme, as `figlang.themes.ThemeModel.mentions` gives them.
    theme_model : ThemeModel or None
        To save, and to sort other texts in the same way.
    classes : dict of str to Course
        The largest first.
    sarcastic, hyperbolic : Examples
    misleading : Examples
        Sarcastic or idiomatic texts whose surface sentiment, by VADER, is opposite to the meant.
    agreement : Agreement or None
        None without ratings.
    contradictions : Examples or None
        Among the rated texts, those clearly opposite to their rating.
    negative_sentences : Share
        What a phrase's negative share stands out from.
    phrases : list of Phrase
        Strongest first.
    groups : list of Group
        Column by column. Most surely negative first, and those of under ten texts last.
    date_range : (date, date) or None
        The first and the last.
    periods : list of Period
    shifts : list of Shift
        In the negative share: of all texts first, and then of groups.
    spikes, volume_spikes : list of Spike
        In the negative share, and in the number of texts.
    words, metaphorical_words : int
    idioms, similes, metaphors : list of Expression
        Commonest first. ``metaphors`` leaves out the worn-out uses.
    worn_out_metaphors : list of Expression
    domains : list of Domain
    documents : bool
        Whether the texts are prose, such as speeches, so that figures matter more than complaints.
    columns : list of str
        The names of the columns of ``by``.
    names : dict
        The names of the columns given as ``by``, ``dates``, ``ratings`` and ``classes``.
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
    themes: list[ThemeFindings]
    row_themes: list[str | None]
    mentions: "pd.DataFrame | None" = field(compare=False)
    theme_model: "ThemeModel | None" = field(compare=False)
    classes: dict[str, Course]
    sarcastic: Examples
    hyperbolic: Examples
    misleading: Examples
    agreement: Agreement | None
    contradictions: Examples | None
    negative_sentences: Share
    phrases: list[Phrase]
    groups: list[Group]
    date_range: tuple[dt.date, dt.date] | None
    periods: list[Period]
    shifts: list[Shift]
    spikes: list[Spike]
    volume_spikes: list[Spike]
    words: int
    metaphorical_words: int
    idioms: list[Expression]
    similes: list[Expression]
    metaphors: list[Expression]
    worn_out_metaphors: list[Expression]
    domains: list[Domain]
    documents: bool
    columns: list[str]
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
        """Metaphorical words per 1,000 words, the worn-out ones too."""
        return 1000 * self.metaphorical_words / max(self.words, 1)

    @property
    def idioms_per_1000(self) -> float:
        """Figurative uses of idioms per 1,000 words."""
        return 1000 * sum(idiom.uses for idiom in self.idioms) / max(self.words, 1)

    @property
    def similes_per_1000(self) -> float:
        """Similes per 1,000 words."""
        return 1000 * sum(simile.uses for simile in self.similes) / max(self.words, 1)

    def groups_of(self, column: str) -> list[Group]:
        """The groups of one column of ``by``."""
        return [group for group in self.groups if group.column == column]

    def __repr__(self) -> str:
        return "\n".join(f"{line.claim} {line.evidence}".strip() for line in self.headlines)
