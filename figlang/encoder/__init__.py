"""The built-in multi-task model, as int8 ONNX: pieces in, calibrated scores and vectors out."""

from figlang.encoder._encoder import Encoder, ModelFolder, load_encoder
from figlang.encoder._heads import IRONY_TYPES, SENTIMENTS
from figlang.encoder._reading import Reading

__all__ = ["IRONY_TYPES", "SENTIMENTS", "Encoder", "ModelFolder", "Reading", "load_encoder"]
