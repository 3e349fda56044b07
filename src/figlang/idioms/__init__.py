"""Idioms: lexicons of them, a matcher for running text, and tools for labelling your own."""

from figlang.idioms._lexicon import POLARITIES, Idiom, IdiomChoice, Triple, load_idioms
from figlang.idioms._matcher import IdiomMatch, IdiomMatcher, IdiomSpan

__all__ = [
    "POLARITIES",
    "Idiom",
    "IdiomChoice",
    "IdiomMatch",
    "IdiomMatcher",
    "IdiomSpan",
    "Triple",
    "load_idioms",
]
