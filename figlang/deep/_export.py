"""Turn a trained network into an `Encoder`: 8-bit weights, and fixed scales for activations."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np

from figlang._arrays import FloatArray, IntArray
from figlang.deep._encoder_network import NORM_PARTS, EncoderNetwork
from figlang.deep._torch import torch
from figlang.encoder import Encoder, Manifest
from figlang.encoder._graph import NORM_EPSILON
from figlang.encoder._pieces import (
    PASSAGE_PIECES,
    Pieces,
    cut,
    equal_batches,
    frame,
    passage_bounds,
)
from figlang.errors import InputError
from figlang.text import TokenBatch

# Processors without VNNI add products in 16 bits, which full 8-bit weights would overflow.
_WEIGHT_RANGE = 63
_SAMPLE_PIECES = 16_000
_HEADROOM = 1.1  # for activations beyond any in the sample
_SMOOTHINGS = (0, 0.25, 0.5, 0.75, 1)
# The dense layers of a BERT layer, grouped by the input that they read.
_GROUPS = (("query", "key", "value"), ("attended",), ("widen",), ("narrow",))


class _Activations(NamedTuple):
    """Each channel of a dense layer's input, over the sample."""

    low: FloatArray
    high: FloatArray
    mean: FloatArray
    variance: FloatArray


def export(
    network: EncoderNetwork,
    sample: Sequence[str] | Pieces,
    name: str,
    packed_pieces: int = PASSAGE_PIECES,
) -> Encoder:
    """Quantise a BERT network, so that it runs on onnxruntime without torch.

    Parameters
    ----------
    network : EncoderNetwork
    sample : sequence of str
        Varied texts, short and long, on which the range of each activation is measured.
    name : str
        The start of the encoder's version.
    packed_pieces : int, default=126
        Sentences will share a passage up to this many pieces.

    Returns
    -------
    Encoder
        Its `save` writes a folder.

    Examples
    --------
    >>> network = EncoderNetwork.from_base("builtin")
    >>> export(network, ["A sample would have hundreds of texts."], "mine").version[:5]
    'mine-'
    """
    config, embeddings = network.backbone.config, network.backbone.embeddings
    kind = (
        config.model_type,
        getattr(config, "hidden_act", ""),
        getattr(config, "layer_norm_eps", 0),
    )
    if kind != ("bert", "gelu", NORM_EPSILON):
        raise InputError(f"Only BERT's architecture can be exported, and this is {kind[0]}.")
    activations = _measure(network, sample)

    table, scales = _quantize(_array(embeddings.word_embeddings.weight).T, 127)
    arrays = {
        "pieces.weight": table.T,
        "pieces.scale": scales[:, None],
        "positions": _array(embeddings.position_embeddings.weight[: PASSAGE_PIECES + 2]),
        "marks": _array(network.marks.weight + embeddings.token_type_embeddings.weight[0]),
    }
    floats = {"norm": embeddings.LayerNorm}
    floats |= {f"outputs.{output}": head for output, head in network.heads.items()}
    for layer in range(config.num_hidden_layers):
        floats |= {f"{layer}.{norm}": network.part(layer, norm) for norm in NORM_PARTS}
        for group in _GROUPS:
            dense = {f"{layer}.{part}": network.part(layer, part) for part in group}
            arrays |= _quantize_dense(dense, activations[network.part(layer, group[0])])
    for key, module in floats.items():
        arrays |= {f"{key}.weight": _array(module.weight).T, f"{key}.bias": _array(module.bias)}
    manifest = Manifest(
        version=name,
        vocabulary=config.vocab_size,
        width=config.hidden_size,
        layers=config.num_hidden_layers,
        attention_heads=config.num_attention_heads,
        feed_forward=config.intermediate_size,
        packed_pieces=packed_pieces,
        fixed_scales=True,
        outputs=network.outputs,
    )
    arrays = {key: np.array(array, order="C") for key, array in arrays.items()}
    return Encoder(manifest, arrays, network.tokenizer.to_str()).revised(name)


