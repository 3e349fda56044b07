"""The three networks of the DESC paper, as classifiers of texts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray
from figlang.deep import _architectures
from figlang.deep._batches import Examples, SparseRows
from figlang.deep._estimator import Labels, NeuralClassifier, is_count, settings
from figlang.deep._inputs import EmbeddingChoice, WordInputs
from figlang.deep._keras_estimator import KerasEstimator
from figlang.deep._spans import Attention, Span
from figlang.deep._tagged import token_lists
from figlang.errors import InputError
from figlang.features import FigurativeFeatures, TextFeatures
from figlang.resources import LexiconChoice
from figlang.text import Cleaning, TokenBatch, as_texts, chunks

_CHARACTERS_AT_ONCE = 500_000
# Folds learn vocabularies of slightly different sizes. Rounded up, they share one compiled network.
_WIDTH_STEP = 1024


@settings
class KerasClassifier(NeuralClassifier, KerasEstimator):
    """A network from texts to any labels. The held-out score is the mean log-likelihood."""

    def _learn(self, texts: list[str], labels: Labels, rng: np.random.Generator) -> None:
        architecture = self._fit_inputs(
            texts[: labels.n_training], labels.codes[: labels.n_training]
        )
        architecture |= {"classes": len(self.classes_), "dropout": self.dropout}
        self._train(architecture, self._examples(texts), labels, rng)

    def predict_proba(self, X: Iterable[Any]) -> FloatArray:
        """Return a row of probabilities for each text, in the order of ``classes_``."""
        check_is_fitted(self)
        parts = chunks(X, _CHARACTERS_AT_ONCE)
        found = [self._probabilities(self._examples(part), len(part)) for part in parts]
        return np.concatenate([np.empty((0, len(self.classes_))), *found])

    def _fit_inputs(self, texts: list[str], codes: Any) -> dict[str, Any]:
        """Learn how texts become inputs, and return the settings of a network that reads them."""
        raise NotImplementedError

    def _examples(self, texts: list[str]) -> Examples:
        raise NotImplementedError


@settings
class SequenceClassifier(KerasClassifier):
    """A classifier that reads a text's tokens in order."""

    embeddings: EmbeddingChoice = "auto"
    encoder: EmbeddingChoice = "builtin"
    units: int = 64
    dropout: float = 0.2

    def _fit_inputs(self, texts: list[str], codes: Any) -> dict[str, Any]:
        self._require_counts("units")
        self.cleaning_: Cleaning = "own_words"
        self.inputs_ = WordInputs(self.embeddings, self.encoder).fit(_tokens(texts, self.cleaning_))
        return {"inputs": self.inputs_.width_, "units": int(self.units)}

    def _examples(self, texts: list[str]) -> Examples:
        return self.inputs_.transform(_tokens(texts, self.cleaning_))


class BiLSTMClassifier(SequenceClassifier):
    """Two bidirectional LSTMs with a dense layer between them, and LeakyReLU.

    Parameters
    ----------
    embeddings : "auto", "builtin", "train", path, Embedding or None, default="auto"
        Static word vectors: the built-in model's, word2vec trained on your texts, or a GloVe,
        word2vec or fastText file. "auto" is "builtin", or "train" with ``encoder=None``.
    encoder : "builtin", path, Embedding or None, default="builtin"
        Contextual vectors: the built-in model's, those of a model's folder, or a
        `HuggingFaceEncoder`'s.
    units : int, default=64
        The size of the state in each direction.
    dropout : float, default=0.2
    class_weight : "balanced", dict or None, default=None
    **others
        See `KerasEstimator`.

    Examples
    --------
    >>> model = BiLSTMClassifier(units=8, epochs=1)
    >>> model.fit(["Oh great, more rain", "It rains"] * 4, [1, 0] * 4).classes_  # doctest: +SKIP
    array([0, 1])
    """

    _build = _architectures.stacked_lstm


class AttentionLSTMClassifier(SequenceClassifier):
    """A bidirectional LSTM whose states are summed by attention: DESC's equations 1 to 3.

    Parameters
    ----------
    **parameters
        Those of `BiLSTMClassifier`.

    Examples
    --------
    >>> model = AttentionLSTMClassifier(units=8, epochs=1)
    >>> model.fit(["Oh great, more rain", "It rains"] * 4, [1, 0] * 4).classes_  # doctest: +SKIP
    array([0, 1])
    """

    _build = _architectures.attention_lstm

    def attention(self, text: str) -> Attention:
        """Return the weight that each token of a text gets. The weights add up to 1."""
        check_is_fitted(self)
        tokens = TokenBatch(as_texts([text]), self.cleaning_)
        (text,) = tokens.texts
        (batch,) = self._examples([text]).batches(np.arange(1), size=1)
        (weights,) = self._network.layer_output(self.weights_, batch, _architectures.ATTENTION)
        found = zip(tokens.starts.tolist(), tokens.ends.tolist(), weights.tolist(), strict=False)
        return Attention(text, [Span(start, end, text[start:end], w) for start, end, w in found])


@settings
class DenseClassifier(KerasClassifier):
    """Six fully connected layers, on the TF-IDF of words and word pairs and the 44 features.

    Parameters
    ----------
    features : transformer, optional
        What turns texts into a matrix, sparse or dense, in place of the paper's features.
    lexicons : str, path or mapping, default="builtin"
        For the 44 features; see `figlang.features.FigurativeFeatures`.
    units : tuple of int, default=(128, 64, 64, 32, 32)
        The widths of the ReLU layers. The output layer is the sixth.
    dropout : float, default=0.5
        After the first layer.
    class_weight : "balanced", dict or None, default=None
    learning_rate : float, default=0.0005
    weight_decay : float, default=0.0
    **others
        See `KerasEstimator`.

    Examples
    --------
    >>> model = DenseClassifier(units=(16, 8), epochs=1)
    >>> model.fit(["Oh great, more rain", "It rains"] * 4, [1, 0] * 4).classes_  # doctest: +SKIP
    array([0, 1])
    """

    features: Any = None
    lexicons: LexiconChoice = "builtin"
    units: tuple[int, ...] = (128, 64, 64, 32, 32)
    dropout: float = 0.5
    learning_rate: float = 0.0005
    weight_decay: float = 0.0

    _build = _architectures.dense

    def _fit_inputs(self, texts: list[str], codes: Any) -> dict[str, Any]:
        units = self.units
        if not (isinstance(units, tuple | list) and units and all(map(is_count, units))):
            raise InputError(f"units is {units!r}. Give a width for each layer, as in (128, 64).")
        paper = TextFeatures(
            [FigurativeFeatures(self.lexicons)], ngrams=["word"], max_features=20_000
        )
        self.features_ = clone(paper if self.features is None else self.features).fit(texts, codes)
        columns = self.features_.transform(texts[:1]).shape[1]
        self.width_ = columns + -columns % _WIDTH_STEP
        return {"inputs": self.width_, "units": tuple(map(int, units))}

    def _examples(self, texts: list[str]) -> Examples:
        matrix = sparse.csr_array(self.features_.transform(texts), dtype=np.float32)
        return SparseRows(matrix, self.width_)


def _tokens(texts: list[str], cleaning: Cleaning) -> list[list[str]]:
    batch = TokenBatch(texts, cleaning)
    return token_lists(batch, batch.text_bounds)
