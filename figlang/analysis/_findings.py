"""Turn the model's scores for a batch into verdicts and spans, text by text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from figlang._arrays import BoolArray, FloatArray, IntArray
from figlang.analysis._result import VERDICT, IdiomUse, Metaphor, Sentence
from figlang.encoder import IRONY_TYPES, SENTIMENTS, Reading
from figlang.idioms import IdiomMatch, IdiomMatcher
from figlang.text import TAGS, Kind, TokenBatch

T = TypeVar("T")

_CONTENT_TAGS = np.isin(TAGS, ["NOUN", "VERB", "ADJ", "ADV"])
_CLEARLY = 0.65
# The lowest and highest polarity of a negative, a neutral and a positive text.
_POLARITY_LIMITS = np.array([[-5, -0.1], [-1, 1], [0.1, 5]])


def judge_texts(reading: Reading) -> Iterator[dict[str, Any]]:
    """Each text's scores, by their names in `Analysis`."""
    columns = zip(
        *_sentiments(reading.sentiment, reading.polarity),
        _rounded(reading.sarcasm),
        _rounded(reading.irony),
        reading.irony_type.argmax(axis=1).tolist(),
        _rounded(reading.sentiment),
        strict=True,
    )
    for polarity, sentiment, sarcasm, irony, irony_type, probabilities in columns:
        yield {
            "sentiment": sentiment,
            "polarity": polarity,
            "sarcasm": sarcasm,
            "irony": irony,
            "irony_type": IRONY_TYPES[irony_type] if irony >= VERDICT else None,
            "probabilities": dict(zip(SENTIMENTS, probabilities, strict=True)),
        }


def find_sentences(batch: TokenBatch, reading: Reading) -> tuple[list[list[Sentence]], list[bool]]:
    """Each text's sentences, and whether it has both clearly positive and clearly negative ones."""
    first, last = batch.sentence_bounds[:-1], batch.sentence_bounds[1:] - 1
    owners = batch.text_ids[first]
    # A text's only sentence is that text, so it gets the same scores.
    alone = np.diff(batch.text_sentence_bounds)[owners] == 1
    sentiment = np.where(alone[:, None], reading.sentiment[owners], reading.sentence_sentiment)
    polarity = np.where(alone, reading.polarity[owners], reading.sentence_polarity)
    scores = (_rounded(reading.sentence_sarcasm), *_sentiments(sentiment, polarity))
    sentences = list(map(Sentence, *_places(batch, first, last), *scores))

    negative, _, positive = (sentiment >= _CLEARLY).T
    positive = positive & (reading.sentence_sarcasm < VERDICT)
    mixed = np.isin(np.arange(len(batch)), np.intersect1d(owners[negative], owners[positive]))
    return _by_text(sentences, owners, len(batch)), mixed.tolist()


def find_idioms(
    batch: TokenBatch, reading: Reading, matcher: IdiomMatcher
) -> tuple[list[list[IdiomUse]], list[IdiomMatch]]:
    """Each text's idioms, and the matches of those that are figurative."""
    uses: list[list[IdiomUse]] = [[] for _ in batch.texts]
    figurative = []
    for match in matcher.match(batch):
        score = reading.figurative(match.keywords)
        span = match.span(batch)._asdict()
        use = IdiomUse(**span, figurative=score >= VERDICT, score=round(score, 4))
        uses[match.text_index].append(use)
        if use.figurative:
            figurative.append(match)
    return uses, figurative


def outside_idioms(batch: TokenBatch, figurative: list[IdiomMatch]) -> BoolArray:
    """Which tokens are content words, and no part of a figurative idiom."""
    chosen = _CONTENT_TAGS[batch.tags]
    for match in figurative:
        chosen[match.tokens.start : match.tokens.stop] = False
    return chosen


def find_metaphors(
    batch: TokenBatch, reading: Reading, threshold: float, among: BoolArray | bool
) -> list[list[Metaphor]]:
    """Each text's metaphors, among the chosen tokens."""
    tokens = np.flatnonzero((reading.metaphor >= threshold) & (batch.kinds == Kind.WORD) & among)
    tags = [TAGS[tag] for tag in batch.tags[tokens].tolist()]
    found = map(Metaphor, *_places(batch, tokens, tokens), _rounded(reading.metaphor[tokens]), tags)
    return _by_text(list(found), batch.text_ids[tokens], len(batch))


def _sentiments(probabilities: FloatArray, polarity: FloatArray) -> tuple[list[float], list[str]]:
    """Polarities that agree with the likeliest sentiments, and those sentiments."""
    likeliest = probabilities.argmax(axis=1)
    agreeing = polarity.clip(*_POLARITY_LIMITS[likeliest].T)
    return (agreeing.round(2) + 0.0).tolist(), [SENTIMENTS[code] for code in likeliest.tolist()]


def _places(
    batch: TokenBatch, first: IntArray, last: IntArray
) -> tuple[list[int], list[int], list[str]]:
    """The start, end and text of the spans from each first token to each last."""
    starts, ends = batch.starts[first].tolist(), batch.ends[last].tolist()
    owners = zip(batch.text_ids[first].tolist(), starts, ends, strict=True)
    return starts, ends, [batch.texts[text][start:end] for text, start, end in owners]


def _by_text(items: list[T], owners: IntArray, n_texts: int) -> list[list[T]]:
    edges = owners.searchsorted(np.arange(n_texts + 1)).tolist()
    return [items[start:end] for start, end in pairwise(edges)]


def _rounded(probabilities: FloatArray) -> list[Any]:
    return probabilities.round(4).tolist()
