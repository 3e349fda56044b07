"""Tokens with offsets, sentences, parts of speech and syllables, for many texts at once."""

from figlang.text._batch import Token, TokenBatch, batches, sentences, tokenize
from figlang.text._highlight import NOT_MATHS, segments
from figlang.text._inputs import MAX_TEXT_LENGTH, as_texts, chunks, iter_texts
from figlang.text._lemmas import lemma
from figlang.text._syllables import count_syllables
from figlang.text._tagger import TAGS, is_known_word
from figlang.text._tokens import Kind, kind_of

__all__ = [
    "MAX_TEXT_LENGTH",
    "NOT_MATHS",
    "TAGS",
    "Kind",
    "Token",
    "TokenBatch",
    "as_texts",
    "batches",
    "chunks",
    "count_syllables",
    "is_known_word",
    "iter_texts",
    "kind_of",
    "lemma",
    "segments",
    "sentences",
    "tokenize",
]
