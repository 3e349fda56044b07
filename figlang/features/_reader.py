"""How texts become tokens and terms. A fitted transformer keeps its reader, and so its results."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from figlang._arrays import FloatArray
from figlang.features._spelling import word_costs
from figlang.features._terms import Terms
from figlang.resources import Lexicon, afinn_lexicon, easy_words, polarity_lexicon, vader_lexicon
from figlang.text import (
    Cleaning,
    Tagger,
    TokenBatch,
    builtin_syllable_weights,
    builtin_tagger,
    chunks,
)

_CHARACTERS = 250_000  # at a time; with their n-grams, texts take hundreds of times their size
# Five digits together, or seven with the gaps that phone and card numbers have.
_LONG_NUMBER = re.compile(r"\d(?:(?:[\s()./‐-―-]{0,3}\d){6,}|\d{4,})")
_EMAIL = re.compile(r"(?<![\w.+'’%-])[\w.+'’%-]++@[\w-]+(?:\.[\w-]+)*")


@dataclass(frozen=True, eq=False)
class Reader:
    """The word models, word lists and settings that all feature families share."""

    tagger: Tagger
    syllable_weights: FloatArray
    dictionary: Lexicon
    vader: Lexicon
    afinn: Lexicon
    easy_words: Lexicon
    cleaning: Cleaning = "own_words"
    masks_contacts: bool = False

    def __deepcopy__(self, memo: object) -> "Reader":
        return self

    def batches(self, texts: Iterable[Any]) -> Iterator["Batch"]:
        """Read any number of texts in bounded memory."""
        return (Batch(chunk, self) for chunk in chunks(texts, _CHARACTERS))


class Batch(TokenBatch):
    """Texts as a reader sees them: their tokens, and the terms that lexicons can rate."""

    def __init__(self, texts: Sequence[str], reader: Reader) -> None:
        texts = list(map(mask_contacts, texts)) if reader.masks_contacts else texts
        super().__init__(texts, reader.cleaning, reader.tagger)
        self.reader = reader

    @cached_property
    def terms(self) -> Terms:
        known = self.reader.dictionary, self.reader.vader, self.reader.afinn, self.reader.easy_words
        return Terms(self, lambda: word_costs(*known), self.reader.syllable_weights)


@cache
def builtin_reader() -> Reader:
    """The reader of what ships with figlang and its dependencies."""
    lexicons = polarity_lexicon(), vader_lexicon(), afinn_lexicon(), easy_words()
    return Reader(builtin_tagger(), builtin_syllable_weights(), *lexicons)


def mask_contacts(text: str) -> str:
    """Hide e-mail addresses and long numbers, which a shared model's vocabulary must not hold.

    >>> mask_contacts("2 calls to (555) 010-9999, and a mail to o'neil@shop.example")
    '2 calls to (000) 000-0000, and a mail to name@example.com'
    """
    text = _EMAIL.sub("name@example.com", text) if "@" in text else text
    return _LONG_NUMBER.sub(lambda number: re.sub(r"\d", "0", number[0]), text)
