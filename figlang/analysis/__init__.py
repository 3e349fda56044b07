"""Figures of speech and the sentiment meant, from the built-in model."""

from figlang.analysis._analyzer import Analyzer, analyze
from figlang.analysis._display import Mark
from figlang.analysis._result import (
    VERDICT,
    WORN_OUT,
    Analysis,
    IdiomUse,
    Metaphor,
    Sentence,
    Simile,
    marks,
)
from figlang.analysis._results import Results
from figlang.analysis._tagging import MetaphorTagger, sentence_tokens

__all__ = [
    "VERDICT",
    "WORN_OUT",
    "Analysis",
    "Analyzer",
    "IdiomUse",
    "Mark",
    "Metaphor",
    "MetaphorTagger",
    "Results",
    "Sentence",
    "Simile",
    "analyze",
    "marks",
    "sentence_tokens",
]
