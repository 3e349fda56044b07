"""Make a BERT network's feed-forward layers narrower: they take half of an encoder's time."""

from collections.abc import Sequence
from typing import Any

import torch

from figlang.deep import EncoderNetwork
from figlang.deep._export import watch_inputs
from figlang.encoder._pieces import Pieces

_RIDGE = 1e-3


def narrow(network: EncoderNetwork, size: int, sample: Sequence[str] | Pieces) -> None:
    """Keep `size` units a layer, and let them stand in for the rest. Train the network afterwards.

    Units go one at a time, as in Optimal Brain Surgeon (Hassibi and Stork 1993): the one whose
    loss the others can best make up for, by least squares over the sample's activations.
    """
    config = network.backbone.config
    moments: dict[Any, Any] = {}

    def note(dense: Any, rows: Any) -> None:
        rows = torch.nn.functional.pad(rows, (0, 1), value=1)  # the bias is one more unit
        moments[dense] = moments.get(dense, 0) + (rows.T @ rows).double()

    layers = range(config.num_hidden_layers)
    watch_inputs(network, [network.part(layer, "narrow") for layer in layers], sample, note)
    for layer in layers:
        widen, dense = network.part(layer, "widen"), network.part(layer, "narrow")
        weights = torch.column_stack([dense.weight.data, dense.bias.data]).double()
        kept, weights = _prune(weights, moments[dense], size)
        widen.weight.data, widen.bias.data = widen.weight.data[kept], widen.bias.data[kept]
        dense.weight.data, dense.bias.data = (
            weights[:, :-1][:, kept].float(),
            weights[:, -1].float(),
        )
        widen.out_features = dense.in_features = size
    config.intermediate_size = size


def _prune(weights: Any, moments: Any, size: int) -> tuple[Any, Any]:
    """Which units stay, and the weights that make up for the others."""
    moments.diagonal().add_(_RIDGE * moments.diagonal()[:-1].mean())
    inverse = torch.linalg.inv(moments)
    kept = torch.ones(len(moments) - 1, dtype=torch.bool, device=moments.device)
    for _ in range(len(kept) - size):
        costs = (weights.square().sum(0) / inverse.diagonal())[:-1]
        unit = costs.where(kept, torch.inf).argmin()
        shares = inverse[unit] / inverse[unit, unit]
        weights.addr_(weights[:, unit].clone(), shares, alpha=-1)
        inverse.addr_(inverse[unit].clone(), shares, alpha=-1)
        kept[unit] = False
    return kept, weights
