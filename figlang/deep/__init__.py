"""Neural models as scikit-learn estimators, and the torch parts that train an encoder.

DESC and the three metaphor taggers need the ``deep`` extra, and run on JAX unless you chose another
Keras backend. Training in torch needs the ``transformers`` extra.
"""

# ruff: noqa: F401
from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported when it is first used, so that neither extra is needed for the other's.
_MODULES = {
    "_classifiers": ["AttentionLSTMClassifier", "BiLSTMClassifier", "DenseClassifier"],
    "_contextual": ["BuiltinEncoder", "ContextualEmbedding"],
    "_desc": ["DESCClassifier"],
    "_embeddings": [
        *("BuiltinVectors", "Embedding", "FileVectors"),
        *("StaticEmbedding", "TrainedVectors", "VisibilityVectors"),
    ],
    "_encoder_network": ["EncoderNetwork"],
    "_export": ["export"],
    "_fine_tuned": ["FineTunedClassifier", "FineTunedTagger"],
    "_hugging_face": ["HuggingFaceEncoder"],
    "_keras_estimator": ["KerasEstimator"],
    "_layers": ["DISTANCES"],
    "_spans": ["Attention", "Span"],
    "_taggers": [
        "ContextAttentionTagger",
        "HiddenGloveTagger",
        "InconsistencyTagger",
        "KerasTagger",
    ],
    "_training": ["TrainingRun", "train"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

if TYPE_CHECKING:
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
    from figlang.deep._encoder_network import EncoderNetwork
    from figlang.deep._export import export
    from figlang.deep._fine_tuned import FineTunedClassifier, FineTunedTagger
    from figlang.deep._hugging_face import HuggingFaceEncoder
    from figlang.deep._keras_estimator import KerasEstimator
    from figlang.deep._layers import DISTANCES
    from figlang.deep._spans import Attention, Span
    from figlang.deep._taggers import (
        ContextAttentionTagger,
        HiddenGloveTagger,
        InconsistencyTagger,
        KerasTagger,
    )
    from figlang.deep._training import TrainingRun, train
else:  # hidden from type checkers, which would otherwise accept any name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
