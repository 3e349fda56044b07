"""Metaphor taggers, each built on a theory of how people recognise a metaphor."""

from typing import Any

import numpy as np

from figlang._arrays import FloatArray, IntArray
from figlang.deep import _architectures
from figlang.deep._batches import Sequences
from figlang.deep._estimator import Labels, settings
from figlang.deep._inputs import EmbeddingChoice, WordInputs
from figlang.deep._keras_estimator import KerasEstimator
from figlang.deep._layers import DISTANCES
from figlang.deep._tagged import NO_TARGET
from figlang.deep._tagger_base import WordTagger
from figlang.errors import InputError

_MOST_COMPARED_TOKENS = 1024


@settings
class KerasTagger(WordTagger, KerasEstimator):
    """A BiLSTM that labels each word of a sentence as metaphorical (1) or literal (0).

    X holds token lists, or ``(tokens, target_index)`` pairs. y holds a list a sentence of 1, 0, or
    -1 for an unlabelled word. The held-out score is average precision.

    Parameters
    ----------
    embeddings, encoder
        Static and contextual vectors; see `BiLSTMClassifier`.
    visibility : "builtin", "published", path or None, default=None
        The lexicon for `VisibilityVectors`.
    position : bool, default=True
        Whether to mark the target word in the input, if every training sentence names one.
    units : int, default=256
        The size of the state in each direction.
    dropout : float, default=0.3
        On the inputs.
    metaphor_weight : float, optional
        How much a metaphor counts against a literal word's 1. The default is the ratio of their
        numbers, held between 1 and 2.
    learning_rate : float, default=0.002
    weight_decay : float, default=0.2
    **others
        See `KerasEstimator`.
    """

    embeddings: EmbeddingChoice = "auto"
    encoder: EmbeddingChoice = "builtin"
    visibility: EmbeddingChoice = None
    position: bool = True
    units: int = 256
    dropout: float = 0.3
    learning_rate: float = 0.002
    weight_decay: float = 0.2

    def _learn(
        self,
        sentences: list[list[str]],
        targets: IntArray,
        labels: Labels,
        rng: np.random.Generator,
    ) -> None:
        self._require_counts("units")
        self._check(sentences[: labels.n_training])
        position = bool(self.position and (targets[: labels.n_training] != NO_TARGET).all())
        inputs = WordInputs(self.embeddings, self.encoder, self.visibility, position)
        self.inputs_ = inputs.fit(sentences[: labels.n_training], targets[: labels.n_training])
        architecture = {"inputs": inputs.width_, "units": int(self.units), "dropout": self.dropout}
        examples = self._examples(sentences, targets)
        self._train(architecture | self._architecture(), examples, labels, rng)

    def _word_probabilities(self, sentences: list[list[str]], targets: IntArray) -> FloatArray:
        return self._probabilities(self._examples(sentences, targets), len(sentences))

    @property
    def _needs_target(self) -> bool:
        return self.inputs_.position

    def _examples(self, sentences: list[list[str]], targets: IntArray) -> Sequences:
        if self.inputs_.position and (targets == NO_TARGET).any():
            raise InputError(
                "This tagger learned from sentences with a target. Pass (tokens, target_index) "
                "pairs, call tag(text), or fit it with position=False."
            )
        return self.inputs_.transform(sentences, targets, labels_words=True)

    def _check(self, sentences: list[list[str]]) -> None:
        """Refuse settings or training sentences that this tagger cannot take."""

    def _architecture(self) -> dict[str, Any]:
        """The settings of this tagger's own network."""
        raise NotImplementedError


class HiddenGloveTagger(KerasTagger):
    """RNN_HG: a metaphor's meaning in context contrasts with its literal meaning (MIP).

    It classifies each word's BiLSTM state beside its static and visibility vectors.

    Parameters
    ----------
    **parameters
        Those of `KerasTagger`.

    Examples
    --------
    >>> X, y = [["Prices", "soared"], ["Eagles", "soared"]], [[0, 1], [0, 0]]
    >>> tagger = HiddenGloveTagger(units=8, epochs=1).fit(X, y)  # doctest: +SKIP
    """

    _build = _architectures.hidden_glove

    def _architecture(self) -> dict[str, Any]:
        return {"literal": self.inputs_.literal_width_}


@settings
class ContextAttentionTagger(KerasTagger):
    """RNN_MHCA: a metaphor violates what its neighbours select for (SPV).

    It classifies each word's BiLSTM state beside an attended summary of its neighbours' states.

    Parameters
    ----------
    heads : int, default=16
        The pieces that each direction's state is cut into. It must divide ``units``.
    window : int, default=3
        The words attended to on each side.
    **others
        See `KerasTagger`.

    Examples
    --------
    >>> X, y = [["Prices", "soared"], ["Eagles", "soared"]], [[0, 1], [0, 0]]
    >>> tagger = ContextAttentionTagger(units=16).fit(X, y)  # doctest: +SKIP
    """

    heads: int = 16
    window: int = 3

    _build = _architectures.context_attention

    def _check(self, sentences: list[list[str]]) -> None:
        self._require_counts("heads", "window")
        self._require("heads", f"a divisor of units, {self.units}", lambda n: self.units % n == 0)

    def _architecture(self) -> dict[str, Any]:
        return {"heads": int(self.heads), "window": int(self.window)}


@settings
class InconsistencyTagger(KerasTagger):
    """SEQ-CI: the further a word lies from the rest of its sentence, the likelier a metaphor.

    This is a reconstruction from the paper's abstract. The loss of a plain BiLSTM tagger gains a
    term that ties each word's probability to its mean distance from the other words.

    Parameters
    ----------
    distance : {"cosine", "euclidean", "manhattan", "chebyshev"}, default="cosine"
    weight : float, default=0.1
        The weight of that term. 0 gives the paper's baseline, SEQ.
    **others
        See `KerasTagger`.

    Examples
    --------
    >>> X, y = [["Prices", "soared"], ["Eagles", "soared"]], [[0, 1], [0, 0]]
    >>> tagger = InconsistencyTagger(weight=0.5).fit(X, y)  # doctest: +SKIP
    """

    distance: str = "cosine"
    weight: float = 0.1

    _build = _architectures.inconsistency

    def _check(self, sentences: list[list[str]]) -> None:
        self._require("weight", "a number, 0 or above", lambda weight: weight >= 0)
        if self.distance not in DISTANCES:
            raise InputError(f"distance is {self.distance!r}. Choose from: {', '.join(DISTANCES)}.")
        if self.weight and (longest := max(map(len, sentences), default=0)) > _MOST_COMPARED_TOKENS:
            raise InputError(
                f"A training sentence has {longest:,} tokens, and InconsistencyTagger compares "
                f"every pair of up to {_MOST_COMPARED_TOKENS:,}. Split it."
            )

    def _architecture(self) -> dict[str, Any]:
        return {"distance": self.distance, "weight": float(self.weight)}
