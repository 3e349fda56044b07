"""Keras models as scikit-learn estimators: DESC, and three metaphor taggers.

They need the ``deep`` extra, and run on JAX unless you chose another Keras backend.
"""

from figlang.deep._classifiers import AttentionLSTMClassifier, BiLSTMClassifier, DenseClassifier
from figlang.deep._contextual import BuiltinEncoder, ContextualEmbedding
from figlang.deep._desc import DESCClassifier
from figlang.deep._embeddings import (
    BuiltinVectors,
    Embedding,
    FileVectors,
    StaticEmbedding,
    TrainedVectors,
    VisibilityVectors,
)
from figlang.deep._estimator import KerasEstimator
from figlang.deep._hugging_face import HuggingFaceEncoder
from figlang.deep._layers import DISTANCES
from figlang.deep._spans import Attention, Span
from figlang.deep._tagger_base import KerasTagger
from figlang.deep._taggers import ContextAttentionTagger, HiddenGloveTagger, InconsistencyTagger

__all__ = [
    "DISTANCES",
    "Attention",
    "AttentionLSTMClassifier",
    "BiLSTMClassifier",
    "BuiltinEncoder",
    "BuiltinVectors",
    "ContextAttentionTagger",
    "ContextualEmbedding",
    "DESCClassifier",
    "DenseClassifier",
    "Embedding",
    "FileVectors",
    "HiddenGloveTagger",
    "HuggingFaceEncoder",
    "InconsistencyTagger",
    "KerasEstimator",
    "KerasTagger",
    "Span",
    "StaticEmbedding",
    "TrainedVectors",
    "VisibilityVectors",
]
