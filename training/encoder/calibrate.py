"""Fit each output's scale and shift, and the step from sentences to a text, on dev rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_expit

from figlang._arrays import BoolArray, FloatArray
from figlang.encoder import Encoder, Logits, text_logits, text_sentiment
from figlang.text import TokenBatch
from training.encoder import targets

PREVALENCE = {"irony": (0.09, 0.02), "sarcasm": (0.08, 0.05), "hyperbole": (0.3, 0)}
"""The shares of short texts and of reviews taken to hold each figure; corpora have about half."""

_COLLECTED = ("semeval2018", "isarcasm", "ghosh")  # whose other tweets are no ordinary ones
_SHORT = ("tweeteval", "dynasent", "written", "labelled")
_SHORT_MARKED = (*_COLLECTED, *_SHORT, "hyperbole", "android")
_LONG_MARKED = ("filatova", "clothing", "drugs")
_MOST_AVERAGED = 0.6  # past this, one blatant sentence would be lost in a long review
_NEUTRAL_WEIGHT = 1.4
_LITERAL_WEIGHT = 2.0  # MAGPIE's idioms are mostly figurative, and false ones cost readers more
_REVIEWS = ("clothing", "android", "drugs")
_HIGH_PER_LOW = 2  # the weight of high ratings, which most files have more of, against low ones

SOURCES = (*_SHORT_MARKED, *_LONG_MARKED, "vua", "magpie", "comparisons")
"""The sources whose dev rows are used, beside those that are model-labelled."""

Calibration = dict[str, Any]


def calibrate(encoder: Encoder, dev: pd.DataFrame, name: str) -> Encoder:
    """An uncalibrated encoder, with scores that suit ordinary text."""
    dev = dev[dev["source"].isin(SOURCES) | dev["labelled"].eq(True)]
    batch = TokenBatch(dev["text"].tolist())
    words = targets.of_tokens(dev, batch)
    return encoder.revised(name, **fit_outputs(encoder.logits(batch, n_jobs=-1), dev, words))


def fit_outputs(
    logits: Logits, dev: pd.DataFrame, words: targets.Targets
) -> dict[str, Calibration]:
    """The calibration of each output that has one."""
    dev = dev.assign(source=dev["source"].mask(dev["labelled"].eq(True), "labelled"))
    dev = dev.assign(source=dev["source"].where(np.diff(logits.text_sentences) > 0, "empty"))
    sentiment, probabilities = _fit_sentiment(logits, dev)
    found = {name: _fit_figure(name, logits, dev, probabilities[:, 2]) for name in targets.FIGURES}
    found["sentiment"] = sentiment
    found["sentence_sentiment"] = found["sentiment"] | {"pooling": ()}
    for name, literal in [("metaphor", 1), ("idiom", _LITERAL_WEIGHT), ("simile", 1)]:
        found[name] = _fit_word(logits.outputs[name], words[name], literal)
    return found


def _fit_figure(name: str, logits: Logits, dev: pd.DataFrame, warmth: FloatArray) -> Calibration:
    label = dev[name] if name == "hyperbole" else dev[["irony", "sarcasm"]].max(axis=1)
    # Negative tweets carry no irony label, and too many of them are sarcastic to assume one.
    label = label.mask((dev["source"] == "tweeteval") & (dev["sentiment"] > 0), 0)

    # Short texts and long reviews count alike, each with its own share of marked texts.
    marked, plain = np.zeros((2, len(dev)))
    for share, sources in zip(PREVALENCE[name], (_SHORT_MARKED, _LONG_MARKED), strict=True):
        marked += share * _evenly(dev, label == 1, sources)
        plain += (1 - share) * _evenly(dev, (label == 0) & ~dev["source"].isin(_COLLECTED), sources)

    def pooling(fitted: FloatArray) -> list[float]:
        # No long text has a label of hyperbole: one is hyperbolic if any of its sentences is.
        a, b, c, d = fitted[2:] * (name != "hyperbole")
        return [min(abs(a), _MOST_AVERAGED), b, abs(c), d]

    def loss(fitted: FloatArray) -> float:
        sentences = fitted[0] * logits.outputs[name] + fitted[1]
        texts = text_logits(sentences, logits.text_sentences, pooling(fitted), warmth).clip(-50)
        return -(marked @ log_expit(texts) + plain @ log_expit(-texts))

    fitted = _minimize(loss, 6)
    return {"scale": fitted[0], "shift": fitted[1:2], "pooling": pooling(fitted)}


def _fit_sentiment(logits: Logits, dev: pd.DataFrame) -> tuple[Calibration, FloatArray]:
    """Short texts are to follow their labels and reviews their stars. Also gives the result."""
    is_class = [dev["sentiment"] == code for code in range(3)]
    weights = np.column_stack([_evenly(dev, rows, _SHORT) for rows in is_class])
    weights[:, 1] *= _NEUTRAL_WEIGHT
    weights[:, 0] += _evenly(dev, is_class[0], _REVIEWS)
    weights[:, 2] += _HIGH_PER_LOW * _evenly(dev, is_class[2], _REVIEWS)

    def texts(fitted: FloatArray) -> FloatArray:
        outputs: Mapping[str, FloatArray] = logits.outputs
        calibrated = {**outputs, "sentiment": fitted[0] * outputs["sentiment"] + fitted[1:4]}
        return text_sentiment(logits._replace(outputs=calibrated), fitted[4:].tolist())

    fitted = _minimize(lambda x: -(weights * np.log(texts(x) + 1e-9)).sum() / weights.sum(), 8)
    return {"scale": fitted[0], "shift": fitted[1:4], "pooling": fitted[4:]}, texts(fitted)


def _fit_word(logits: FloatArray, labels: FloatArray, literal_weight: float) -> Calibration:
    known = np.isfinite(labels)
    logits, signs = logits[known], 2 * labels[known] - 1
    weights = np.where(signs < 0, literal_weight, 1) / len(signs)
    fitted = _minimize(lambda x: -weights @ log_expit(signs * (x[0] * logits + x[1])), 2)
    return {"scale": fitted[0], "shift": fitted[1:]}


def _evenly(dev: pd.DataFrame, chosen: BoolArray, sources: Sequence[str]) -> FloatArray:
    """Weights that sum to 1 over the chosen rows of some sources, each with an equal part."""
    source = dev["source"].where(chosen & dev["source"].isin(sources))
    return (1 / source.map(source.value_counts()) / source.nunique()).fillna(0).to_numpy(float)


def _minimize(loss: Callable[[FloatArray], float], size: int) -> FloatArray:
    """A scale and then offsets. A small penalty keeps them finite where the classes separate."""
    start = np.eye(size)[0]
    return minimize(lambda x: loss(x) + 1e-4 * ((x - start) ** 2).sum(), start).x.round(4)
