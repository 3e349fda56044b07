"""An encoder in torch, for training: a backbone, the pieces' marks, and named linear heads."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from tokenizers import Tokenizer

from figlang.deep._torch import (
    check_text_encoder,
    load_config,
    load_pretrained,
    torch,
    transformers,
)
from figlang.encoder import Encoder, ModelFolder, Output, load_encoder
from figlang.encoder._graph import NORM_EPSILON
from figlang.encoder._pieces import N_MARKS, PASSAGE_PIECES

nn: Any = torch.nn

# An encoder's name for each part of a layer, and BERT's.
DENSE_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
NORM_PARTS = {"attended_norm": "attention.output.LayerNorm", "narrow_norm": "output.LayerNorm"}


class EncoderNetwork(nn.Module):
    """The trainable form of a `figlang.encoder.Encoder`. Make one with `from_base`.

    Attributes
    ----------
    backbone : transformers.PreTrainedModel
    marks : torch.nn.Embedding
        Added to each piece's vector, to mark capitals and the start of a sentence.
    heads : torch.nn.ModuleDict
        A linear layer for each of `outputs`, to be applied to hidden states or to their means.
    outputs : dict of str to Output
    tokenizer : tokenizers.Tokenizer

    Examples
    --------
    >>> network = EncoderNetwork.from_base("builtin", {"spam": Output("passage")})
    >>> hidden = network([[101, 2054, 102]], marks=[[0, 2, 0]])
    >>> tuple(network.heads["spam"](hidden).shape)
    (1, 3, 1)
    """

    def __init__(self, backbone: Any, tokenizer: Tokenizer, outputs: Mapping[str, Output]) -> None:
        super().__init__()
        self.backbone, self.tokenizer, self.outputs = backbone, tokenizer, dict(outputs)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        if getattr(backbone, "pooler", None) is not None:
            backbone.pooler = None
        width, table = backbone.config.hidden_size, backbone.get_input_embeddings()
        self.width: int = width
        self.marks = nn.Embedding(N_MARKS, table.embedding_dim)
        nn.init.zeros_(self.marks.weight)
        self.heads = nn.ModuleDict()
        for name, output in outputs.items():
            self.heads[name] = nn.Linear(width, width if output.level == "vector" else output.size)
            if output.level == "vector":  # It starts as the mean hidden state itself.
                nn.init.eye_(self.heads[name].weight)
                nn.init.zeros_(self.heads[name].bias)

    @classmethod
    def from_base(cls, base: ModelFolder, outputs: Mapping[str, Output] | None = None) -> Self:
        """Start from "builtin", an `Encoder` or its folder, or a Hugging Face name or folder.

        The default `outputs` are the base's own. Those that it has keep their weights.
        """
        if is_figlang_encoder(base):
            return cls._from_encoder(load_encoder(base), outputs)
        config = load_config(str(base))
        check_text_encoder(config.model_type)
        tokenizer, backbone = load_pretrained(str(base), config)
        return cls(backbone, tokenizer.backend_tokenizer, outputs or {})

    def forward(self, pieces: Any, marks: Any, mask: Any = None) -> Any:
        """The last hidden states, (B, L, width), from arrays of shape (B, L). Padding is mask 0."""
        vectors = self.backbone.get_input_embeddings()(self.tensor(pieces))
        vectors = vectors + self.marks(self.tensor(marks))
        mask = None if mask is None else self.tensor(mask)
        return self.backbone(inputs_embeds=vectors, attention_mask=mask)[0]

    def tensor(self, array: Any) -> Any:
        """An array as a tensor on the network's device."""
        tensor, device = torch.as_tensor(array), self.marks.weight.device
        if device.type == "cuda" and not tensor.is_cuda:
            return tensor.pin_memory().to(device, non_blocking=True)
        return tensor.to(device)

    def keep_outputs(self, *names: str) -> None:
        """Drop every other output, and its head."""
        self.outputs = {name: self.outputs[name] for name in names}
        self.heads = nn.ModuleDict({name: self.heads[name] for name in names})

    def part(self, layer: int, name: str) -> Any:
        """A part of one of BERT's layers, by an encoder's name for it."""
        return self.backbone.encoder.layer[layer].get_submodule((DENSE_PARTS | NORM_PARTS)[name])

    @classmethod
    def _from_encoder(cls, encoder: Encoder, outputs: Mapping[str, Output] | None) -> Self:
        manifest, arrays = encoder.manifest, encoder.arrays
        config = transformers.BertConfig(
            vocab_size=manifest.vocabulary,
            hidden_size=manifest.width,
            num_hidden_layers=manifest.layers,
            num_attention_heads=manifest.attention_heads,
            intermediate_size=manifest.feed_forward,
            max_position_embeddings=PASSAGE_PIECES + 2,
            layer_norm_eps=NORM_EPSILON,
        )
        tokenizer = Tokenizer.from_str(encoder.tokenizer.to_str())
        outputs = encoder.outputs if outputs is None else outputs
        network = cls(transformers.BertModel(config), tokenizer, outputs)

        def fill(module: Any, weight: Any, name: str = "") -> None:
            state = {"weight": weight} | ({"bias": arrays[f"{name}.bias"]} if name else {})
            module.load_state_dict({key: torch.tensor(value) for key, value in state.items()})

        embeddings = network.backbone.embeddings
        fill(embeddings.word_embeddings, arrays["pieces.weight"] * arrays["pieces.scale"])
        fill(embeddings.position_embeddings, arrays["positions"])
        fill(embeddings.token_type_embeddings, np.zeros((2, manifest.width)))  # it is in the marks
        fill(network.marks, arrays["marks"])
        fill(embeddings.LayerNorm, arrays["norm.weight"], "norm")
        for layer in range(manifest.layers):
            for part in NORM_PARTS:
                fill(network.part(layer, part), arrays[f"{layer}.{part}.weight"], f"{layer}.{part}")
            for part in DENSE_PARTS:
                name, reads = f"{layer}.{part}", "query" if part in ("key", "value") else part
                weight = (arrays[f"{name}.weight"] * arrays[f"{name}.scale"]).T
                input_scale = arrays.get(f"{layer}.{reads}.input_scale", 1)
                fill(network.part(layer, part), weight / input_scale, name)
        for name, output in outputs.items():
            if name in encoder.outputs and encoder.outputs[name].classes == output.classes:
                fill(network.heads[name], arrays[f"outputs.{name}.weight"].T, f"outputs.{name}")
        return network.eval()


def is_figlang_encoder(base: ModelFolder) -> bool:
    """Whether this names one of figlang's encoders, rather than one of Hugging Face's."""
    if not isinstance(base, str | PathLike) or base == "builtin":
        return True
    folder = Path(base).expanduser()
    return (folder / "weights.npz").exists() or (folder / "model.json").exists()
