"""Pinned downloads of published resources, and lexicons as word-to-values tables."""

from figlang.resources._catalogue import Resource, catalogue
from figlang.resources._fetch import fetch, read_bytes, read_lines, read_rows
from figlang.resources._files import read_lexicon
from figlang.resources._idiom_lists import PUBLISHED_IDIOM_LISTS, PublishedIdiom, published_idioms
from figlang.resources._installed import dictionary_forms
from figlang.resources._lexicon import Lexicon
from figlang.resources._packaged import afinn_lexicon, easy_words, vader_lexicon
from figlang.resources._roles import (
    MOODS,
    NEGATIVE_MOODS,
    POSITIVE_MOODS,
    LexiconChoice,
    concreteness_lexicon,
    mood_lexicon,
    mood_polarity_lexicon,
    polarity_lexicon,
    visibility_lexicon,
)

__all__ = [
    "MOODS",
    "NEGATIVE_MOODS",
    "POSITIVE_MOODS",
    "PUBLISHED_IDIOM_LISTS",
    "Lexicon",
    "LexiconChoice",
    "PublishedIdiom",
    "Resource",
    "afinn_lexicon",
    "catalogue",
    "concreteness_lexicon",
    "dictionary_forms",
    "easy_words",
    "fetch",
    "mood_lexicon",
    "mood_polarity_lexicon",
    "polarity_lexicon",
    "published_idioms",
    "read_bytes",
    "read_lexicon",
    "read_lines",
    "read_rows",
    "vader_lexicon",
    "visibility_lexicon",
]
