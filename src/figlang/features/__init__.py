"""scikit-learn transformers from texts to named features."""

from figlang.features._base import TextInputMixin, TextTransformer
from figlang.features._concreteness import ConcretenessFeatures
from figlang.features._demonstrative import DemonstrativeFeatures
from figlang.features._figurative import FigurativeFeatures
from figlang.features._mood import MoodFeatures
from figlang.features._readability import ReadabilityFeatures
from figlang.features._sentiment import SentimentFeatures
from figlang.features._syntactic import SyntacticFeatures
from figlang.features._text import TextFeatures

__all__ = [
    "ConcretenessFeatures",
    "DemonstrativeFeatures",
    "FigurativeFeatures",
    "MoodFeatures",
    "ReadabilityFeatures",
    "SentimentFeatures",
    "SyntacticFeatures",
    "TextFeatures",
    "TextInputMixin",
    "TextTransformer",
]
