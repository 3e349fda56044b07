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

PREVALENCE = {"irony": 0.11, "sarcasm": 0.11, "hyperbole": 0.2}
"""The share of texts taken to hold each figure. The corpora collected for one have about half."""

_COLLECTED = ("semeval2018", "isarcasm", "ghosh", "written", "filatova", "hyperbole")
_SHORT = ("tweeteval", "dynasent", "written")
_REVIEWS = ("clothing", "android", "drugs")
_HIGH_PER_LOW = 2  # the weight of high ratings, which most files have more of, against low ones

SOURCES = (*_COLLECTED, *_SHORT, *_REVIEWS, "vua", "magpie", "comparisons")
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
    found = {name: _fit_figure(name, logits, dev) for name in targets.FIGURES}
    found["sentiment"] = _fit_sentiment(logits, dev)
    found["sentence_sentiment"] = found["sentiment"] | {"pooling": ()}
    for name in ("metaphor", "idiom", "simile"):
        found[name] = _fit_word(logits.outputs[name], words[name])
    return found


def _fit_figure(name: str, logits: Logits, dev: pd.DataFrame) -> Calibration:
    label = dev[name] if name == "hyperbole" else dev[["irony", "sarcasm"]].max(axis=1)
    # Negative tweets carry no irony label, and too many of them are sarcastic to assume one.
    label = label.mask((dev["source"] == "tweeteval") & (dev["sentiment"] > 0), 0)
    marked = _evenly(dev, label == 1, (*_COLLECTED, "labelled"))
    plain = _evenly(dev, label == 0, (*_SHORT, *_REVIEWS, "filatova", "hyperbole", "labelled"))

    def loss(fitted: FloatArray) -> float:
        sentences = fitted[0] * logits.outputs[name] + fitted[1]
        texts = text_logits(sentences, logits.text_sentences, _pooling(fitted)).clip(-50)
        share = PREVALENCE[name]
        return -(share * marked @ log_expit(texts) + (1 - share) * plain @ log_expit(-texts))

    def _pooling(fitted: FloatArray) -> Sequence[float]:
        # No long text has a label of hyperbole: one is hyperbolic if any of its sentences is.
        return (0, 0, 0) if name == "hyperbole" else fitted[2:].tolist()

    fitted = _minimize(loss, 5)
    return {"scale": fitted[0], "shift": fitted[1:2], "pooling": _pooling(fitted)}


def _fit_sentiment(logits: Logits, dev: pd.DataFrame) -> Calibration:
    """Short texts count the three classes alike, and reviews are to follow their stars."""
    is_class = [dev["sentiment"] == code for code in range(3)]
    weights = np.column_stack([_evenly(dev, rows, (*_SHORT, "labelled")) for rows in is_class])
    weights[:, 0] += _evenly(dev, is_class[0], _REVIEWS)
    weights[:, 2] += _HIGH_PER_LOW * _evenly(dev, is_class[2], _REVIEWS)

    def loss(fitted: FloatArray) -> float:
        outputs: Mapping[str, FloatArray] = logits.outputs
        calibrated = {**outputs, "sentiment": fitted[0] * outputs["sentiment"] + fitted[1:4]}
        texts = text_sentiment(logits._replace(outputs=calibrated), fitted[4:].tolist())
        return -(weights * np.log(texts + 1e-9)).sum() / weights.sum()

    fitted = _minimize(loss, 8)
    return {"scale": fitted[0], "shift": fitted[1:4], "pooling": fitted[4:]}


def _fit_word(logits: FloatArray, labels: FloatArray) -> Calibration:
    known = np.isfinite(labels)
    logits, signs = logits[known], 2 * labels[known] - 1
    fitted = _minimize(lambda x: -log_expit(signs * (x[0] * logits + x[1])).mean(), 2)
    return {"scale": fitted[0], "shift": fitted[1:]}


def _evenly(dev: pd.DataFrame, chosen: BoolArray, sources: Sequence[str]) -> FloatArray:
    """Weights that sum to 1 over the chosen rows of some sources, each with an equal part."""
    source = dev["source"].where(chosen & dev["source"].isin(sources))
    return (1 / source.map(source.value_counts()) / source.nunique()).fillna(0).to_numpy(float)


def _minimize(loss: Callable[[FloatArray], float], size: int) -> FloatArray:
    """A scale and then offsets. A small penalty keeps them finite where the classes separate."""
    start = np.eye(size)[0]
    return minimize(lambda x: loss(x) + 1e-4 * ((x - start) ** 2).sum(), start).x.round(4)
