"""Pool the scores of pieces into those of words, sentences and texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from figlang._arrays import FloatArray, IntArray, run_means
from figlang.encoder import _heads as heads
from figlang.encoder._pieces import Pieces
from figlang.text import TokenBatch

_SHORT_TEXT = 6  # sentences


@dataclass(frozen=True)
class Reading:
    """The model's scores for a batch: probabilities, but for polarities, which run from -5 to 5.

    A text with no tokens has zeros throughout.
    """

    irony: FloatArray  # (n_texts,)
    sarcasm: FloatArray  # (n_texts,)
    irony_type: FloatArray  # (n_texts, 3), if the text is ironic
    sentiment: FloatArray  # (n_texts, 3)
    polarity: FloatArray  # (n_texts,)
    sentence_sarcasm: FloatArray  # (n_sentences,)
    sentence_sentiment: FloatArray  # (n_sentences, 3)
    sentence_polarity: FloatArray  # (n_sentences,)
    metaphor: FloatArray  # (n_tokens,)
    idiom_logit: FloatArray  # (n_tokens,), to be read through `figurative`
    vectors: FloatArray  # (n_texts, width), or no columns unless asked for

    def figurative(self, keywords: Sequence[int]) -> float:
        """The probability that the idiom with these tokens as its keywords is used figuratively."""
        return float(sigmoid(self.idiom_logit[list(keywords)].mean()))


def pool(
    batch: TokenBatch, pieces: Pieces, passages: IntArray, scores: FloatArray, vectors: FloatArray
) -> Reading:
    """Make a reading from each piece's scores and each passage's mean vector."""
    sentence = run_means(scores, pieces.token_bounds[batch.sentence_bounds])
    passage = run_means(scores, passages)
    word = scores[pieces.token_bounds[:-1]]
    text_passages = passages.searchsorted(pieces.token_bounds[batch.text_bounds])
    sizes = np.diff(passages)
    sentiment = softmax(passage[:, heads.SENTIMENT])
    by_opinion = sizes * opinion(sentiment)
    by_irony = 1e-9 + 1 - softmax(passage[:, heads.IRONY_TYPE])[:, 0]
    polarity = run_means(passage[:, [heads.POLARITY]], text_passages, by_opinion)[:, 0]
    irony_type = softmax(passage[:, heads.IRONY_TYPE][:, 1:])
    return Reading(
        irony=_most_marked(sentence[:, heads.IRONY], batch.text_sentence_bounds),
        sarcasm=_most_marked(sentence[:, heads.SARCASM], batch.text_sentence_bounds),
        irony_type=run_means(irony_type, text_passages, by_irony),
        sentiment=run_means(sentiment, text_passages, by_opinion),
        polarity=polarity.clip(-5, 5),
        sentence_sarcasm=sigmoid(sentence[:, heads.SARCASM]),
        sentence_sentiment=softmax(sentence[:, heads.SENTENCE_SENTIMENT]),
        sentence_polarity=sentence[:, heads.SENTENCE_POLARITY].clip(-5, 5),
        metaphor=sigmoid(word[:, heads.METAPHOR]),
        idiom_logit=word[:, heads.IDIOM],
        vectors=run_means(vectors, text_passages, sizes),
    )


def opinion(sentiment: FloatArray) -> FloatArray:
    """How much a part counts in its text's sentiment: plain description hardly does."""
    return (1 - sentiment[:, heads.SENTIMENTS.index("neutral")]) ** 2 + 0.01


def sigmoid(logits: FloatArray) -> FloatArray:
    """The logistic function."""
    return 1 / (1 + np.exp(-logits))


def softmax(logits: FloatArray) -> FloatArray:
    """Each row of logits as probabilities."""
    powers = np.exp(logits)
    return powers / powers.sum(axis=1, keepdims=True)


def _most_marked(logits: FloatArray, text_bounds: IntArray) -> FloatArray:
    """Each text's highest probability among its sentences, allowing for their number.

    Every sentence is another chance of a false alarm, so past a short text's length the odds are
    divided by the square root of how many times longer it is. Dividing by the length itself would
    hide even one blatant sentence in a long review.
    """
    counts = np.diff(text_bounds)
    filled = counts > 0
    starts = text_bounds[:-1][filled]
    discount = np.log(np.maximum(counts[filled] / _SHORT_TEXT, 1)) / 2
    highest = np.zeros(len(filled))
    highest[filled] = sigmoid(np.maximum.reduceat(logits, starts) - discount)
    return highest
