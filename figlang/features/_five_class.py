"""Five-class sentiment: the baseline in the role of Williams's CoreNLP."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np
from scipy.special import softmax

from figlang._arrays import FloatArray
from figlang.features._base import TextTransformer
from figlang.features._reader import Batch
from figlang.features._terms import Terms
from figlang.resources import Lexicon

CLASSES = ("very_negative", "negative", "neutral", "positive", "very_positive")


class FiveClassFeatures(TextTransformer):
    """The probabilities of five classes, from very negative to very positive.

    The model is a logistic regression on words, trained on the Stanford Sentiment Treebank by
    ``training/five_class.py``. Its weights are built in.

    Examples
    --------
    >>> FiveClassFeatures().transform(["A wonderful, moving masterpiece"]).argmax(axis=1).tolist()
    [4]
    """

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Keep the built-in weights. Nothing is learned from the texts."""
        self.model_ = builtin_model()
        return super().fit(X, y)

    def _columns(self) -> list[str]:
        return [f"sst_{name}" for name in CLASSES]

    def _compute(self, batch: Batch) -> FloatArray:
        weights, bias = getattr(self, "model_", None) or builtin_model()
        terms = batch.terms
        sums = np.column_stack([terms.sum(column) for column in terms.look_up(weights).T])
        return np.asarray(softmax(bias + sums * length_scale(terms)[:, None], axis=1))


def length_scale(terms: Terms) -> FloatArray:
    """What each text's word weights are multiplied by: one over the root of its length."""
    return 1 / np.sqrt(np.maximum(terms.word_counts, 1))


@cache
def builtin_model() -> tuple[Lexicon, FloatArray]:
    """Each word's weights, and the classes' biases."""
    with (files("figlang.features") / "five_class.npz").open("rb") as file, np.load(file) as arrays:
        words = arrays["words"].tobytes().decode().split("\n")
        index = {word: row for row, word in enumerate(words)}
        return Lexicon("sst", list(CLASSES), index, arrays["weights"].astype(float)), arrays["bias"]
