"""A vector for each word, from two sentence encoders that are given the word alone."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

# Each encoder's weight. Their squares sum to 1, so that the joined vectors have length 1.
ENCODERS = {"all-mpnet-base-v2": 0.8, "all-MiniLM-L6-v2": 0.6}
_CACHE = Path(__file__).parents[2] / "runs" / "lexicons"
_BATCH = 512


def word_vectors(words: Sequence[str]) -> NDArray[np.float32]:
    """Return a centred unit vector a word."""
    parts = []
    for encoder, weight in ENCODERS.items():
        vectors = _cached(encoder, words).astype(np.float32)
        parts.append(weight * normalize(vectors - vectors.mean(axis=0)))
    return np.hstack(parts)


def _cached(encoder: str, words: Sequence[str]) -> NDArray[np.float16]:
    path = _CACHE / f"{encoder}.npz"
    known: dict[str, NDArray[np.float16]] = {}
    if path.exists():
        with np.load(path) as saved:
            known.update(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if new := sorted(set(words) - known.keys()):
        known.update(_encode(encoder, new))
        _CACHE.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=list(known), vectors=list(known.values()))
    return np.array([known[word] for word in words])


def _encode(encoder: str, words: list[str]) -> dict[str, NDArray[np.float16]]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = f"sentence-transformers/{encoder}"
    model = AutoModel.from_pretrained(name, dtype=torch.bfloat16).eval()
    pieces = dict(zip(words, AutoTokenizer.from_pretrained(name)(words)["input_ids"], strict=True))

    def length(word: str) -> int:
        return len(pieces[word])

    vectors: dict[str, NDArray[np.float16]] = {}
    # Batches of one length need no padding and no mask.
    for _, group in groupby(sorted(words, key=length), key=length):
        alike = list(group)
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            with torch.inference_mode():
                states = model(torch.tensor([pieces[word] for word in batch])).last_hidden_state
            vectors.update(zip(batch, states.float().mean(1).half().numpy(), strict=True))
    return vectors
