"""What is found in one text."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from figlang._arrays import FloatArray
from figlang.analysis._display import CHARACTERS_SHOWN, Mark, row_html, table_html
from figlang.idioms import Triple
from figlang.text import CONTENT_TAGS, Ignored, lemma

VERDICT = 0.5
"""The probability from which a text is sarcastic, ironic or hyperbolic, and an idiom or a
comparison figurative."""
WORN_OUT = 0.35
"""The novelty below which a metaphor is worn out."""
_FRESH_SHOWN = 8


class Metaphor(NamedTuple):
    """One or more words used as a metaphor: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    score: float
    pos: str
    """The part of speech of ``head``, one of `figlang.text.TAGS`."""
    novelty: float | None = None
    """From 0, worn out, to 1, fresh."""
    domain: str | None = None
    """Where the image comes from, such as "journey" or "war"."""
    n_words: int = 1
    """How many of its words are metaphorical."""
    head: str = ""
    """The surest of those, in lower case. The score and the domain are this word's."""

    @property
    def worn_out(self) -> bool:
        """Whether it is so usual that no reader notices it, as with "in May" or "take time"."""
        return self.pos not in CONTENT_TAGS or (
            self.novelty is not None and self.novelty < WORN_OUT
        )


class Simile(NamedTuple):
    """A figurative comparison: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    vehicle: str
    """What the subject is likened to, without its article: "wind" in "ran like the wind"."""
    score: float
    """The probability that the comparison is figurative."""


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
    hyperbole: float | None = None


SPANS: dict[str, Any] = {
    "metaphors": Metaphor,
    "idioms": IdiomUse,
    "similes": Simile,
    "sentences": Sentence,
    "ignored": Ignored,
}
"""The attributes of `Analysis` that are lists, and what each holds."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The reading of one text. If it was skipped, scores are None and it has no figures.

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
    hyperbole : float
        A probability, as for ``sarcasm``.
    similes : list of Simile
    ignored : list of Ignored
        The markup, quotes and signatures that were not scored.
    topic, sentence_topics : arrays of shape (width,) and (n_sentences, width)
        Unit vectors for what the text and its sentences are about. None, unless the analyzer was
        made with ``topics=True``.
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
    hyperbole: float | None = None
    similes: list[Simile] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)
    topic: FloatArray | None = field(default=None, compare=False, repr=False)
    sentence_topics: FloatArray | None = field(default=None, compare=False, repr=False)

    @property
    def n_metaphors(self) -> int:
        """The number of metaphorical words."""
        return sum(metaphor.n_words for metaphor in self.metaphors)

    @property
    def n_idioms(self) -> int:
        """The number of idioms that are used figuratively."""
        return sum(use.figurative for use in self.idioms)

    @property
    def n_similes(self) -> int:
        """The number of similes."""
        return len(self.similes)

    @property
    def fresh_metaphors(self) -> list[Metaphor]:
        """The metaphors that are not worn out, freshest first."""
        fresh = [metaphor for metaphor in self.metaphors if not metaphor.worn_out]
        return sorted(fresh, key=lambda metaphor: -(metaphor.novelty or 0))

    @property
    def most_negative_sentence(self) -> Sentence | None:
        """The negative sentence of lowest polarity, if there is one."""
        negative = [sentence for sentence in self.sentences if sentence.sentiment == "negative"]
        return min(negative, key=lambda sentence: sentence.polarity, default=None)

    def figures(self) -> list[dict[str, Any]]:
        """List the figures of every kind, in order.

        Returns
        -------
        list of dict
            Each one's own fields, with ``kind``, ``lemma``, ``score`` and ``figurative``, which is
            false only for an idiom used literally. Sarcasm and hyperbole span their sentences.

        Examples
        --------
        >>> result = Analysis("Time flies.", metaphors=[Metaphor(5, 10, "flies", 0.9, "VERB")])
        >>> [(figure["kind"], figure["lemma"]) for figure in result.figures()]
        [('metaphor', 'fly')]
        """
        found: list[tuple[Any, str, str | None, float]] = [
            (sentence, kind, None, score) for sentence, kind, score in _marked_sentences(self)
        ]
        found += [(use, "idiom", use.idiom, use.score) for use in self.idioms]
        found += [(s, "simile", " ".join(s.vehicle.lower().split()), s.score) for s in self.similes]
        found += [(m, "metaphor", lemma(m.head or m.text, m.pos), m.score) for m in self.metaphors]
        return [
            {"kind": kind, "figurative": True, **span._asdict(), "lemma": root, "score": score}
            for span, kind, root, score in sorted(found, key=lambda figure: figure[0].start)
        ]

    def to_dict(self) -> dict[str, Any]:
        """Every attribute but the vectors, as values that JSON can hold."""
        values = {item.name: getattr(self, item.name) for item in fields(self) if item.compare}
        for name in SPANS:
            values[name] = [span._asdict() for span in values[name]]
        return values

    def _repr_html_(self) -> str:
        return table_html([notebook_row(self)], 1)


def marks(result: Analysis) -> list[tuple[int, int, Mark]]:
    """List what to highlight in a result's text.

    Parameters
    ----------
    result : Analysis

    Returns
    -------
    list of (start, end, Mark)
        As `figlang.text.segments` takes them.

    Examples
    --------
    >>> marks(Analysis("Time flies.", metaphors=[Metaphor(5, 10, "flies", 0.9, "VERB")]))
    [(5, 10, Mark(kind='metaphor', note='metaphor 0.90'))]
    """
    found: list[tuple[Any, str, str]] = [
        (sentence, kind, f"{kind} {score:.2f}")
        for sentence, kind, score in _marked_sentences(result)
    ]
    found += [
        (use, "idiom", f"{use.idiom}: {use.meaning}") for use in result.idioms if use.figurative
    ]
    found += [(simile, "simile", f"simile {simile.score:.2f}") for simile in result.similes]
    found += [(metaphor, "metaphor", _describe(metaphor)) for metaphor in result.metaphors]
    return [(span.start, span.end, Mark(kind, note)) for span, kind, note in found]


def _marked_sentences(result: Analysis) -> list[tuple[Sentence, str, float]]:
    return [
        (sentence, kind, score)
        for sentence in result.sentences
        for kind, score in (("sarcasm", sentence.sarcasm), ("hyperbole", sentence.hyperbole or 0))
        if score >= VERDICT
    ]


def _describe(metaphor: Metaphor) -> str:
    novelty = "" if metaphor.novelty is None else f", novelty {metaphor.novelty:.2f}"
    domain = f", from {metaphor.domain}" if metaphor.domain else ""
    return f"metaphor {metaphor.score:.2f}{novelty}{domain}"


def notebook_row(result: Analysis) -> str:
    """A result as a row of a notebook's table, with its freshest metaphors under the text."""
    ignored = [(part.start, part.end, Mark("ignored", part.kind)) for part in result.ignored]
    shown = [m for m in result.fresh_metaphors if m.start < CHARACTERS_SHOWN][:_FRESH_SHOWN]
    fresh = ", ".join(f"{m.text} ({m.domain})" if m.domain else m.text for m in shown)
    cells = [f"skipped: {result.skipped}", "", "", ""]
    if not result.skipped:
        scores = f"{result.polarity:+.1f} {result.sarcasm:.2f} {result.irony:.2f}"
        cells = [str(result.sentiment), *scores.split()]
    note = fresh and f"Freshest metaphors: {fresh}"
    return row_html(result.text, marks(result) + ignored, note, cells)
