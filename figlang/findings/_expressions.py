"""The idioms, similes and metaphors of all the texts, by wording and by source domain."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from figlang.analysis import Mark
from figlang.findings._quotes import Quote, quote_of
from figlang.findings._rows import Row
from figlang.findings._uses import Use


class Expression(NamedTuple):
    """An idiom, a simile's vehicle, or the dictionary form of a word used as a metaphor."""

    text: str
    uses: int
    quote: Quote
    """Its surest use, and of a metaphor its freshest."""
    meaning: str | None = None
    worn_out: bool = False
    freshness: float | None = None
    """The quoted metaphor's novelty, times the probability that it is one."""
    domain: str | None = None


class Domain(NamedTuple):
    """The metaphors whose image comes from one field, such as "journey" or "war"."""

    name: str
    words: dict[str, int]
    """The uses of each word, the commonest first. Worn-out ones count too."""

    @property
    def uses(self) -> int:
        """The number of its metaphors."""
        return sum(self.words.values())


class ExpressionCounter:
    """Counts expressions, and keeps the best use of each."""

    def __init__(self) -> None:
        self._uses: Counter[tuple[str, str]] = Counter()
        self._best: dict[tuple[str, str], tuple[float, Use, Quote]] = {}
        self._domains: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            for use in row.uses:
                self._count(row, use)

    def _count(self, row: Row, use: Use) -> None:
        if use.term:
            self._uses[key := (use.kind, use.term)] += 1
            merit = use.score * (1 if use.novelty is None else use.novelty)
            if key not in self._best or merit > self._best[key][0]:
                self._best[key] = merit, use, _in_sentence(row, use)
            if use.domain:
                self._domains[use.domain][use.term] += 1

    def ranked(self, kind: str) -> list[Expression]:
        """Those of one kind of `Use`: commonest first, and among equals the best."""
        found = [(self._uses[key], *best) for key, best in self._best.items() if key[0] == kind]
        return [
            Expression(
                use.term,
                uses,
                quote,
                use.meaning,
                kind == "worn",
                use.novelty and merit,
                use.domain,
            )
            for uses, merit, use, quote in sorted(found, key=lambda item: (-item[0], -item[1]))
        ]

    def domains(self) -> list[Domain]:
        """Commonest first."""
        found = [Domain(name, dict(words.most_common())) for name, words in self._domains.items()]
        return sorted(found, key=lambda domain: -domain.uses)


def _in_sentence(row: Row, use: Use) -> Quote:
    sentences = row.result.sentences
    index = bisect_right(sentences, use.start, key=lambda sentence: sentence.start)
    offset, text = (sentences[index - 1].start, sentences[index - 1].text) if index else (0, None)
    kind = "metaphor" if use.kind == "worn" else use.kind
    span = (use.start - offset, use.end - offset, Mark(kind, ""))
    return quote_of(row, text or row.result.text, [span], use.start - offset)
