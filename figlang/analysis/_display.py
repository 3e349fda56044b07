"""What to highlight in a result, and how it looks in a notebook."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from figlang.analysis._result import VERDICT, Analysis
from figlang.text import NOT_MATHS, segments

_ROWS_SHOWN = 20
_CHARACTERS_SHOWN = 5_000
# Each kind differs in its line as well as its colour, and suits light and dark themes.
_STYLES = {
    "sarcasm": "font-style:italic;background:#e0457b30",
    "idiom": "border-bottom:2px solid #2f8fd8;font-weight:600",
    "metaphor": "border-bottom:2px dotted #d98a00",
}


class Mark(NamedTuple):
    """Why a stretch of text is highlighted."""

    kind: str
    """One of sarcasm, idiom and metaphor."""
    note: str


def marks(result: Analysis) -> list[tuple[int, int, Mark]]:
    """The spans to highlight, as `figlang.text.segments` takes them."""
    return [
        *(
            (s.start, s.end, Mark("sarcasm", f"sarcasm {s.sarcasm:.2f}"))
            for s in result.sentences
            if s.sarcasm >= VERDICT
        ),
        *(
            (use.start, use.end, Mark("idiom", f"{use.idiom}: {use.meaning}"))
            for use in result.idioms
            if use.figurative
        ),
        *((m.start, m.end, Mark("metaphor", f"metaphor {m.score:.2f}")) for m in result.metaphors),
    ]


def notebook_html(results: Sequence[Analysis]) -> str:
    """A table of the first results, with their texts highlighted."""
    rows = "".join(map(_row, results[:_ROWS_SHOWN]))
    key = " ".join(f'<span style="{style}">{kind}</span>' for kind, style in _STYLES.items())
    if len(results) > _ROWS_SHOWN:
        key += f" The first {_ROWS_SHOWN} of {len(results):,} texts; .to_frame() has them all."
    return (
        f"<div {NOT_MATHS}><table>"
        '<tr><th style="text-align:left">text</th>'
        f"<th>sentiment</th><th>polarity</th><th>sarcasm</th><th>irony</th></tr>{rows}</table>"
        f"<small>{key}</small></div>"
    )


def _row(result: Analysis) -> str:
    shown = result.text[:_CHARACTERS_SHOWN]
    spans = [span for span in marks(result) if span[0] < len(shown)]
    text = "".join(_styled(*segment) for segment in segments(shown, spans))
    text += "…" * (shown != result.text)
    if result.skipped:
        scores = f'<td colspan="4">skipped: {result.skipped}</td>'
    else:
        cells = (
            result.sentiment,
            f"{result.polarity:+.1f}",
            f"{result.sarcasm:.2f}",
            f"{result.irony:.2f}",
        )
        scores = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<tr><td style="text-align:left">{text}</td>{scores}</tr>'


def _styled(piece: str, reasons: list[Mark]) -> str:
    if not reasons:
        return escape(piece)
    style = ";".join(_STYLES[reason.kind] for reason in reasons)
    title = escape("; ".join(reason.note for reason in reasons))
    return f'<span style="{style}" title="{title}">{escape(piece)}</span>'
