"""The rows of the page's table: all of them, or a fair sample that fits."""

import heapq
import json
import random
from collections.abc import Iterable, Iterator
from typing import Any

from figlang.findings._quotes import highlights
from figlang.findings._rows import Row
from figlang.text import segments

_BUDGET = 23_000_000  # bytes, which leaves the rest of the page room under 25 MB
LONGEST = 20_000
"""The characters shown of one text."""


class TableSample:
    """Keeps the rows whose random lots are lowest, so that long and late ones are as likely."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, bytes]] = []
        self._size, self._cutoff = 0, 1.0
        self._lots = random.Random(0)

    def __len__(self) -> int:
        return len(self._heap)

    def watch(self, batches: Iterable[list[Row]]) -> Iterator[list[Row]]:
        """Pass the batches on, taking rows from them."""
        for batch in batches:
            for row in batch:
                if (lot := self._lots.random()) < self._cutoff:
                    self._keep(lot, row)
            yield batch

    def to_json(self) -> str:
        """The rows in order, safe to stand in a script element."""
        rows = sorted(self._heap, key=lambda item: item[1])
        return f"[{b','.join(cells for *_, cells in rows).decode()}]"

    def _keep(self, lot: float, row: Row) -> None:
        written = json.dumps(_cells(row), ensure_ascii=False, separators=(",", ":"))
        cells = written.replace("<", r"\u003c").encode(errors="replace")
        heapq.heappush(self._heap, (-lot, row.position, cells))
        self._size += len(cells) + 1
        while self._size > _BUDGET:
            highest, _, dropped = heapq.heappop(self._heap)
            self._size, self._cutoff = self._size - len(dropped) - 1, -highest


def _cells(row: Row) -> list[Any]:
    """A row as table.js reads it."""
    result, shown = row.result, row.result.text[:LONGEST]
    spans = highlights(row)
    kinds = {mark.kind for *_, mark in spans}
    flags = {
        "s": row.is_sarcastic,
        "x": result.mixed,
        "r": row.contradicts_rating,
        "v": row.contradicts_surface,
        "i": "idiom" in kinds,
        "m": "metaphor" in kinds,
        "w": "worn" in kinds,
        "c": len(result.text) > LONGEST,
    }
    pieces = [
        # Only an idiom's note, its meaning, earns its bytes.
        [piece, "".join(m.kind[0] for m in marks), *(m.note for m in marks if m.kind == "idiom")]
        if marks
        else piece
        for piece, marks in segments(shown, [span for span in spans if span[0] < len(shown)])
    ]
    return [
        row.position + 1,
        pieces,
        result.sentiment or result.skipped,
        result.polarity and round(result.polarity, 1),
        # Rounded down, so that a text that is not sarcastic never shows the verdict's 0.50.
        result.sarcasm and int(round(result.sarcasm * 100, 2)),
        "".join(flag for flag, holds in flags.items() if holds),
        row.group,
        row.date and row.date.isoformat(),
        row.rating and round(row.rating, 1),
    ]