def watch_inputs(
    network: EncoderNetwork,
    modules: Sequence[Any],
    sample: Sequence[str] | Pieces,
    note: Callable[[Any, Any], None],
) -> None:
    """Run some of the sample's passages, and hand `note` each module and the rows that reach it."""
    if not isinstance(sample, Pieces):
        sample = cut(network.tokenizer, TokenBatch(list(sample)))
    passages = passage_bounds(sample, PASSAGE_PIECES)
    if len(passages) < 2:
        raise InputError("The sample has no words. Give texts like those that will be read.")
    chosen = np.random.default_rng(0).permutation(len(passages) - 1)
    chosen = chosen[np.diff(passages)[chosen].cumsum() <= _SAMPLE_PIECES]

    def hook(module: Any, inputs: tuple[Any]) -> None:
        note(module, inputs[0].flatten(0, 1))

    network.eval()
    with torch.no_grad(), ExitStack() as hooks:
        for module in modules:
            hooks.enter_context(module.register_forward_pre_hook(hook))
        for starts, size in equal_batches(passages[chosen], np.diff(passages)[chosen], 2048):
            network(*frame(sample, starts, size, network.tokenizer.encode("").ids))


def _measure(network: EncoderNetwork, sample: Sequence[str] | Pieces) -> dict[Any, _Activations]:
    layers = range(network.backbone.config.num_hidden_layers)
    seen: dict[Any, list[Any]] = {network.part(x, g[0]): [] for x in layers for g in _GROUPS}

    def note(module: Any, rows: Any) -> None:
        moments = rows.sum(0), rows.square().sum(0), torch.full_like(rows[0], len(rows))
        seen[module].append(torch.stack([rows.amin(0), rows.amax(0), *moments]))

    watch_inputs(network, list(seen), sample, note)
    found = {}
    for key, notes in seen.items():
        low, high, total, squares, count = _array(torch.stack(notes, dim=1))
        mean, square = total.sum(0) / count.sum(0), squares.sum(0) / count.sum(0)
        found[key] = _Activations(low.min(0), high.max(0), mean, (square - mean**2).clip(0))
    return found


def _quantize_dense(layers: dict[str, Any], inputs: _Activations) -> dict[str, Any]:
    """The arrays of dense layers that share an input.

    A few channels of BERT's activations are far larger than the rest. As in SmoothQuant (Xiao et
    al. 2023, equation 4), each channel gets a scale that is folded into the weights. The strength
    of that smoothing is the one whose rounding is expected to disturb the outputs least.
    """
    weights = np.hstack([_array(layer.weight).T for layer in layers.values()])
    largest = np.maximum(-inputs.low, inputs.high)
    # A channel that the sample left quiet may be loud on other texts.
    largest = largest.clip(np.median(largest) + 1e-6)
    heaviest = np.abs(weights).max(axis=1).clip(1e-6)

    def candidate(strength: float) -> tuple[float, FloatArray, int]:
        channels = largest**strength / heaviest ** (1 - strength)
        low = min((inputs.low / channels).min(), 0) * _HEADROOM
        high = (largest / channels)[inputs.high > -inputs.low].max(initial=0)
        high = max(high, (inputs.high / channels).max(), 1e-6) * _HEADROOM
        step = (high - low) / 255
        steps = (channels * step).astype(np.float32)
        scales = np.abs(weights * steps[:, None]).max(axis=0) / _WEIGHT_RANGE
        from_inputs = steps**2 @ np.square(weights).sum(axis=1)
        from_weights = (inputs.variance / steps**2).sum() * np.square(scales).sum()
        return from_inputs + from_weights, steps, round(-low / step)

    _, steps, zero = min(map(candidate, _SMOOTHINGS), key=lambda found: found[0])
    first = next(iter(layers))
    arrays = {f"{first}.input_scale": steps, f"{first}.input_zero": np.array(zero, np.uint8)}
    for name, layer in layers.items():
        exact = _array(layer.weight).T
        rounded, scales = _quantize(exact * steps[:, None], _WEIGHT_RANGE)
        # The bias makes up for what rounding does to the mean input's product.
        bias = _array(layer.bias) + inputs.mean @ (exact - rounded * scales / steps[:, None])
        arrays |= {f"{name}.weight": rounded, f"{name}.scale": scales, f"{name}.bias": bias}
    return arrays


def _quantize(weights: FloatArray, limit: int) -> tuple[IntArray, FloatArray]:
    """Round each column to integers within the limit, and give the scale of each column."""
    scales = np.maximum(np.abs(weights).max(axis=0), 1e-20) / limit
    return np.rint(weights / scales).astype(np.int8), scales.astype(np.float32)


def _array(tensor: Any) -> FloatArray:
    return tensor.detach().float().cpu().numpy()
