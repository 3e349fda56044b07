"""An encoder's folder, as the plain data and arrays of `Encoder.to_data`."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from figlang.encoder._graph import TENSOR_TYPES
from figlang.encoder._manifest import Manifest, Output
from figlang.encoder._protobuf import parse

# Format 1 kept its outputs as the columns of one layer, in this order.
_FIRST_OUTPUTS = (
    *("irony", "sarcasm", "sentence_sentiment", "sentence_polarity"),
    *("irony_type", "sentiment", "polarity", "metaphor", "idiom"),
)


def write_folder(folder: Path, data: dict[str, Any]) -> None:
    """Write format 2. The manifest comes last, so a folder that has one is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "manifest.json").unlink(missing_ok=True)
    np.savez(folder / "weights.npz", **data["arrays"])
    (folder / "tokenizer.json").write_text(data["tokenizer"], "utf-8")
    (folder / "manifest.json").write_text(json.dumps(data["manifest"], indent=1) + "\n", "utf-8")


def read_folder(folder: Path) -> dict[str, Any]:
    """Read either format."""
    if (folder / "model.json").exists() and not (folder / "manifest.json").exists():
        manifest, arrays = _read_format_1(folder)
    else:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        with np.load(folder / "weights.npz") as stored:
            arrays = dict(stored)
    tokenizer = (folder / "tokenizer.json").read_text("utf-8")
    return {"manifest": manifest, "tokenizer": tokenizer, "arrays": arrays}


def _read_format_1(folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Take the constants of ``model.onnx``, which the recipe wrote in a fixed order."""
    settings = json.loads((folder / "model.json").read_bytes())
    graph = parse(parse((folder / "model.onnx").read_bytes())[7][0])
    *constants, weights, biases = map(_read_tensor, graph[5])
    attention = [node for node in map(parse, graph[1]) if node[4] == [b"MultiHeadAttention"]]
    names = ["pieces.weight", "pieces.scale", "positions", "", "marks", "norm.weight", "norm.bias"]
    for layer in range(len(attention)):
        for block in (["query", "key", "value", "attended"], ["widen", "narrow"]):
            names += [f"{layer}.{name}.{x}" for name in block for x in ("weight", "scale", "bias")]
            names += [f"{layer}.{block[-1]}_norm.{x}" for x in ("weight", "bias")]
    arrays = {name: array for name, array in zip(names, constants, strict=True) if name}

    outputs, start = {}, 0
    for name in _FIRST_OUTPUTS:
        plain = Output.named(name)
        columns = slice(start, start + plain.size)
        arrays[f"outputs.{name}.weight"] = weights[:, columns].copy()
        arrays[f"outputs.{name}.bias"] = biases[columns]
        calibration = settings["scale"][start], settings["shift"][columns]
        pooling = (0, 0, 0.5, 0) if name in ("irony", "sarcasm") else ()
        outputs[name] = Output(plain.level, plain.classes, *calibration, pooling)
        start = columns.stop
    manifest = Manifest(
        version=settings["version"],
        vocabulary=len(arrays["pieces.weight"]),
        width=settings["width"],
        layers=len(attention),
        attention_heads=parse(attention[0][5][0])[3][0],
        feed_forward=len(arrays["0.widen.bias"]),
        packed_pieces=64,
        fixed_scales=False,
        outputs=outputs,
    )
    return manifest.to_data(), arrays


def _read_tensor(content: bytes) -> np.ndarray:
    tensor = parse(content)
    dtype = {code: name for name, code in TENSOR_TYPES.items()}[tensor[2][0]]
    return np.frombuffer(tensor[9][0], dtype).reshape(tensor[1])
