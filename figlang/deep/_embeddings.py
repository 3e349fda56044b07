"""The interface of every embedding, and those that give a word the same vector everywhere."""

import json
from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray, factorize
from figlang.deep._batches import Vectors
from figlang.deep._vector_files import read_vectors
from figlang.encoder import Encoder, ModelFolder, load_encoder
from figlang.errors import InputError, import_extra
from figlang.resources import LexiconChoice, visibility_lexicon

Sentences = Sequence[Sequence[str]]

#: The width of the visibility and position embeddings in the RNN_HG paper, section 4.2.
MARKER_WIDTH = 50


class Embedding(BaseEstimator, ABC):
    """Turns token lists into a vector a token.

    Examples
    --------
    >>> table, rows = BuiltinVectors().embed([["time", "after", "time"]])
    >>> table.shape, rows.tolist()
    ((2, 384), [0, 1, 0])
    """

    def fit(self, sentences: Sentences) -> Self:
        """Learn from training sentences, if this embedding has anything to learn."""
        return self

    @abstractmethod
    def embed(self, sentences: Sentences) -> Vectors:
        """Return the vectors of all tokens, sentence after sentence, as ``table[rows]``."""


class StaticEmbedding(Embedding):
    """An embedding that ignores context. A subclass defines `look_up`.

    Examples
    --------
    >>> class Length(StaticEmbedding):
    ...     def look_up(self, words):
    ...         return np.array([[len(word)] for word in words], float)
    >>> Length().embed([["time", "flies"]]).table.tolist()
    [[4.0], [5.0]]
    """

    @abstractmethod
    def look_up(self, words: Sequence[str]) -> FloatArray:
        """Return a row a word, with zeros for an unknown word."""

    def embed(self, sentences: Sentences) -> Vectors:
        words, rows = factorize(list(chain.from_iterable(sentences)))
        return Vectors(self.look_up(words), rows)


class EncoderEmbedding(Embedding):
    """Vectors from one of figlang's encoders, which `fit` keeps."""

    def __init__(self, model: ModelFolder = None) -> None:
        self.model = model

    def fit(self, sentences: Sentences) -> Self:
        self.encoder_ = load_encoder(self.model)
        return self

    @property
    def _encoder(self) -> Encoder:
        if self.model is not None:  # predicting never follows a path in a saved model
            check_is_fitted(self)
        return getattr(self, "encoder_", None) or load_encoder()


class BuiltinVectors(EncoderEmbedding, StaticEmbedding):
    """The built-in model's vector for each word alone.

    Parameters
    ----------
    model : path, optional
        The folder of an encoder to use in place of the built-in one.

    Examples
    --------
    >>> BuiltinVectors().look_up(["time", "flies"]).shape
    (2, 384)
    """

    def look_up(self, words: Sequence[str]) -> FloatArray:
        return self._encoder.static_vectors(words)


class _KeptVectors(StaticEmbedding):
    """Vectors that `fit` stores in the model, so that predicting needs no file."""

    words_: str  # as JSON: one string is far quicker to copy and save than many
    vectors_: FloatArray

    def look_up(self, words: Sequence[str]) -> FloatArray:
        index = _index(self.words_)
        rows = np.array([index.get(_closest(word, index), -1) for word in words], np.intp)
        return self.vectors_[rows] * (rows >= 0)[:, None]


class FileVectors(_KeptVectors):
    """Vectors from a GloVe, word2vec or fastText file, which is read once a process.

    Parameters
    ----------
    path : path
        Text with a word a line, or a binary file ending in ``.bin``; either may be gzipped.
    limit : int or None, default=100_000
        A fitted model keeps the vectors of its training words, and of this many words from the
        top of the file, where the commonest stand. None keeps all.

    Examples
    --------
    >>> FileVectors("glove.6B.300d.txt", limit=None)
    FileVectors(limit=None, path='glove.6B.300d.txt')
    """

    def __init__(self, path: str | Path, limit: int | None = 100_000) -> None:
        self.path = path
        self.limit = limit

    def fit(self, sentences: Sentences) -> Self:
        listed, vectors = read_vectors(self.path)
        own = (_closest(word, vectors) for word in dict.fromkeys(chain.from_iterable(sentences)))
        words = dict.fromkeys([*listed[: self.limit], *filter(None, own)])
        self.words_ = json.dumps(list(words))
        self.vectors_ = np.array([vectors[word] for word in words])
        return self


class TrainedVectors(_KeptVectors):
    """Skip-gram word2vec vectors, trained by gensim on the training texts in lower case.

    Parameters
    ----------
    size : int, default=100
    epochs : int, default=20
    seed : int, default=0

    Examples
    --------
    >>> TrainedVectors(size=8).fit([["time", "flies"]]).look_up(["Time"]).shape
    (1, 8)
    """

    def __init__(self, size: int = 100, epochs: int = 20, seed: int = 0) -> None:
        self.size = size
        self.epochs = epochs
        self.seed = seed

    def fit(self, sentences: Sentences) -> Self:
        lowered = [[_plain(token) for token in sentence] for sentence in sentences]
        if not any(lowered):
            raise InputError("The texts hold no words to train vectors on. Check the text column.")
        trained = import_extra("gensim.models", "deep").Word2Vec(
            lowered,
            vector_size=self.size,
            epochs=self.epochs,
            seed=self.seed,
            sg=True,
            min_count=1,
            workers=1,  # More would not repeat.
        )
        self.words_ = json.dumps(trained.wv.index_to_key)
        # Centred, so that an unknown word's zeros make it an average word.
        self.vectors_ = trained.wv.vectors - trained.wv.vectors.mean(axis=0)
        return self


class VisibilityVectors(StaticEmbedding):
    """Whether a word names something that pictures show, -1 to 1, repeated 50 times.

    Parameters
    ----------
    lexicons : "builtin", "published" or path, default="builtin"
        ``"published"`` follows the paper's rule, and downloads its vocabularies.

    Examples
    --------
    >>> VisibilityVectors().fit([]).look_up(["bridge"]).shape
    (1, 50)
    """

    def __init__(self, lexicons: LexiconChoice = "builtin") -> None:
        self.lexicons = lexicons

    def fit(self, sentences: Sentences) -> Self:
        """Read and keep the lexicon, so that predicting needs no file."""
        self.lexicon_ = visibility_lexicon(self.lexicons)
        return self

    def look_up(self, words: Sequence[str]) -> FloatArray:
        values = self.lexicon_.look_up(map(_plain, words))
        return values.astype(np.float32).repeat(MARKER_WIDTH, axis=1)


@lru_cache(maxsize=4)
def _index(words: str) -> dict[str, int]:
    return {word: row for row, word in enumerate(json.loads(words))}


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")


def _closest(word: str, known: Container[str]) -> str:
    """The known spelling that is closest to a word, or "" if there is none."""
    plain = _plain(word)
    bare = plain.lstrip("#@")
    # GloVe's tokeniser splits "don't" into "do" and "n't", and "Sam's" into "Sam" and "'s".
    part = "n't" if bare.endswith("n't") else bare.partition("'")[0]
    return next((form for form in (word, plain, bare, part) if form in known), "")
