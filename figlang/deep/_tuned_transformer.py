"""A fine-tuned Hugging Face encoder as plain data and arrays, which predicts through torch."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from tokenizers import Tokenizer

from figlang._arrays import FloatArray
from figlang.encoder import Output
from figlang.encoder._pieces import Pieces
from figlang.errors import InputError

if TYPE_CHECKING:
    from figlang.deep._encoder_network import EncoderNetwork


class TunedTransformer:
    """It holds its configuration, tokenizer and weights, and so never reads the hub or a folder."""

    def __init__(
        self, config: Mapping[str, Any], tokenizer: str, arrays: Mapping[str, Any], output: dict
    ) -> None:
        self._data: dict[str, Any] = {"config": config, "arrays": arrays}
        self._data |= {"tokenizer": tokenizer, "output": output}
        self.tokenizer, self._output = Tokenizer.from_str(tokenizer), Output(**output)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_data, (self._data,)

    def to_data(self) -> dict[str, Any]:
        return self._data

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(**data)

    @classmethod
    def from_network(cls, network: "EncoderNetwork") -> Self:
        [output] = network.outputs.values()
        arrays = {name: values.cpu().numpy() for name, values in network.state_dict().items()}
        config = _plain_settings(network.backbone.config.to_dict())
        return cls(config, network.tokenizer.to_str(), arrays, dict(vars(output)))

    def label_logits(self, pieces: Pieces) -> FloatArray:
        """A row of logits for each text or token; zeros for an empty text."""
        from figlang.deep._fine_tuning import Examples

        examples = Examples(pieces, of_words=self._output.level == "word")
        labels, found = examples.logits(self._network, np.arange(len(examples.unit_texts)))
        logits = np.zeros((examples.n_labels, self._output.size))
        logits[labels] = found
        return logits

    @cached_property
    def _network(self) -> "EncoderNetwork":
        from figlang.deep._encoder_network import EncoderNetwork
        from figlang.deep._fine_tuning import HEAD
        from figlang.deep._torch import best_device, check_text_encoder, torch, transformers

        settings, arrays = _plain_settings(self._data["config"]), self._data["arrays"]
        check_text_encoder(settings["model_type"])
        config = transformers.AutoConfig.for_model(**settings)

        def build() -> EncoderNetwork:
            backbone = transformers.AutoModel.from_config(config, trust_remote_code=False)
            return EncoderNetwork(backbone, self.tokenizer, {HEAD: self._output})

        with torch.device("meta"):  # sizes are checked before they take any memory
            expected = build().state_dict() if config.num_hidden_layers <= len(arrays) else {}
        shapes = {name: array.shape for name, array in arrays.items()}
        if shapes != {name: weights.shape for name, weights in expected.items()}:
            raise InputError("The model's weights do not fit its configuration. Fit it again.")
        with torch.random.fork_rng([]):
            network = build()
        state = {
            name: torch.from_numpy(np.require(x, requirements="W")) for name, x in arrays.items()
        }
        network.load_state_dict(state, assign=True)
        return network.to(best_device()).eval()


def _plain_settings(config: Mapping[str, Any]) -> dict[str, Any]:
    """A configuration without the settings that can name code to fetch or to run."""
    unsafe = ("implementation", "auto_map", "quantization", "use_kernels", "dtype", "name_or_path")
    return {
        key: value
        for key, value in config.items()
        if not (key.startswith("_") or any(part in key for part in unsafe))
    }
