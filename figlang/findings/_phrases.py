"""The phrases that mark negative sentences out from the rest."""

import pickle
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

import numpy as np
import pandas as pd

from figlang.analysis import Mark
from figlang.findings._findings import Phrase
from figlang.findings._quotes import Quote, excerpt, make_quote
from figlang.findings._rows import BLANK, Row, Source
from figlang.findings._shares import Share, beyond_chance, surprise
from figlang.themes import find_phrases, log_likelihood, wording

_MOST_COUNTED = 1_000_000  # distinct phrases; past this, those with the fewest negative uses go
_CANDIDATES = 200
_LISTED = 10
_QUOTES = 3
_FEWEST = 3  # negative sentences
_NOTABLE = beyond_chance(1)
_SAME_TOPIC = 0.5  # of a phrase's negative sentences, if a stronger phrase is in them
_FULLER = 0.6  # of a word's negative sentences, if a longer phrase around it is in them
_OFTEN, _MOSTLY = 0.2, 0.7


class _Candidate:
    """Where one phrase occurs."""

    def __init__(self) -> None:
        self.total = 0
        self.sentences, self.rows = array("q"), array("q")  # the negative ones
        self.wordings: Counter[str] = Counter()
        self.quotes: dict[str, tuple[float, Quote]] = {}
        self._mildest = 0.0

    @property
    def text(self) -> str:
        return self.wordings.most_common(1)[0][0]

    @property
    def negative(self) -> Share:
        return Share(len(self.sentences), self.total)

    def add(
        self, text: str, start: int, end: int, sentence: int, row: int, polarity: float
    ) -> None:
        """Count a negative use, and keep it if it is among the most negative."""
        self.sentences.append(sentence)
        self.rows.append(row)
        self.wordings[wording(text, start, end)] += 1
        if len(self.quotes) < _QUOTES or polarity < self._mildest:
            quote = Quote(*excerpt(text, [(start, end, Mark("phrase", ""))], start), row)
            self.quotes.setdefault(quote.text, (polarity, quote))
            kept = sorted(self.quotes.items(), key=lambda item: item[1][0])[:_QUOTES]
            self.quotes, self._mildest = dict(kept), kept[-1][1][0]

    def share_with(self, other: "_Candidate") -> float:
        """The share of its negative sentences that hold the other phrase too."""
        return float(np.isin(self.sentences, other.sentences).mean())


class PhraseCounter:
    """Counts phrases in bounded memory, and then recounts the strongest exactly from a spool."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool, self._batches = spool, 0
        self._counts = pd.DataFrame({"sum": [], "size": []}, pd.Index([], "uint64"), dtype=int)
        self.negative = Share(0, 0)
        """The negative sentences among all."""

    def add(self, rows: Sequence[Row]) -> None:
        numbered = [(row.position, s) for row in rows for s in row.result.sentences]
        if not numbered:
            return
        texts = [sentence.text for _, sentence in numbered]
        about = pd.DataFrame(
            [(row, s.sentiment == "negative", s.polarity) for row, s in numbered],
            columns=["row", "negative", "polarity"],
        )
        found = find_phrases(texts).join(about, on="sentence")
        pickle.dump((found, texts, self.negative.whole), self._spool)
        self._batches += 1
        part, whole = self.negative
        self.negative = Share(part + int(about["negative"].sum()), whole + len(about))
        counts = found.groupby("key", sort=False)["negative"].agg(["sum", "size"])
        self._counts = pd.concat([self._counts, counts]).groupby(level=0, sort=False).sum()
        if len(self._counts) > _MOST_COUNTED:
            self._counts = self._counts.nlargest(_MOST_COUNTED // 2, ["sum", "size"])

    def phrases(self, source: Source) -> list[Phrase]:
        """The strongest phrases, one a topic."""
        tried = self._counts[self._counts["size"] >= _FEWEST]
        common = tried[tried["sum"] >= _FEWEST]
        rough = pd.Series(
            log_likelihood(common["sum"], common["size"], *self.negative), common.index
        )
        candidates = self._recount(rough[rough >= _NOTABLE].nlargest(_CANDIDATES).index)
        exact = {candidate: surprise(candidate.negative, self.negative) for candidate in candidates}
        ranked = sorted(candidates, key=lambda c: (-exact[c], -len(c.text), c.text))
        return [
            Phrase(
                lead.text,
                lead.negative,
                related,
                [
                    make_quote(q[:2], q.row, None, source.beside(q.row))
                    for _, q in lead.quotes.values()
                ],
                _main_group(next(iter(source.groups.values()), []), lead.rows),
                np.unique(lead.rows).tolist(),
                exact[lead] >= beyond_chance(len(tried)),
            )
            for lead, related in _topics([c for c in ranked if exact[c] >= _NOTABLE])
        ]

    def _recount(self, keys: pd.Index) -> list[_Candidate]:
        candidates: dict[Any, _Candidate] = defaultdict(_Candidate)
        self._spool.seek(0)
        for _ in range(self._batches):
            found, texts, offset = pickle.load(self._spool)
            found = found[found["key"].isin(keys)]
            for key, count in found["key"].value_counts().items():
                candidates[key].total += count
            negative = found[found["negative"]].sort_values("sentence")
            columns = (
                negative[name].tolist()
                for name in ("key", "sentence", "start", "end", "row", "polarity")
            )
            for key, number, start, end, row, polarity in zip(*columns, strict=True):
                candidates[key].add(texts[number], start, end, offset + number, row, polarity)
        return list(candidates.values())


def _topics(ranked: list[_Candidate]) -> Iterator[tuple[_Candidate, list[str]]]:
    """Fold each phrase into a stronger one that shares its sentences."""
    topics: dict[_Candidate, list[_Candidate]] = {}
    for candidate in ranked:
        lead = next((t for t in topics if candidate.share_with(t) >= _SAME_TOPIC), None)
        if lead:
            topics[lead].append(candidate)
        elif len(topics) < _LISTED:
            topics[candidate] = []
    for first, others in topics.items():
        fuller = (o for o in others if first.text in o.text and first.share_with(o) >= _FULLER)
        lead = next(fuller, first)
        named = [lead.text]
        for other in others:
            new = set(other.text.split()).difference(*map(str.split, named))
            if new and lead.share_with(other) >= _OFTEN:
                named.append(other.text)
        yield lead, named[1:4]


def _main_group(groups: list[str], rows: Sequence[int]) -> str | None:
    if not groups:
        return None
    [(name, count)] = Counter(groups[row] for row in rows).most_common(1)
    # To be mostly in the group that has most of the texts is no news.
    is_news = name != BLANK and groups.count(name) <= len(groups) / 2
    return name if is_news and count >= _MOSTLY * len(rows) else None
