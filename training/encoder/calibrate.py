"""Fit each head's scale and shift on dev data, so that scores suit ordinary text."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax, logit

from figlang._arrays import BoolArray, FloatArray
from figlang.encoder import Encoder
from figlang.encoder import _heads as heads
from figlang.text import TokenBatch
from training.encoder.examples import token_labels

PREVALENCE = 0.11
"""The share of texts taken to be sarcastic or ironic. The corpora have about half."""

_MARKED = ("semeval2018", "isarcasm", "ghosh", "written")
_ORDINARY = ("tweeteval", "vader-ama", "dynasent", "written")


def calibrate(folder: Path, dev: pd.DataFrame) -> None:
    """Write the calibration into an exported model."""
    scale, shift = np.ones(heads.N_SCORES), np.zeros(heads.N_SCORES)
    _write(folder, scale, shift)
    dev = dev[dev["source"].str.startswith((*_MARKED, *_ORDINARY, "vua", "magpie"))]
    batch = TokenBatch(dev["text"].tolist())
    reading = Encoder(folder).read(batch, n_jobs=-1)
    is_review = dev["source"].str.startswith(("vader-ama", "dynasent"))
    source = dev["source"].mask(is_review, "reviews").to_numpy()
    ordinary = dev["source"].str.startswith(_ORDINARY).to_numpy()

    marked = ((dev["irony"] == 1) | (dev["sarcasm"] == 1)).to_numpy() & np.isin(source, _MARKED)
    # Negative tweets carry no irony label, and too many of them are sarcastic to assume one.
    sincere = ordinary & ~marked & ~((source == "tweeteval") & (dev["sentiment"] == 0).to_numpy())
    weights = PREVALENCE * _evenly(source, marked) + (1 - PREVALENCE) * _evenly(source, sincere)
    for head, scores in [(heads.IRONY, reading.irony), (heads.SARCASM, reading.sarcasm)]:
        scale[head], shift[head] = _fit_binary(logit(scores), marked.astype(float), weights)

    sentiment = dev["sentiment"].to_numpy(float)
    weights = np.sum([_evenly(source, ordinary & (sentiment == code)) for code in range(3)], axis=0)
    fitted = _fit(np.log(reading.sentiment + 1e-12), sentiment, weights)
    for columns in (heads.SENTIMENT, heads.SENTENCE_SENTIMENT):
        scale[columns], shift[columns] = fitted

    for head, label, logits in [
        (heads.METAPHOR, "metaphor", logit(reading.metaphor)),
        (heads.IDIOM, "idiom", reading.idiom_logit),
    ]:
        labels = token_labels(dev, batch, label)
        scale[head], shift[head] = _fit_binary(logits, labels, np.isfinite(labels) / 1.0)

    _write(folder, scale, shift)


def _write(folder: Path, scale: FloatArray, shift: FloatArray) -> None:
    path = folder / "model.json"
    calibration = {"scale": scale.round(4).tolist(), "shift": shift.round(4).tolist()}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | calibration) + "\n", "utf-8")


def _evenly(source: np.ndarray, chosen: BoolArray) -> FloatArray:
    """Weights that sum to 1 over the chosen rows, and give each source an equal part."""
    names, places, counts = np.unique(source[chosen], return_inverse=True, return_counts=True)
    weights = np.zeros(len(source))
    weights[chosen] = 1 / (len(names) * counts[places])
    return weights


def _fit_binary(logits: FloatArray, labels: FloatArray, weights: FloatArray) -> tuple[float, float]:
    scale, shifts = _fit(np.column_stack([np.zeros_like(logits), logits]), labels, weights)
    return scale, shifts[1] - shifts[0]


def _fit(logits: FloatArray, labels: FloatArray, weights: FloatArray) -> tuple[float, FloatArray]:
    """One scale, and a shift a class, that make the labels most likely."""
    used = (weights > 0) & np.isfinite(logits).all(axis=1)
    logits, classes, weights = logits[used], labels[used].astype(int), weights[used]

    def loss(fitted: FloatArray) -> float:
        likelihoods = log_softmax(fitted[0] * logits + fitted[1:], axis=1)
        penalty = 1e-4 * (fitted**2).sum()  # keeps the fit finite where the classes separate
        return float(
            penalty - np.average(likelihoods[np.arange(len(classes)), classes], weights=weights)
        )

    fitted = minimize(loss, np.r_[1, np.zeros(logits.shape[1])]).x
    return fitted[0], fitted[1:]
