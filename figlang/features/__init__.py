"""scikit-learn transformers from texts to named features."""

from figlang.features._base import TextInputMixin, TextTransformer
from figlang.features._concreteness import ConcretenessFeatures
from figlang.features._demonstrative import DemonstrativeFeatures
from figlang.features._encoder import EncoderChoice, EncoderFeatures
from figlang.features._figurative import FigurativeFeatures
from figlang.features._five_class import FiveClassFeatures
from figlang.features._idioms import IdiomFeatures
from figlang.features._incongruity import IncongruityFeatures
from figlang.features._mood import MoodFeatures
from figlang.features._readability import ReadabilityFeatures
from figlang.features._sentiment import SentimentFeatures
from figlang.features._syntactic import SyntacticFeatures
from figlang.features._text import TextFeatures
from figlang.features._vader import VaderFeatures

__all__ = [
    "ConcretenessFeatures",
    "DemonstrativeFeatures",
    "EncoderChoice",
    "EncoderFeatures",
    "FigurativeFeatures",
    "FiveClassFeatures",
    "IdiomFeatures",
    "IncongruityFeatures",
    "MoodFeatures",
    "ReadabilityFeatures",
    "SentimentFeatures",
    "SyntacticFeatures",
    "TextFeatures",
    "TextInputMixin",
    "TextTransformer",
    "VaderFeatures",
]
