"""Metaphor taggers, each built on a theory of how people recognise a metaphor."""

from typing import Any

from figlang.deep import _architectures
from figlang.deep._estimator import settings
from figlang.deep._layers import DISTANCES
from figlang.deep._tagger_base import KerasTagger
from figlang.errors import InputError

_MOST_COMPARED_TOKENS = 1024


class HiddenGloveTagger(KerasTagger):
    """RNN_HG: a metaphor's meaning in context contrasts with its literal meaning (MIP).

    It classifies each word's BiLSTM state beside its static and visibility vectors. Its
    parameters are those of `KerasTagger`.
    """

    _build = _architectures.hidden_glove

    def _architecture(self) -> dict[str, Any]:
        return {"literal": self.inputs_.literal_width_}


@settings
class ContextAttentionTagger(KerasTagger):
    """RNN_MHCA: a metaphor violates what its neighbours select for (SPV).

    It classifies each word's BiLSTM state beside an attended summary of its neighbours' states.

    Parameters
    ----------
    heads : int, default=16
        The pieces that each direction's state is cut into. It must divide ``units``.
    window : int, default=3
        The words attended to on each side.
    **others
        See `KerasTagger`.
    """

    heads: int = 16
    window: int = 3

    _build = _architectures.context_attention

    def _check(self, sentences: list[list[str]]) -> None:
        self._require_counts("heads", "window")
        self._require("heads", f"a divisor of units, {self.units}", lambda n: self.units % n == 0)

    def _architecture(self) -> dict[str, Any]:
        return {"heads": int(self.heads), "window": int(self.window)}


@settings
class InconsistencyTagger(KerasTagger):
    """SEQ-CI: the further a word lies from the rest of its sentence, the likelier a metaphor.

    This is a reconstruction from the paper's abstract. The loss of a plain BiLSTM tagger gains a
    term that ties each word's probability to its mean distance from the other words.

    Parameters
    ----------
    distance : {"cosine", "euclidean", "manhattan", "chebyshev"}, default="cosine"
    weight : float, default=0.1
        The weight of that term. 0 gives the paper's baseline, SEQ.
    **others
        See `KerasTagger`.
    """

    distance: str = "cosine"
    weight: float = 0.1

    _build = _architectures.inconsistency

    def _check(self, sentences: list[list[str]]) -> None:
        self._require("weight", "a number, 0 or above", lambda weight: weight >= 0)
        if self.distance not in DISTANCES:
            raise InputError(f"distance is {self.distance!r}. Choose from: {', '.join(DISTANCES)}.")
        if self.weight and (longest := max(map(len, sentences), default=0)) > _MOST_COMPARED_TOKENS:
            raise InputError(
                f"A training sentence has {longest:,} tokens, and InconsistencyTagger compares "
                f"every pair of up to {_MOST_COMPARED_TOKENS:,}. Split it."
            )

    def _architecture(self) -> dict[str, Any]:
        return {"distance": self.distance, "weight": float(self.weight)}
