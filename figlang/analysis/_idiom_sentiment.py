"""Let the lexicon's triples weigh on sentiment: a small model knows few idioms by itself."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from figlang._arrays import FloatArray, run_means
from figlang.analysis._result import VERDICT
from figlang.encoder import Reading
from figlang.idioms import IdiomMatch
from figlang.text import TokenBatch

# What a whole triple adds to the log odds of negative, neutral and positive; chosen on dev data.
_WEIGHTS = np.array([0.75, 0.3, 0.75])


def with_idioms(batch: TokenBatch, reading: Reading, figurative: Iterable[IdiomMatch]) -> Reading:
    """The reading, tilted towards the triples of idioms in sentences that are not sarcastic."""
    sentences = np.zeros_like(reading.sentence_sentiment)
    for match in figurative:
        positive, negative, other = match.triple
        sentences[batch.sentence_ids[match.tokens.start]] += (negative, other, positive)
    sentences *= _WEIGHTS * (reading.sentence_sarcasm < VERDICT)[:, None]
    texts = run_means(sentences, batch.text_sentence_bounds)
    sentiment, polarity = _tilt(reading.sentiment, reading.polarity, texts)
    in_sentences = _tilt(reading.sentence_sentiment, reading.sentence_polarity, sentences)
    return replace(
        reading,
        sentiment=sentiment,
        polarity=polarity,
        sentence_sentiment=in_sentences[0],
        sentence_polarity=in_sentences[1],
    )


def _tilt(
    sentiment: FloatArray, polarity: FloatArray, tilts: FloatArray
) -> tuple[FloatArray, FloatArray]:
    tilts = tilts.clip(max=2 * _WEIGHTS)
    odds = sentiment * np.exp(tilts)
    totals = odds.sum(axis=1, keepdims=True).clip(1e-12)  # an empty text has zeros
    return odds / totals, polarity + tilts[:, 2] - tilts[:, 0]
