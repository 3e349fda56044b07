"""Which texts are clearly not English."""

from functools import cache
from typing import Any

import numpy as np
import regex

from figlang._arrays import BoolArray
from figlang.text import Kind, TokenBatch, is_known_word

_FAMILIAR_ENOUGH = 0.65
_ENOUGH_WORDS = 300
_SURE_OF_OTHER = 0.5
_UNLIKELY_ENGLISH = 0.002
_LATIN = regex.compile(r"\p{Latin}")
_TWO_LETTERS = regex.compile(r"\p{L}\p{M}*\p{L}")  # one letter alone may be part of a face


def not_english(batch: TokenBatch) -> BoolArray:
    """Whether each text is clearly in another language. A doubtful one is read as English.

    The language identifier takes a second to load, so it sees only texts with many strange words.
    """
    is_word = batch.kinds == Kind.WORD
    known = batch.spread([is_known_word(word) for word in batch.words], bool)
    words, familiar = batch.sum_per_text(np.column_stack([is_word, is_word & known])).T
    foreign = np.zeros(len(batch), bool)
    for text in np.flatnonzero(familiar < _FAMILIAR_ENOUGH * words):
        tokens = slice(*batch.text_bounds[text : text + 2])
        forms = batch.ids[tokens][is_word[tokens]]
        sample = forms[:: 1 + len(forms) // _ENOUGH_WORDS]
        foreign[text] = _is_foreign([batch.words[form] for form in sample])
    return foreign


def _is_foreign(words: list[str]) -> bool:
    text = " ".join(words)
    if _TWO_LETTERS.search(text) and not _LATIN.search(text):
        return True
    if text.isascii() and len(words) < 3:  # too little to tell from a name or a typing slip
        return False
    ranked = _identifier().rank(text)
    return bool(ranked[0][1] > _SURE_OF_OTHER and dict(ranked)["en"] < _UNLIKELY_ENGLISH)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
