"""Any Hugging Face encoder, frozen, in the role that the papers gave to ELMo."""

from pathlib import Path
from typing import Any, Self

import numpy as np

from figlang._arrays import FloatArray, bounds, lengths
from figlang.deep._contextual import ContextualEmbedding
from figlang.deep._embeddings import Sentences
from figlang.errors import InputError, import_extra

_PIECES_A_BATCH = 1024
_LONGEST_WINDOW = 512
_LAST_LOADED: dict[tuple[str, int | None, str], tuple[Any, Any]] = {}


class HuggingFaceEncoder(ContextualEmbedding):
    """A Hugging Face encoder's states, averaged over each word's pieces.

    It needs the ``transformers`` extra. Sentences beyond the encoder's length are read in
    overlapping windows.

    Parameters
    ----------
    name : str or path
        A model on the hub, which only `fit` downloads, or a folder. Weights must be safetensors.
    layer : int, optional
        The layer whose states to take; those above it are not loaded. The default is two thirds
        of the way up, which is layer 8 of roberta-base.
    dtype : {"float32", "bfloat16"}, default="float32"
        bfloat16 is several times as fast on processors that have it, but a sentence's vectors
        then depend slightly on the sentences encoded with it.

    Examples
    --------
    >>> HuggingFaceEncoder("FacebookAI/roberta-large", layer=16)
    HuggingFaceEncoder(layer=16, name='FacebookAI/roberta-large')
    """

    def __init__(self, name: str | Path, layer: int | None = None, dtype: str = "float32") -> None:
        self.name = name
        self.layer = layer
        self.dtype = dtype

    def fit(self, sentences: Sentences) -> Self:
        """Download the model if need be. A name in a saved model never causes a download."""
        self._loaded(download=True)
        return self

    def _loaded(self, download: bool = False) -> tuple[Any, Any]:
        key = (str(self.name), self.layer, self.dtype)
        if (loaded := _LAST_LOADED.get(key)) is None:
            _LAST_LOADED.clear()
            loaded = _LAST_LOADED[key] = _load(*key, download)
        return loaded

    def encode(self, sentences: Sentences) -> list[FloatArray]:
        torch = import_extra("torch", "transformers")
        tokenizer, model = self._loaded()
        # RoBERTa's family reserves two positions.
        longest = min(_LONGEST_WINDOW, model.config.max_position_embeddings - 2)
        windows = tokenizer(
            [list(sentence) for sentence in sentences],
            is_split_into_words=True,
            truncation=True,
            max_length=longest,
            stride=longest // 4,
            return_overflowing_tokens=True,
        )
        pieces, starts = windows["input_ids"], bounds(lengths(sentences))
        sums = np.zeros((starts[-1], model.config.hidden_size), np.float32)
        counts = np.zeros(starts[-1], np.float32)
        waiting = lengths(pieces).argsort()[::-1]
        while len(waiting):
            group, waiting = np.split(waiting, [_PIECES_A_BATCH // len(pieces[waiting[0]])])
            batch = {"input_ids": [pieces[window] for window in group]}
            batch = tokenizer.pad(batch, padding_side="right", return_tensors="pt")
            with torch.inference_mode():
                states = model(**batch.to(model.device)).last_hidden_state.float().cpu().numpy()
            for window, vectors in zip(group.tolist(), states, strict=True):
                words = np.array([-1 if at is None else at for at in windows.word_ids(window)])
                rows = starts[windows["overflow_to_sample_mapping"][window]] + words[words >= 0]
                np.add.at(sums, rows, vectors[: len(words)][words >= 0])
                np.add.at(counts, rows, 1)
        sums /= counts.clip(1)[:, None]
        return list(np.split(sums, starts[1:-1]))


def _load(name: str, layer: int | None, dtype: str, download: bool) -> tuple[Any, Any]:
    from figlang.deep._torch import best_device, load_config, load_pretrained

    if dtype not in ("float32", "bfloat16"):
        raise InputError(f'dtype is {dtype!r}. Give "float32" or "bfloat16".')
    config = load_config(name, download)
    depth = config.num_hidden_layers
    if layer is not None and not 1 <= layer <= depth:
        raise InputError(f"layer is {layer}, and {name} has {depth}. Give 1 to {depth}.")
    config.num_hidden_layers = layer or round(depth * 2 / 3)
    tokenizer, model = load_pretrained(name, config, dtype, download)
    return tokenizer, model.to(best_device()).eval()
