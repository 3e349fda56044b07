"""Read a text as its writer meant it, and keep the way back to the original's offsets."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np

from figlang._arrays import IntArray

Edit: TypeAlias = tuple[int, int, str]
"""A start, an end, and what to read there instead, which is no longer."""

_STRAIGHT = {"’": "'", "‘": "'", "ʼ": "'", "´": "'", "“": '"', "”": '"', "‐": "-", "‑": "-"}
_INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_SURROGATES = "\ud800-\udfff"
_ACCENTS = "\u0300-\u036f"
# Each pattern starts with one character or class, which lets the engine skip through plain text.
_DISGUISED = re.compile(
    rf"[&{_INVISIBLE}{_SURROGATES}{_ACCENTS}]"
    rf"(?:(?<=&)(?:amp;)?#?\w{{2,8}};|(?<=[{_ACCENTS}])[{_ACCENTS}]{{0,3}}|(?<!&))"
)
# The first byte of a UTF-8 sequence as Windows-1252 or Mac OS Roman shows it, and what follows.
_MAYBE_GARBLED = re.compile("[Â-Åâïð‚√¬\uf8ff][^\x00-\x7f]{1,95}")
_SHORTCODES = re.compile(r":(?<![\d:]:)[\w+-]{1,60}:(?::[\w+-]{1,60}:){0,50}(?![\w:])")
_SHORTCODE = re.compile(r":[^:]+:")


class CleanText:
    """A text with entities decoded, accents composed, quotes straight and no invisible marks.

    ``cuts`` are made first. With ``repair``, garbled UTF-8 and ``:shortcodes:`` are decoded too.

    >>> clean = CleanText("I &lt;3 it")
    >>> clean.text, clean.original_starts(np.array([2, 5])).tolist()
    ('I <3 it', [2, 8])
    """

    def __init__(self, original: str, cuts: Iterable[Edit] = (), *, repair: bool = False) -> None:
        self.text = original
        self._rounds: list[tuple[IntArray, IntArray]] = []
        self._edit(cuts)
        for find in (_garbled, _shortcodes, _disguised) if repair else (_disguised,):
            self._edit(find(self.text))
        for curly, straight in _STRAIGHT.items():
            self.text = self.text.replace(curly, straight)

    def original_starts(self, starts: IntArray) -> IntArray:
        """Where spans that start at these offsets of the clean text start in the original."""
        return self._original(starts, is_start=True)

    def original_ends(self, ends: IntArray) -> IntArray:
        """Where spans that end at these offsets of the clean text end in the original."""
        return self._original(ends, is_start=False)

    def _original(self, offsets: IntArray, is_start: bool) -> IntArray:
        for positions, shifts in reversed(self._rounds):
            offsets = offsets + shifts[positions.searchsorted(2 * offsets + is_start, "right") - 1]
        return offsets

    def _edit(self, edits: Iterable[Edit]) -> None:
        parts: list[str] = []
        positions, shifts = [-1], [0]
        copied = 0
        for start, end, meant in edits:
            parts += [self.text[copied:start], meant]
            copied = end
            shifts.append(shifts[-1] + end - start - len(meant))
            # Doubled positions put a deletion after an end, and before a start, at its offset.
            positions.append(2 * (end - shifts[-1]) + (not meant))
        if parts:
            self.text = "".join([*parts, self.text[copied:]])
            self._rounds.append((np.array(positions), np.array(shifts)))


def _disguised(text: str) -> Iterator[Edit]:
    last_end = 0
    for match in _DISGUISED.finditer(text):
        start, end = match.span()
        if unicodedata.combining(match[0][0]) and start > last_end:
            start -= 1  # the letter that carries the accent
        found, last_end = text[start:end], end
        if found.startswith("&") and found.endswith(";"):
            found = html.unescape(html.unescape(found))  # Twitter's exports escape twice: &amp;lt;
        visible = re.sub(f"[{_SURROGATES}]", "\ufffd", re.sub(f"[{_INVISIBLE}]", "", found))
        yield start, end, unicodedata.normalize("NFC", visible)


def _garbled(text: str) -> Iterator[Edit]:
    for match in _MAYBE_GARBLED.finditer(text):
        meant = _decoded(match[0])
        if meant == match[0]:
            continue
        sizes = [len(character.encode(errors="replace")) for character in meant]
        if sum(sizes) == len(match[0]):  # garbled once, so each byte became one character
            edges = pairwise(accumulate(sizes, initial=match.start()))
            yield from ((*edge, character) for edge, character in zip(edges, meant, strict=True))
        else:
            yield *match.span(), meant


@lru_cache(maxsize=4096)
def _decoded(garbled: str) -> str:
    import ftfy

    # ftfy judges by the neighbours too, and the commonest are letters.
    return ftfy.fix_encoding(f"a{garbled}a")[1:-1]


def _shortcodes(text: str) -> Iterator[Edit]:
    for run in _SHORTCODES.finditer(text):
        import emoji

        for code in _SHORTCODE.finditer(text, *run.span()):
            picture = emoji.emojize(code[0].lower(), language="alias")
            if code[0].startswith(":skin-tone-"):  # Slack's way to write a modifier
                yield *code.span(), ""
            elif not picture.startswith(":") and len(picture) <= len(code[0]):
                yield *code.span(), picture
