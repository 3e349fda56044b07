"""Idioms: lexicons of them, a matcher for running text, and tools for labelling your own."""

from figlang.idioms._lexicon import POLARITIES, Idiom, IdiomChoice, Triple, load_idioms
from figlang.idioms._matcher import IdiomMatch, IdiomMatcher, IdiomSpan
from figlang.idioms._votes import krippendorff_alpha, majority_labels, triples_from_votes

__all__ = [
    "POLARITIES",
    "Idiom",
    "IdiomChoice",
    "IdiomMatch",
    "IdiomMatcher",
    "IdiomSpan",
    "Triple",
    "krippendorff_alpha",
    "load_idioms",
    "majority_labels",
    "triples_from_votes",
]
