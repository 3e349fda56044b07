"""Irony, sarcasm, metaphor, idioms and meant sentiment, from the built-in model."""

from figlang.analysis._analyzer import Analyzer, analyze
from figlang.analysis._display import Mark, marks
from figlang.analysis._result import VERDICT, Analysis, IdiomUse, Metaphor, Sentence
from figlang.analysis._results import Results

__all__ = [
    "VERDICT",
    "Analysis",
    "Analyzer",
    "IdiomUse",
    "Mark",
    "Metaphor",
    "Results",
    "Sentence",
    "analyze",
    "marks",
]
