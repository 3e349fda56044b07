"""Build the ONNX graph of a BERT network from its arrays. No stored graph is ever run."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from figlang._arrays import FloatArray, IntArray
from figlang.encoder._manifest import Arrays, Manifest
from figlang.encoder._protobuf import message

NORM_EPSILON = 1e-12
TENSOR_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}

_FUSED = {"DynamicQuantizeMatMul", "MatMulIntegerToFloat", "MultiHeadAttention", "Gelu"}


class Graph:
    """A network on onnxruntime. Each call runs on its caller's thread alone."""

    def __init__(self, manifest: Manifest, arrays: Arrays, heads: FloatArray) -> None:
        # onnxruntime reports usage to Microsoft unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case the caller imported it first
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is already fused where that pays, and the optimiser's own fusions are slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 4
        builder = _Builder(manifest, arrays)
        model = builder.model(heads)
        # Reading the arrays in place would take an onnxruntime too new for Intel Macs.
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, builder.constants.values()))
        options.add_external_initializers(list(builder.constants), values)
        self._constants = builder.constants, values  # which must live as long as the session
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def run(self, pieces: IntArray, marks: IntArray) -> list[FloatArray]:
        """From ids of shape (passages, length), each piece's hidden state and head products."""
        return self._session.run(None, {"piece_ids": pieces, "mark_ids": marks})


class _Builder:
    """The field numbers are those of onnx.proto."""

    def __init__(self, manifest: Manifest, arrays: Arrays) -> None:
        self.manifest, self.arrays = manifest, arrays
        self.nodes: list[bytes] = []
        self.constants: dict[str, NDArray[Any]] = {}

    def model(self, heads: FloatArray) -> bytes:
        hidden = self._embeddings()
        for layer in range(self.manifest.layers):
            hidden = self._layer(hidden, layer)
        outputs = [hidden, self._op("MatMul", hidden, heads)]
        graph = message(
            *((1, node) for node in self.nodes),
            (2, "figlang"),
            *((5, _declare(name, array)) for name, array in self.constants.items()),
            *((11, _value(name, "int64")) for name in ("piece_ids", "mark_ids")),
            *((12, _value(name, "float32")) for name in outputs),
        )
        opsets = [message((1, ""), (2, 17)), message((1, "com.microsoft"), (2, 1))]
        return message((1, 8), (7, graph), *((8, opset) for opset in opsets))

    def _embeddings(self) -> str:
        op, arrays = self._op, self.arrays
        pieces = op("Gather", arrays["pieces.weight"], "piece_ids")
        pieces = op("Cast", pieces, to=TENSOR_TYPES["float32"])
        pieces = op("Mul", pieces, op("Gather", arrays["pieces.scale"], "piece_ids"))
        marked = op("Add", pieces, op("Gather", arrays["marks"], "mark_ids"))
        length = op("Shape", "piece_ids", start=1)
        positions = op("Slice", arrays["positions"], np.zeros(1, np.int64), length)
        return self._add_and_norm(marked, positions, "norm")

    def _layer(self, hidden: str, layer: int) -> str:
        projected = self._dense(hidden, layer, "query", "key", "value")
        heads = self.manifest.attention_heads
        attended = self._op("MultiHeadAttention", *projected, num_heads=heads)
        [attended] = self._dense(attended, layer, "attended")
        hidden = self._add_and_norm(attended, hidden, f"{layer}.attended_norm")
        wide = self._op("Gelu", *self._dense(hidden, layer, "widen"))
        [narrow] = self._dense(wide, layer, "narrow")
        return self._add_and_norm(narrow, hidden, f"{layer}.narrow_norm")

    def _dense(self, inputs: str, layer: int, *names: str) -> list[str]:
        """Apply each of some dense layers to the same inputs, in 8-bit integers."""
        op = self._op
        layers = [
            [self.arrays[f"{layer}.{name}.{part}"] for part in ("weight", "scale", "bias")]
            for name in names
        ]
        if not self.manifest.fixed_scales:
            return [op("DynamicQuantizeMatMul", inputs, w, s, "", b) for w, s, b in layers]
        step, zero = (self.arrays[f"{layer}.{names[0]}.input_{part}"] for part in ("scale", "zero"))
        one = np.ones((), np.float32)
        inputs = op("QuantizeLinear", op("Mul", inputs, 1 / step), one, zero)
        return [op("MatMulIntegerToFloat", inputs, w, one, s, zero, "", b) for w, s, b in layers]

    def _add_and_norm(self, one: str, other: str, norm: str) -> str:
        # The fused SkipLayerNormalization takes five times as long as these two.
        weight, bias = self.arrays[f"{norm}.weight"], self.arrays[f"{norm}.bias"]
        total = self._op("Add", one, other)
        return self._op("LayerNormalization", total, weight, bias, epsilon=NORM_EPSILON)

    def _op(self, kind: str, *inputs: str | NDArray[Any], **attributes: float) -> str:
        """Add a node. An input is another node's output, by name, or a constant."""
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(
            message(
                *((1, x if isinstance(x, str) else self._constant(x)) for x in inputs),
                (2, output),
                (4, kind),
                *((5, _attribute(name, value)) for name, value in attributes.items()),
                (7, "com.microsoft" if kind in _FUSED else ""),
            )
        )
        return output

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = np.asarray(array, order="C")
        return name


def _attribute(name: str, value: float) -> bytes:
    field, kind = (3, 2) if isinstance(value, int) else (2, 1)
    return message((1, name), (field, value), (20, kind))


def _value(name: str, dtype: str) -> bytes:
    return message((1, name), (2, message((1, message((1, TENSOR_TYPES[dtype]))))))


def _declare(name: str, array: NDArray[Any]) -> bytes:
    """A tensor whose content is external: the session is handed it as an array."""
    shape = [(1, size) for size in array.shape]
    location = message((1, "location"), (2, name))
    return message(*shape, (2, TENSOR_TYPES[array.dtype.name]), (8, name), (13, location), (14, 1))
