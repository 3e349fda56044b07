"""Scored stretches of a caller's text."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from figlang.text import NOT_MATHS, segments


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
        parts = []
        for piece, scores in segments(self.text, ((t.start, t.end, t.score) for t in self.tokens)):
            shown = escape(piece)
            for score in scores:
                style = f"background:rgba(255,160,0,{0.8 * score / most:.2f})"
                shown = f'<span style="{style}" title="{score:.3f}">{shown}</span>'
            parts.append(shown)
        return f'<p {NOT_MATHS} style="white-space:pre-wrap">{"".join(parts)}</p>'
