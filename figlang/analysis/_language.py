"""Which texts are clearly not English."""

from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Any

import numpy as np
import regex

from figlang._arrays import BoolArray
from figlang.resources import polarity_lexicon
from figlang.text import Kind, TokenBatch, is_known_word

_FAMILIAR_ENOUGH = 0.65
_ENOUGH_WORDS = 300
_SURE_OF_OTHER = 0.5
_UNLIKELY_ENGLISH = 0.002
# Of its 142 languages, the identifier fits some rare one to any typing slip. Two or three words
# are therefore weighed against these alone.
_WIDESPREAD = "es pt it fr de nl pl tr id ms sv da no fi ro cs hu vi tl".split()  # noqa: SIM905
_ODDS_AGAINST_ENGLISH = 30
_SLIP_LENGTHS = range(5, 20)  # any shorter word is one letter from some English one
_LATIN = regex.compile(r"\p{Latin}")
_TWO_LETTERS = regex.compile(r"\p{L}\p{M}*\p{L}")  # one letter alone may be part of a face


def not_english(batch: TokenBatch) -> BoolArray:
    """Whether each text is clearly in another language. A doubtful one is read as English.

    The language identifier takes a second to load, so it sees only texts with many strange words.
    """
    is_word = batch.kinds == Kind.WORD
    # "No", "me" and "a" belong to many languages.
    counts = is_word & batch.spread([len(w) > 2 or not w.isascii() for w in batch.words], bool)
    known = batch.spread([is_known_word(word) for word in batch.words], bool)
    words, familiar = batch.sum_per_text(np.column_stack([counts, counts & known])).T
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
    if text.isascii() and (len(words) == 1 or all(map(_is_nearly_english, sorted(words, key=len)))):
        return False
    chances = dict(_identifier().rank(text))
    if max(map(chances.__getitem__, _WIDESPREAD)) > _ODDS_AGAINST_ENGLISH * chances["en"]:
        return True
    enough = len(words) > 2 or not text.isascii()
    return enough and max(chances.values()) > _SURE_OF_OTHER and chances["en"] < _UNLIKELY_ENGLISH


@lru_cache(maxsize=10_000)
def _is_nearly_english(word: str) -> bool:
    """Whether a word is English, or a typing slip away from a common word."""
    if is_known_word(word) or word in polarity_lexicon():
        return True
    if len(word) not in _SLIP_LENGTHS:
        return False
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    swaps = (head + tail[1::-1] + tail[2:] for head, tail in cuts)
    changes = (
        head + letter + tail[dropped:]
        for head, tail in cuts
        for letter in ("", *ascii_lowercase)
        for dropped in (0, 1)
    )
    return any(map(is_known_word, swaps)) or any(map(is_known_word, changes))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
