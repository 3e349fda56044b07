"""Versioned models with named outputs, in 8-bit integers: pieces in, scores and vectors out."""

from figlang.encoder._encoder import FIRST_MODEL, Encoder, ModelFolder, load_encoder
from figlang.encoder._manifest import IRONY_TYPES, SENTIMENTS, Manifest, Output
from figlang.encoder._reading import Logits, Reading, text_logits, text_sentiment

__all__ = [
    "FIRST_MODEL",
    "IRONY_TYPES",
    "SENTIMENTS",
    "Encoder",
    "Logits",
    "Manifest",
    "ModelFolder",
    "Output",
    "Reading",
    "load_encoder",
    "text_logits",
    "text_sentiment",
]
