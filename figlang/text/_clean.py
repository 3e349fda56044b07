"""Read a text as its writer meant it, and keep the way back to the original's offsets."""

import html
import re
import unicodedata

import numpy as np

from figlang._arrays import IntArray

_SAME_LENGTH = {"’": "'", "‘": "'", "ʼ": "'", "´": "'", "“": '"', "”": '"', "‐": "-", "‑": "-"}
_INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_SURROGATES = "\ud800-\udfff"
_ACCENTS = "\u0300-\u036f"
# Starting with one character class lets the engine skip through plain text.
_DISGUISED = re.compile(
    rf"[&{_INVISIBLE}{_SURROGATES}{_ACCENTS}]"
    rf"(?:(?<=&)(?:amp;)?#?\w{{2,8}};|(?<=[{_ACCENTS}])[{_ACCENTS}]{{0,3}}|(?<!&))"
)


class CleanText:
    """A text with entities decoded, accents composed, quotes straight and no invisible marks.

    >>> clean = CleanText("I &lt;3 it")
    >>> clean.text, clean.original_starts(np.array([2, 5])).tolist()
    ('I <3 it', [2, 8])
    """

    def __init__(self, original: str) -> None:
        parts: list[str] = []
        positions, shifts = [-1], [0]
        copied = 0
        for match in _DISGUISED.finditer(original):
            start, end = match.span()
            if unicodedata.combining(match[0][0]) and start > copied:
                start -= 1  # the letter that carries the accent
            meant = _meaning(original[start:end])
            parts += [original[copied:start], meant]
            copied = end
            shifts.append(shifts[-1] + end - start - len(meant))
            # Doubled positions put a deletion after an end and before a start at its place.
            positions.append(2 * (end - shifts[-1]) + (not meant))
        self.text = "".join([*parts, original[copied:]])
        for curly, straight in _SAME_LENGTH.items():
            self.text = self.text.replace(curly, straight)
        self._positions, self._shifts = np.array(positions), np.array(shifts)

    def original_starts(self, starts: IntArray) -> IntArray:
        """Where spans that start at these offsets of the clean text start in the original."""
        return starts + self._shifts[self._positions.searchsorted(2 * starts + 1, "right") - 1]

    def original_ends(self, ends: IntArray) -> IntArray:
        """Where spans that end at these offsets of the clean text end in the original."""
        return ends + self._shifts[self._positions.searchsorted(2 * ends, "right") - 1]


def _meaning(disguised: str) -> str:
    if disguised.startswith("&") and disguised.endswith(";"):
        # Twitter's exports escape twice: &amp;lt;
        disguised = html.unescape(html.unescape(disguised))
    visible = re.sub(f"[{_INVISIBLE}]", "", disguised)
    return unicodedata.normalize("NFC", re.sub(f"[{_SURROGATES}]", "\ufffd", visible))
