"""Let a user's own tagger score the metaphors."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from figlang._arrays import FloatArray, IntArray
from figlang.errors import InputError
from figlang.text import STAND_INS, TokenBatch

_LONGEST_SENTENCE = 200  # tokens; a transcript may have no stops


class MetaphorTagger(Protocol):
    """What `Analyzer` needs of a tagger. Those of `figlang.deep` have it."""

    def predict_proba(self, X: list[list[str]], /) -> Iterable[Any]:
        """For each sentence, a row a token: the probabilities of literal and of metaphorical."""


def sentence_tokens(batch: TokenBatch) -> tuple[list[list[str]], IntArray]:
    """Give a batch's sentences as a ``metaphor_tagger`` gets them.

    Parameters
    ----------
    batch : TokenBatch

    Returns
    -------
    sentences : list of list of str
    bounds : array of shape (n_sentences + 1,)
        Where each starts among the batch's tokens, and where the last ends.

    Examples
    --------
    >>> sentence_tokens(TokenBatch(["Hi @jo. Time flies."]))[0]
    [['Hi', '@user', '.'], ['Time', 'flies', '.']]
    """
    positions = np.arange(len(batch.ids)) - batch.sentence_bounds[batch.sentence_ids]
    edges = np.flatnonzero(np.append(positions % _LONGEST_SENTENCE == 0, True))
    forms = list(map(STAND_INS.get, batch.form_kinds.tolist(), batch.forms))
    tokens = batch.spread(forms, object).tolist()
    return [tokens[start:end] for start, end in pairwise(edges)], edges


def tag_metaphors(batch: TokenBatch, tagger: MetaphorTagger) -> FloatArray:
    """Each token's probability of being a metaphor."""
    sentences = sentence_tokens(batch)[0]
    found = [np.asarray(rows) for rows in tagger.predict_proba(sentences)] if sentences else []
    if [rows.shape for rows in found] != [(len(tokens), 2) for tokens in sentences]:
        raise InputError(
            f"{type(tagger).__name__} does not give two probabilities for each token. "
            "Pass a tagger of words, such as a fitted figlang.deep.FineTunedTagger."
        )
    return np.concatenate([np.zeros((0, 2)), *found])[:, 1]
