"""The rows of the page's table: all of them, or a fair sample that fits."""

import heapq
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from figlang.findings import Findings, Row, Use

_BUDGET = 22_000_000  # bytes, which leaves the rest of the page room under 25 MB
_MENTION = 16  # bytes set aside for each sentence's theme


class TableSample:
    """Keeps the rows whose random lots are lowest, so that long and late ones are as likely."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, int, bytes]] = []
        self._size, self._cutoff = 0, 1.0
        self._lots = random.Random(0)
        self._terms: dict[tuple[Any, ...], int] = {}

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, rows: list[Row]) -> None:
        """Take some of the next rows."""
        for row in rows:
            if (lot := self._lots.random()) < self._cutoff:
                self._keep(lot, row)

    def to_json(self, findings: Findings) -> Iterator[str]:
        """The data that rows.js reads, piece by piece, and safe to stand in a script element."""
        kept = sorted((position, cells) for _, position, _, cells in self._heap)
        mentions: defaultdict[int, list[int]] = defaultdict(list)
        themes = []
        if (table := findings.mentions) is not None:
            themes = table["theme"].cat.categories.tolist()
            table = table[table["row"].isin([position for position, _ in kept])]
            columns = (
                table["theme"].cat.codes,
                table["sentiment"].cat.codes,
                table["start"],
                table["end"],
            )
            for row, *mention in zip(*(c.tolist() for c in (table["row"], *columns)), strict=True):
                mentions[row] += mention
        about = {"columns": findings.columns, "themes": themes, "terms": list(self._terms)}
        yield f'{_json(about)[:-1]},"rows":['
        for index, (position, cells) in enumerate(kept):
            yield f"{',' * bool(index)}[{cells.decode()},{_json(mentions.get(position, []))}]"
        yield "]}"

    def _keep(self, lot: float, row: Row) -> None:
        cells = _json(self._cells(row))[1:-1].encode(errors="replace")
        size = len(cells) + _MENTION * len(row.result.sentences) + 6
        heapq.heappush(self._heap, (-lot, row.position, size, cells))
        self._size += size
        while self._size > _BUDGET and len(self._heap) > 1:
            highest, _, dropped, _ = heapq.heappop(self._heap)
            self._size, self._cutoff = self._size - dropped, -highest

    def _cells(self, row: Row) -> list[Any]:
        result = row.result
        flags = {
            "s": row.is_sarcastic,
            "h": row.is_hyperbolic,
            "x": result.mixed,
            "a": row.agrees_with_rating,
            "d": row.contradicts_rating,
        }
        return [
            row.position + 1,
            result.text,
            result.sentiment or result.skipped,
            result.polarity and round(result.polarity, 1),
            # Rounded down, so that a text that is not sarcastic never shows the verdict's 0.50.
            result.sarcasm and int(round(result.sarcasm * 100, 2)),
            "".join(flag for flag, holds in flags.items() if holds),
            row.groups,
            row.date and row.date.isoformat(),
            row.rating and round(row.rating, 1),
            row.rated,
            row.label,
            [number for use in row.uses for number in self._numbers(use)],
        ]

    def _numbers(self, use: Use) -> tuple[int, ...]:
        term = use.kind, use.term, use.meaning, use.domain, use.n_words
        strength = use.score if use.novelty is None else use.novelty
        has_novelty = use.novelty is not None
        number = self._terms.setdefault((*term, has_novelty), len(self._terms))
        return number, use.start, use.end, int(100 * strength)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
