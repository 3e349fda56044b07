"""The writer's own words as tokens with offsets, sentences, parts of speech and syllables."""

from figlang.text._batch import Token, TokenBatch, batches, sentences, tokenize
from figlang.text._highlight import NOT_MATHS, segments
from figlang.text._inputs import MAX_TEXT_LENGTH, as_texts, chunks, iter_texts
from figlang.text._lemmas import lemma
from figlang.text._own_words import Cleaning, Ignored
from figlang.text._syllables import builtin_syllable_weights, count_syllables
from figlang.text._tagger import CONTENT_TAGS, TAGS, Tagger, builtin_tagger, is_known_word
from figlang.text._tokens import STAND_INS, Kind, kind_of, shorten_repeats

__all__ = [
    "CONTENT_TAGS",
    "MAX_TEXT_LENGTH",
    "NOT_MATHS",
    "STAND_INS",
    "TAGS",
    "Cleaning",
    "Ignored",
    "Kind",
    "Tagger",
    "Token",
    "TokenBatch",
    "as_texts",
    "batches",
    "builtin_syllable_weights",
    "builtin_tagger",
    "chunks",
    "count_syllables",
    "is_known_word",
    "iter_texts",
    "kind_of",
    "lemma",
    "segments",
    "sentences",
    "shorten_repeats",
    "tokenize",
]
