"""scikit-learn transformers from texts to named features."""

from figlang.features._base import TextInputMixin, TextTransformer

__all__ = ["TextInputMixin", "TextTransformer"]
