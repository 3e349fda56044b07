"""What is found in one text."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from figlang.idioms import Triple

VERDICT = 0.5
"""The probability from which a text is sarcastic or ironic, and an idiom figurative."""


class Metaphor(NamedTuple):
    """A word used metaphorically: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    score: float
    pos: str
    """Its part of speech, one of `figlang.text.TAGS`."""


class IdiomUse(NamedTuple):
    """An idiom's wording in a text: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    idiom: str
    meaning: str
    triple: Triple
    """The idiom's own (positive, negative, other), whatever its use here."""
    figurative: bool
    score: float
    """The probability that this use is figurative."""
    negated: bool


class Sentence(NamedTuple):
    """A sentence, scored in its context: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    sarcasm: float
    polarity: float
    sentiment: str


@dataclass(frozen=True, slots=True)
class Analysis:
    """The reading of one text. If it was skipped, scores are None and lists are empty.

    Attributes
    ----------
    text : str
    sentiment : {"negative", "neutral", "positive"}
        As the writer meant it.
    polarity : float
        From -5 to 5, on the side of zero that ``sentiment`` names, and within ±1 if neutral.
    sarcasm, irony : float
        Probabilities for ordinary text, where both are rare. 0.5 is the verdict.
    irony_type : {"polarity contrast", "situational", "other"} or None
        None when ``irony`` is below 0.5.
    mixed : bool
        Whether the text holds both clearly positive and clearly negative sentences.
    skipped : {"empty", "not English"} or None
    probabilities : dict
        Of each sentiment.
    n_words : int
    metaphors : list of Metaphor
    idioms : list of IdiomUse
        Literal uses too, with ``figurative`` false.
    sentences : list of Sentence
    """

    text: str
    sentiment: str | None = None
    polarity: float | None = None
    sarcasm: float | None = None
    irony: float | None = None
    irony_type: str | None = None
    mixed: bool | None = None
    skipped: str | None = None
    probabilities: dict[str, float] = field(default_factory=dict)
    n_words: int = 0
    metaphors: list[Metaphor] = field(default_factory=list)
    idioms: list[IdiomUse] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)

    @property
    def most_negative_sentence(self) -> Sentence | None:
        """The negative sentence of lowest polarity, if there is one."""
        negative = [sentence for sentence in self.sentences if sentence.sentiment == "negative"]
        return min(negative, key=lambda sentence: sentence.polarity, default=None)

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, as values that JSON can hold."""
        values = {item.name: getattr(self, item.name) for item in fields(self)}
        for name in ("metaphors", "idioms", "sentences"):
            values[name] = [span._asdict() for span in values[name]]
        return values

    def _repr_html_(self) -> str:
        from figlang.analysis._display import notebook_html

        return notebook_html([self])
