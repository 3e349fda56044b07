"""The built-in model's view of a text, as features."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Self, TypeAlias

import numpy as np
from scipy.special import logit

from figlang._arrays import FloatArray
from figlang.encoder import SENTIMENTS, Encoder, load_encoder
from figlang.errors import InputError
from figlang.features._base import TextTransformer
from figlang.features._reader import Batch
from figlang.features._terms import ratio
from figlang.text import TAGS

EncoderChoice: TypeAlias = str | PathLike[str] | None
"""The name "builtin", a folder made by the training recipe, or None for no encoder."""

_SCORES = (
    "irony",
    "sarcasm",
    *SENTIMENTS,
    "top_metaphor",
    "top_verb_metaphor",
    "metaphor_share",
    "polarity",
)
_CERTAIN = 1e-4


class EncoderTransformer(TextTransformer):
    """A family that reads the model named in its ``encoder``, and remembers which one it was."""

    encoder: EncoderChoice

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Note the encoder's version. Nothing is learned from the texts."""
        self.encoder_version_ = None if self.encoder is None else self._load().version
        return super().fit(X, y)

    def _load(self) -> Encoder:
        if self.encoder is None:
            raise InputError(f'{type(self).__name__} needs an encoder. Pass "builtin" or a folder.')
        return load_encoder(None if self.encoder == "builtin" else self.encoder)

    def _fitted_encoder(self) -> Encoder:
        encoder = self._load()
        if (fitted := getattr(self, "encoder_version_", None)) not in (None, encoder.version):
            raise InputError(
                f"This model was fitted with the encoder {fitted!r}, but finds "
                f"{encoder.version!r}. Restore that encoder, or fit the model again."
            )
        return encoder


class EncoderFeatures(EncoderTransformer):
    """The built-in model's text vector, and then nine of its scores.

    The vector's columns are ``encoder:0`` and so on. The scores are the log odds of irony, sarcasm,
    each sentiment, the likeliest metaphor, the likeliest metaphorical verb and the mean word being
    a metaphor, and then the polarity.

    Parameters
    ----------
    encoder : "builtin" or path, default="builtin"
    n_jobs : int, default=-1
        Threads to use; -1 is one a core.

    Examples
    --------
    >>> EncoderFeatures().transform(["Oh great, another delay."]).shape
    (1, 393)
    """

    def __init__(self, encoder: EncoderChoice = "builtin", *, n_jobs: int | None = -1) -> None:
        self.encoder = encoder
        self.n_jobs = n_jobs

    def _columns(self) -> list[str]:
        vector = [f"encoder:{place}" for place in range(self._load().width)]
        return vector + [f"encoder_{score}" for score in _SCORES]

    def _compute(self, batch: Batch) -> FloatArray:
        reading = self._fitted_encoder().read(batch, vectors=True, n_jobs=self.n_jobs)
        words = reading.metaphor * batch.is_word
        top = np.zeros((len(batch), 2))
        np.maximum.at(
            top,
            batch.text_ids,
            np.column_stack([words, words * (batch.tags == TAGS.index("VERB"))]),
        )
        share = ratio(batch.sum_per_text(words), batch.sum_per_text(batch.is_word))
        scores = np.column_stack([reading.irony, reading.sarcasm, reading.sentiment, top, share])
        return np.column_stack(
            [reading.vectors, logit(scores.clip(_CERTAIN, 1 - _CERTAIN)), reading.polarity]
        )
