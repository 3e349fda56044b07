"""Embeddings that read a word in its sentence."""

import hashlib
import json
import threading
from abc import abstractmethod
from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from figlang._arrays import FloatArray, lengths
from figlang.deep._batches import Vectors
from figlang.deep._embeddings import Embedding, EncoderEmbedding, Sentences

_LEAST_ROOM = 2**29  # bytes


class _RecentVectors:
    """The sentences last encoded, by digest, so that folds and ensemble members share the work.

    There is room for twice the largest request, which holds a whole corpus once any training fold
    of it has been asked for.
    """

    def __init__(self, room: int) -> None:
        self._room = room
        self._lock = threading.Lock()
        self._held: OrderedDict[bytes, FloatArray] = OrderedDict()
        self._bytes = 0

    def take(self, keys: Sequence[bytes]) -> dict[bytes, FloatArray]:
        with self._lock:
            return {key: self._held[key] for key in keys if key in self._held}

    def keep(self, found: dict[bytes, FloatArray]) -> None:
        with self._lock:
            self._room = max(self._room, 2 * sum(vectors.nbytes for vectors in found.values()))
            for key, vectors in found.items():
                if key not in self._held:
                    self._held[key] = vectors
                    self._bytes += vectors.nbytes
                self._held.move_to_end(key)
            while self._bytes > self._room:
                self._bytes -= self._held.popitem(last=False)[1].nbytes


_RECENT = _RecentVectors(_LEAST_ROOM)


class ContextualEmbedding(Embedding):
    """A frozen encoder. A subclass defines `encode`, which is spared sentences seen lately."""

    @abstractmethod
    def encode(self, sentences: Sentences) -> list[FloatArray]:
        """Return an array of shape (n_tokens, width) for each sentence. None is empty."""

    def embed(self, sentences: Sentences) -> Vectors:
        # With no word at all, a stand-in gives the table its width.
        filled = [sentence for sentence in sentences if len(sentence)] or [["."]]
        keys = self.keys(filled)
        found = _RECENT.take(keys)
        if new := {key: words for key, words in zip(keys, filled, strict=True) if key not in found}:
            encoded = self.encode(list(new.values()))
            found.update(zip(new, (array.astype(np.float16) for array in encoded), strict=True))
        _RECENT.keep(found)
        table = np.concatenate([found[key] for key in keys])
        return Vectors(table, np.arange(lengths(sentences).sum()))

    def keys(self, sentences: Sentences) -> list[bytes]:
        """Return a digest of each sentence together with this encoder's settings."""
        encoder = f"{type(self).__qualname__}{self.get_params()}{getattr(self, 'encoder_', '')}"
        return [
            hashlib.blake2b(json.dumps([encoder, *sentence]).encode(), digest_size=16).digest()
            for sentence in sentences
        ]


class BuiltinEncoder(EncoderEmbedding, ContextualEmbedding):
    """The built-in model's vector for each word in context.

    Parameters
    ----------
    model : path, optional
        The folder of an encoder to use in place of the built-in one.

    Examples
    --------
    >>> BuiltinEncoder().embed([["time", "after", "time"]]).table.shape
    (3, 384)
    """

    def encode(self, sentences: Sentences) -> list[FloatArray]:
        return self._encoder.word_vectors(sentences)
