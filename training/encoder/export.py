"""Write a trained BERT network as an int8 ONNX graph of onnxruntime's fused operators."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from figlang._arrays import FloatArray, IntArray
from figlang.encoder._encoder import FORMAT
from figlang.encoder._heads import N_SCORES
from figlang.encoder._pieces import PASSAGE_PIECES
from training.encoder.network import Network

_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"}
# Processors without VNNI add products in 16 bits, which full 8-bit weights would overflow.
_WEIGHT_RANGE = 63


def export(network: Network, tokenizer: Tokenizer, folder: Path, name: str) -> None:
    """Write a model that :func:`figlang.encoder.load_encoder` opens, not yet calibrated."""
    folder.mkdir(parents=True, exist_ok=True)
    weights = _Graph(network).model().SerializeToString()
    (folder / "model.onnx").write_bytes(weights)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    settings = {
        "format": FORMAT,
        "version": f"{name}-{hashlib.sha256(weights).hexdigest()[:8]}",
        "width": network.heads.in_features,
        "scale": [1] * N_SCORES,
        "shift": [0] * N_SCORES,
    }
    (folder / "model.json").write_text(json.dumps(settings) + "\n", "utf-8")


class _Graph:
    def __init__(self, network: Network) -> None:
        self.network, self.config = network, network.encoder.config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        """Map ``pieces`` and ``marks``, each (1, n), to ``scores`` and ``vectors``, (1, n, ...)."""
        hidden = self._embeddings(self.network.encoder.embeddings)
        for layer in self.network.encoder.encoder.layer:
            hidden = self._layer(hidden, layer)
        self._op("Identity", hidden, output="vectors")
        scores = self._op("MatMul", hidden, self.network.heads.weight.T)
        self._op("Add", scores, self.network.heads.bias, output="scores")
        value = helper.make_tensor_value_info
        graph = helper.make_graph(
            self.nodes,
            "figlang",
            [value(name, TensorProto.INT64, [1, "n"]) for name in ("pieces", "marks")],
            [value(name, TensorProto.FLOAT, [1, "n", None]) for name in ("scores", "vectors")],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _embeddings(self, layer: Any) -> str:
        table, scales = _quantize(layer.word_embeddings.weight, 127)
        words = self._op("Cast", self._op("Gather", table, "pieces"), to=TensorProto.FLOAT)
        words = self._op("Mul", words, self._op("Gather", scales[:, None], "pieces"))
        marks = self.network.marks.weight + layer.token_type_embeddings.weight[0]
        places = layer.position_embeddings.weight[: PASSAGE_PIECES + 2]
        places = self._op("Slice", places, np.array([0]), self._op("Shape", "pieces", start=1))
        marked = self._op("Add", words, self._op("Gather", marks, "marks"))
        return self._add_and_norm(marked, places, layer.LayerNorm)

    def _layer(self, hidden: str, layer: Any) -> str:
        attention = layer.attention.self
        projected = [
            self._dense(hidden, part) for part in (attention.query, attention.key, attention.value)
        ]
        attended = self._op(
            "MultiHeadAttention", *projected, num_heads=self.config.num_attention_heads
        )
        attended = self._dense(attended, layer.attention.output.dense)
        hidden = self._add_and_norm(attended, hidden, layer.attention.output.LayerNorm)
        wide = self._op("Gelu", self._dense(hidden, layer.intermediate.dense))
        return self._add_and_norm(
            self._dense(wide, layer.output.dense), hidden, layer.output.LayerNorm
        )

    def _dense(self, inputs: str, layer: nn.Linear) -> str:
        weights, scales = _quantize(layer.weight, _WEIGHT_RANGE)
        return self._op("DynamicQuantizeMatMul", inputs, weights.T, scales, "", layer.bias)

    def _add_and_norm(self, one: str, other: str, norm: nn.LayerNorm) -> str:
        # The fused SkipLayerNormalization takes five times as long as these two.
        total = self._op("Add", one, other)
        return self._op("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def _op(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        """Add a node. An input is another node's output, by name, or an array to store."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = output or f"{kind}{len(self.nodes)}"
        domain = "com.microsoft" if kind in _FUSED else ""
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: Any) -> str:
        array = value.detach().cpu().numpy() if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name


def _quantize(weights: Tensor, limit: int) -> tuple[IntArray, FloatArray]:
    """Round each row to integers within the limit, and give the scale of each row."""
    rows = weights.detach().cpu().numpy()
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-8) / limit
    return np.rint(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)
