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

EncoderChoice: TypeAlias = str | PathLike[str] | Encoder | None
"""The name "builtin", an encoder or its folder, or None for no encoder."""

# The columns that each output gives, if the encoder has it.
_SCORES = {
    "irony": ["irony"],
    "sarcasm": ["sarcasm"],
    "hyperbole": ["hyperbole"],
    "sentiment": SENTIMENTS,
    "metaphor": ["top_metaphor", "top_verb_metaphor", "metaphor_share"],
    "polarity": ["polarity"],
}
_CERTAIN = 1e-4


class EncoderTransformer(TextTransformer):
    """A family that reads the model named in its ``encoder``, and keeps it once fitted."""

    encoder: EncoderChoice

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Load and keep the encoder. Nothing is learned from the texts."""
        self.encoder_ = None if self.encoder is None else load_encoder(self.encoder)
        return super().fit(X, y)

    def _encoder(self) -> Encoder:
        if self.encoder is None:
            raise InputError(f'{type(self).__name__} needs an encoder. Pass "builtin" or a folder.')
        if not hasattr(self, "encoder_") and isinstance(self.encoder, str | PathLike):
            self._require_builtin("encoder")
        return getattr(self, "encoder_", None) or load_encoder(self.encoder)


class EncoderFeatures(EncoderTransformer):
    """The built-in model's vectors for a text, and then its scores.

    ``encoder:0`` and so on are its mean hidden state, which says how a text is meant, and
    ``encoder_topic:0`` and so on say what it is about. The scores are the log odds of irony,
    sarcasm, hyperbole, each sentiment, the likeliest metaphor, the likeliest metaphorical verb and
    the mean word being a metaphor, and then the polarity. An encoder that lacks an output gives
    no columns for it.

    Parameters
    ----------
    encoder : "builtin" or path, default="builtin"
    n_jobs : int, default=-1
        Threads to use; -1 is one a core.

    Examples
    --------
    >>> table = EncoderFeatures().set_output(transform="pandas").transform(["Oh great, a delay."])
    >>> bool(table["encoder_sarcasm"][0] > 0)
    True
    """

    def __init__(self, encoder: EncoderChoice = "builtin", *, n_jobs: int | None = -1) -> None:
        self.encoder = encoder
        self.n_jobs = n_jobs

    def _columns(self) -> list[str]:
        encoder = self._encoder()
        topics = encoder.arrays["outputs.topic.bias"] if "topic" in encoder.outputs else ()
        return [
            *(f"encoder:{index}" for index in range(encoder.width)),
            *(f"encoder_topic:{index}" for index in range(len(topics))),
            *(f"encoder_{column}" for output in self._outputs() for column in _SCORES[output]),
        ]

    def _outputs(self) -> list[str]:
        return [output for output in _SCORES if output in self._encoder().outputs]

    def _compute(self, batch: Batch) -> FloatArray:
        reading = self._encoder().read(batch, vectors=True, n_jobs=self.n_jobs)
        columns = [reading.vectors] if reading.topic is None else [reading.vectors, reading.topic]
        for output in self._outputs():
            scores = getattr(reading, output)
            scores = _metaphor_scores(batch, scores) if output == "metaphor" else scores
            is_probability = output != "polarity"
            columns.append(logit(scores.clip(_CERTAIN, 1 - _CERTAIN)) if is_probability else scores)
        return np.column_stack(columns)


def _metaphor_scores(batch: Batch, per_token: FloatArray) -> FloatArray:
    words, top = per_token * batch.is_word, np.zeros((len(batch), 2))
    verbs = words * (batch.tags == TAGS.index("VERB"))
    np.maximum.at(top, batch.text_ids, np.column_stack([words, verbs]))
    share = ratio(batch.sum_per_text(words), batch.sum_per_text(batch.is_word))
    return np.column_stack([top, share])
