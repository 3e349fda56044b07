"""Turn the model's scores for a batch into the verdicts on its texts and sentences."""

from typing import Any

import numpy as np

from figlang._arrays import FloatArray
from figlang.analysis._result import VERDICT, Sentence
from figlang.analysis._spans import by_text, extents, rounded
from figlang.encoder import IRONY_TYPES, SENTIMENTS, Reading
from figlang.text import TokenBatch

_CLEARLY = 0.65
# The lowest and highest polarity of a negative, a neutral and a positive text.
_POLARITY_LIMITS = np.array([[-5, -0.1], [-1, 1], [0.1, 5]])


def judge(batch: TokenBatch, reading: Reading) -> dict[str, list[Any]]:
    """A value for each text, for each of these attributes of `Analysis`."""
    polarity, sentiment = _sentiments(reading.sentiment, reading.polarity)
    sarcasm, irony, hyperbole, probabilities = (
        rounded(scores, len(batch))
        for scores in (reading.sarcasm, reading.irony, reading.hyperbole, reading.sentiment)
    )
    types = zip(reading.irony_type.argmax(axis=1).tolist(), irony, strict=True)
    sentences, mixed = _sentences(batch, reading)
    return {
        "sentiment": sentiment,
        "polarity": polarity,
        "sarcasm": sarcasm,
        "irony": irony,
        "hyperbole": hyperbole,
        "irony_type": [IRONY_TYPES[kind] if score >= VERDICT else None for kind, score in types],
        "probabilities": [dict(zip(SENTIMENTS, row, strict=True)) for row in probabilities],
        "mixed": mixed,
        "sentences": sentences,
    }


def _sentences(batch: TokenBatch, reading: Reading) -> tuple[list[list[Sentence]], list[bool]]:
    """Each text's sentences, and whether it has both clearly positive and clearly negative ones."""
    first, last = batch.sentence_bounds[:-1], batch.sentence_bounds[1:] - 1
    scores = (
        rounded(reading.sentence_sarcasm, len(first)),
        *_sentiments(reading.sentence_sentiment, reading.sentence_polarity),
        rounded(reading.sentence_hyperbole, len(first)),
    )
    sentences = list(map(Sentence, *extents(batch, first, last), *scores))

    owners = batch.text_ids[first]
    negative, _, positive = (reading.sentence_sentiment >= _CLEARLY).T
    positive = positive & (reading.sentence_sarcasm < VERDICT)
    mixed = np.isin(np.arange(len(batch)), np.intersect1d(owners[negative], owners[positive]))
    return by_text(batch, sentences, first), mixed.tolist()


def _sentiments(probabilities: FloatArray, polarity: FloatArray) -> tuple[list[float], list[str]]:
    """Polarities that agree with the likeliest sentiments, and those sentiments."""
    likeliest = probabilities.argmax(axis=1)
    agreeing = polarity.clip(*_POLARITY_LIMITS[likeliest].T)
    return (agreeing.round(2) + 0.0).tolist(), [SENTIMENTS[code] for code in likeliest.tolist()]
