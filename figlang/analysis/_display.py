"""How results look in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from figlang.text import NOT_MATHS, segments

CHARACTERS_SHOWN = 5_000
# Each kind differs in its line as well as its colour, and suits light and dark themes.
_STYLES = {
    "sarcasm": "font-style:italic;background:#e0457b30",
    "hyperbole": "background:#8a5cd630",
    "idiom": "border-bottom:2px solid #2f8fd8;font-weight:600",
    "simile": "border-bottom:2px dashed #2a9d5c",
    "metaphor": "border-bottom:2px dotted #d98a00",
    "ignored": "opacity:0.45",
}


class Mark(NamedTuple):
    """Why a stretch of text is highlighted."""

    kind: str
    """One of sarcasm, hyperbole, idiom, simile and metaphor."""
    note: str


def row_html(text: str, marks: Iterable[tuple[int, int, Mark]], note: str, cells: list[str]) -> str:
    """A highlighted text with a note beneath it, and then its scores."""
    shown = text[:CHARACTERS_SHOWN]
    spans = [span for span in marks if span[0] < len(shown)]
    html = "".join(_styled(*segment) for segment in segments(shown, spans)) + "…" * (shown != text)
    html += f"<br><small>{escape(note)}</small>" if note else ""
    scores = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<tr><td style="text-align:left">{html}</td>{scores}</tr>'


def table_html(rows: Sequence[str], total: int) -> str:
    """The table of these rows, out of ``total``, with its key."""
    key = " ".join(f'<span style="{style}">{kind}</span>' for kind, style in _STYLES.items())
    if total > len(rows):
        key += f" The first {len(rows)} of {total:,} texts; .to_frame() has them all."
    return (
        f'<div {NOT_MATHS}><table><tr><th style="text-align:left">text</th>'
        "<th>sentiment</th><th>polarity</th><th>sarcasm</th><th>irony</th></tr>"
        f"{''.join(rows)}</table><small>{key}</small></div>"
    )


def _styled(piece: str, reasons: list[Mark]) -> str:
    if not reasons:
        return escape(piece)
    style = ";".join(_STYLES[reason.kind] for reason in reasons)
    title = escape("; ".join(reason.note for reason in reasons))
    return f'<span style="{style}" title="{title}">{escape(piece)}</span>'
