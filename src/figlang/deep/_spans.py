"""Scored stretches of a caller's text."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple


class Span(NamedTuple):
    """A word with its score: ``text`` is the original's ``[start:end]``."""

    start: int
    end: int
    text: str
    score: float


@dataclass(frozen=True)
class Attention:
    """A text's tokens with their attention weights. Jupyter shades each token by its weight."""

    text: str
    tokens: list[Span]

    def _repr_html_(self) -> str:
        most = max((token.score for token in self.tokens), default=1)
        parts, reached = [], 0
        for start, end, text, score in self.tokens:
            style = f"background:rgba(255,160,0,{0.8 * score / most:.2f})"
            shaded = f'<span style="{style}" title="{score:.3f}">{escape(text)}</span>'
            parts += [escape(self.text[reached:start]), shaded]
            reached = end
        # The classes stop Jupyter from typesetting whatever stands between two dollar signs.
        opening = '<p class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">'
        return "".join([opening, *parts, escape(self.text[reached:]), "</p>"])
