"""Join a model's embeddings into one standardised vector a token."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from sklearn.base import BaseEstimator, clone

from figlang._arrays import FloatArray, IntArray, bounds, lengths
from figlang.deep._batches import Sequences, Vectors
from figlang.deep._contextual import BuiltinEncoder
from figlang.deep._embeddings import (
    MARKER_WIDTH,
    BuiltinVectors,
    Embedding,
    FileVectors,
    Sentences,
    TrainedVectors,
    VisibilityVectors,
)
from figlang.errors import InputError

EmbeddingChoice: TypeAlias = str | Path | Embedding | None

MAX_TOKENS = 50_000
"""Tokens in one text or sentence."""

_SAMPLED_TOKENS = 20_000
# Two fixed random vectors, for the target and for other words: RNN_HG paper, section 3.1.4.
# RandomState, since its stream is the same in every version of NumPy.
_POSITIONS = np.random.RandomState(0).normal(size=(2, MARKER_WIDTH)).astype(np.float32)
_PROBE = [["the", "time", "flies", ",", "的"]]


class WordInputs(BaseEstimator):
    """The embeddings that a model reads: static, visibility, contextual and position, in order.

    Attributes
    ----------
    width_ : int
        The number of inputs a token.
    literal_width_ : int
        How many of those, from the first, do not depend on the sentence.
    """

    def __init__(
        self,
        embeddings: EmbeddingChoice,
        encoder: EmbeddingChoice,
        visibility: EmbeddingChoice = None,
        position: bool = False,
    ) -> None:
        self.embeddings = embeddings
        self.encoder = encoder
        self.visibility = visibility
        self.position = position

    def fit(self, sentences: Sentences, targets: IntArray | None = None) -> Self:
        _check_sizes(sentences)
        if not any(map(len, sentences)):
            raise InputError("The training texts hold no words. Check the text column.")
        static = _static(self.embeddings, self.encoder)
        contextual = _chosen("encoder", self.encoder, _builtin_encoder)
        if static is None and contextual is None:
            raise InputError("embeddings and encoder are both None. Give at least one of them.")
        visibility = _chosen("visibility", self.visibility, VisibilityVectors)
        literal = [part for part in (static, visibility) if part is not None]
        self.parts_ = [part.fit(sentences) for part in [*literal, contextual] if part is not None]
        self.probes_ = [_probe(part) for part in self.parts_]
        self.literal_width_ = sum(probe.shape[1] for probe in self.probes_[: len(literal)])
        moments = zip(*map(_moments, self._embed(sentences, targets)), strict=True)
        self.centre_, self.scale_ = map(np.concatenate, moments)
        self.width_ = len(self.centre_)
        return self

    def transform(
        self, sentences: Sentences, targets: IntArray | None = None, *, labels_words: bool = False
    ) -> Sequences:
        _check_sizes(sentences)
        for part, then in zip(self.parts_, self.probes_, strict=True):
            now = _probe(part)
            if now.shape != then.shape or np.linalg.norm(now - then) > 0.1 * np.linalg.norm(then):
                raise InputError(
                    f"{part!r} gives other vectors than when this model was fitted. "
                    "Restore the files that it reads, or fit the model again."
                )
        parts = self._embed(sentences, targets)
        return Sequences(parts, self.centre_, self.scale_, lengths(sentences), labels_words)

    def _embed(self, sentences: Sentences, targets: IntArray | None) -> list[Vectors]:
        parts = [part.embed(sentences) for part in self.parts_]
        if self.position and targets is not None:
            starts = bounds(lengths(sentences))
            is_target = np.zeros(starts[-1], np.intp)
            is_target[starts[:-1] + targets] = 1
            parts.append(Vectors(_POSITIONS, is_target))
        return parts


def _static(choice: EmbeddingChoice, encoder: EmbeddingChoice) -> Embedding | None:
    if choice == "auto":
        choice = "train" if encoder is None else "builtin"
    if choice == "builtin":
        return BuiltinVectors()
    return TrainedVectors() if choice == "train" else _chosen("embeddings", choice, FileVectors)


def _builtin_encoder(model: str | Path) -> Embedding:
    return BuiltinEncoder(None if model == "builtin" else model)


def _chosen(name: str, choice: Any, from_name: Callable[[str], Embedding]) -> Embedding | None:
    if choice is None or isinstance(choice, Embedding):
        return None if choice is None else clone(choice)
    if not isinstance(choice, str | Path):
        raise InputError(f'{name} is {choice!r}. Give "builtin", a path, an Embedding or None.')
    return from_name(str(choice))


def _probe(part: Embedding) -> FloatArray:
    """A few words' vectors, which show whether an embedding's files have been replaced."""
    table, rows = part.embed(_PROBE)
    return table[rows].astype(np.float32)


def _moments(part: Vectors) -> tuple[FloatArray, FloatArray]:
    """Each column's mean and spread. Encoders have a few columns far larger than the rest."""
    sample = part.table[part.rows[:: 1 + len(part.rows) // _SAMPLED_TOKENS]].astype(np.float32)
    spread = sample.std(axis=0)
    least = spread.mean() / 10 if np.ptp(sample, axis=0).any() else np.float32(1)
    return sample.mean(axis=0), spread.clip(least)


def _check_sizes(sentences: Sentences) -> None:
    if (longest := lengths(sentences).max(initial=0)) > MAX_TOKENS:
        raise InputError(
            f"A text has {longest:,} tokens, and the Keras models read up to {MAX_TOKENS:,}. "
            "Split it into paragraphs."
        )
