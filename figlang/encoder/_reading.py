"""From the logits of words, sentences and passages to the scores of texts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from figlang._arrays import FloatArray, IntArray, run_means
from figlang.encoder._manifest import SENTIMENTS, Output

# As with typeshed's MaybeNone, a caller that has used `Encoder.require` need not check each field.
MaybeArray: TypeAlias = FloatArray | Any

_SHORT_TEXT = 6  # sentences


class Logits(NamedTuple):
    """An encoder's calibrated outputs for a batch, before any is pooled into a text's score.

    Attributes
    ----------
    outputs : dict of str to array
        For each output, a row for each token, sentence or passage, as its level says. A row is
        one number where the output has no classes.
    text_sentences, text_passages : arrays of shape (n_texts + 1,)
        Text ``i`` has the sentences, or passages, from bound ``i`` up to the next.
    passage_sizes : array of shape (n_passages,)
        The number of pieces in each passage.
    sentence_vectors, vectors : arrays of shape (n_sentences, width) and (n_texts, width)
        The mean hidden states, or None unless asked for.
    """

    outputs: dict[str, FloatArray]
    text_sentences: IntArray
    text_passages: IntArray
    passage_sizes: IntArray
    sentence_vectors: MaybeArray = None
    vectors: MaybeArray = None


@dataclass(frozen=True)
class Reading:
    """An encoder's scores for a batch: probabilities, but for polarities, which run from -5 to 5.

    A score is None if the encoder lacks its output. A text with no tokens has zeros throughout,
    and a text's only sentence has the text's scores.

    Examples
    --------
    >>> from figlang.encoder import load_encoder
    >>> from figlang.text import TokenBatch
    >>> reading = load_encoder().read(TokenBatch(["It broke. I want a refund.", "Lovely!"]))
    >>> reading.sentiment.shape, reading.sentence_sentiment.shape
    ((2, 3), (3, 3))
    """

    irony: MaybeArray = None  # (n_texts,)
    sarcasm: MaybeArray = None  # (n_texts,)
    hyperbole: MaybeArray = None  # (n_texts,)
    irony_type: MaybeArray = None  # (n_texts, 3), if the text is ironic
    sentiment: MaybeArray = None  # (n_texts, 3)
    polarity: MaybeArray = None  # (n_texts,)
    sentence_irony: MaybeArray = None  # (n_sentences,)
    sentence_sarcasm: MaybeArray = None  # (n_sentences,)
    sentence_hyperbole: MaybeArray = None  # (n_sentences,)
    sentence_sentiment: MaybeArray = None  # (n_sentences, 3)
    sentence_polarity: MaybeArray = None  # (n_sentences,)
    metaphor: MaybeArray = None  # (n_tokens,)
    simile: MaybeArray = None  # (n_tokens,), to be read at the head word of a vehicle
    novelty: MaybeArray = None  # (n_tokens,), if the word is a metaphor
    domain: MaybeArray = None  # (n_tokens, len(domains)), if the word is a metaphor
    domains: tuple[str, ...] = ()
    idiom_logit: MaybeArray = None  # (n_tokens,), to be read through `figurative`
    # The rest are None unless asked for.
    vectors: MaybeArray = None  # (n_texts, width), the mean hidden state
    topic: MaybeArray = None  # (n_texts, width), of unit length
    sentence_topic: MaybeArray = None  # (n_sentences, width), of unit length

    def figurative(self, keywords: Sequence[int]) -> float:
        """The probability that the idiom with these tokens as its keywords is used figuratively."""
        return float(sigmoid(self.idiom_logit[list(keywords)].mean()))


def pool(logits: Logits, outputs: Mapping[str, Output]) -> Reading:
    """Make a reading from logits, with the pooling parameters of these outputs."""
    found, sentences, passages = logits.outputs, logits.text_sentences, logits.text_passages
    counts = np.diff(sentences)
    readers: dict[str, Callable[[FloatArray], FloatArray]] = {
        **dict.fromkeys(["metaphor", "simile", "novelty"], sigmoid),
        **dict.fromkeys(["domain", "sentence_sentiment"], softmax),
        "sentence_polarity": _polarity,
    }
    scores = {name: read(found[name]) for name, read in readers.items() if name in found}
    warmth = None
    if "sentiment" in found:
        scores["sentiment"] = text_sentiment(logits, outputs["sentiment"].pooling)
        warmth = scores["sentiment"][:, SENTIMENTS.index("positive")]
    for name in found.keys() & {"irony", "sarcasm", "hyperbole"}:
        scores[f"sentence_{name}"] = sigmoid(found[name])
        scores[name] = sigmoid(text_logits(found[name], sentences, outputs[name].pooling, warmth))
    if "irony_type" in found:
        by_irony = 1e-9 + 1 - softmax(found["irony_type"])[:, 0]
        scores["irony_type"] = run_means(softmax(found["irony_type"][:, 1:]), passages, by_irony)
    if "polarity" in found:
        means = run_means(found["polarity"][:, None], passages, passage_weights(logits))
        scores["polarity"] = _polarity(means[:, 0])
    for name in scores.keys() & {"sentiment", "polarity"}:
        if f"sentence_{name}" in scores:
            scores[f"sentence_{name}"][sentences[:-1][counts == 1]] = scores[name][counts == 1]
    domains = outputs["domain"].classes if "domain" in outputs else ()
    return Reading(
        **scores, domains=domains, idiom_logit=found.get("idiom"), vectors=logits.vectors
    )


def text_logits(
    logits: FloatArray,
    bounds: IntArray,
    pooling: Sequence[float] = (),
    warmth: FloatArray | None = None,
) -> FloatArray:
    """Each text's logit of irony, sarcasm or hyperbole, from those of its sentences.

    For ``n`` sentences it is ``max + a (mean - max) + (b - d warmth) (1 - 1 / n)``, less
    ``c log(max(n / 6, 1))``. A quip in a warm review seldom makes it sarcastic, and each further
    sentence of a long text is another chance of a false alarm.

    Parameters
    ----------
    logits : array of shape (n_sentences,)
    bounds : array of shape (n_texts + 1,)
        Text ``i`` has the sentences from ``bounds[i]`` up to the next bound.
    pooling : sequence of float, default=()
        ``a``, ``b``, ``c`` and ``d``; zeros if empty.
    warmth : array of shape (n_texts,), optional
        The probability that each text is positive.

    Returns
    -------
    array of shape (n_texts,)
        Minus infinity where a text has no sentence.

    Examples
    --------
    >>> text_logits(np.array([3.0, -1.0, 0.5]), np.array([0, 2, 3]), (0.5, 0, 0, 0)).tolist()
    [2.0, 0.5]
    """
    a, b, c, d = pooling if len(pooling) else (0, 0, 0, 0)
    filled = np.diff(bounds) > 0
    n, starts = np.diff(bounds)[filled], bounds[:-1][filled]
    highest, mean = np.maximum.reduceat(logits, starts), np.add.reduceat(logits, starts) / n
    company = b if warmth is None else b - d * warmth[filled]
    length = company * (1 - 1 / n) - c * np.log(np.maximum(n / _SHORT_TEXT, 1))
    pooled = np.full(len(filled), -np.inf)
    pooled[filled] = highest + a * (mean - highest) + length
    return pooled


def text_sentiment(logits: Logits, pooling: Sequence[float] = ()) -> FloatArray:
    """Each text's probabilities of `SENTIMENTS`, from those of its passages.

    Their mean is weighted by ``size * exp(weight)``, or by size and opinion where the encoder has
    no ``weight``. For ``n`` sentences, its logarithms are then multiplied by ``1 + d log(n)`` and
    shifted by ``e log(n)``.

    Parameters
    ----------
    logits : Logits
    pooling : sequence of float, default=()
        ``d``, then ``e`` for each class; zeros if empty.

    Returns
    -------
    array of shape (n_texts, 3)

    Examples
    --------
    >>> from figlang.encoder import load_encoder
    >>> from figlang.text import TokenBatch
    >>> logits = load_encoder().logits(TokenBatch(["It broke. I want a refund."]))
    >>> int(text_sentiment(logits, (0.2, 0, 0, 0)).argmax())
    0
    """
    passages = softmax(logits.outputs["sentiment"])
    mean = run_means(passages, logits.text_passages, passage_weights(logits))
    if len(pooling):
        n = np.diff(logits.text_sentences)
        log_n, log_mean = np.log(n[n > 1])[:, None], np.log(mean[n > 1].clip(1e-300))
        mean[n > 1] = softmax(log_mean * (1 + pooling[0] * log_n) + log_n * pooling[1:])
    return mean


def passage_weights(logits: Logits) -> FloatArray:
    """How much each passage counts in its text's sentiment and polarity."""
    outputs = logits.outputs
    if "weight" in outputs:
        return logits.passage_sizes * np.exp(outputs["weight"].clip(-30, 30))
    if "sentiment" in outputs:
        return logits.passage_sizes * opinion(softmax(outputs["sentiment"]))
    return logits.passage_sizes * 1.0


def opinion(sentiment: FloatArray) -> FloatArray:
    """How much a part counts in its text's sentiment: plain description hardly does."""
    return (1 - sentiment[:, SENTIMENTS.index("neutral")]) ** 2 + 0.01


def sigmoid(logits: FloatArray) -> FloatArray:
    """The logistic function. SciPy's would slow a cold start."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-logits))


def softmax(logits: FloatArray) -> FloatArray:
    """Each row of logits as probabilities."""
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _polarity(values: FloatArray) -> FloatArray:
    return values.clip(-5, 5)
