"""Find, with array operations, the few tokens where each phrase could match."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np

from figlang._arrays import IntArray, bounds, lengths, ranges
from figlang.idioms._grammar import every_form
from figlang.idioms._patterns import CHANGEABLE, Phrase
from figlang.idioms._stream import Stream

_KEYS = 4
_SLACK = 8
"""Tokens that slots and insertions may add between two words of a phrase."""


class PhraseIndex:
    """Each phrase is filed under its rarest word, and tried only where its others are near.

    Rarity is counted in the lexicon itself, which keeps the lists short at any size.
    """

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        counts = Counter(chain.from_iterable(phrase.words for phrase in phrases))
        by_rarity = sorted(
            (word for word in counts if word not in CHANGEABLE), key=counts.__getitem__
        )
        ranks = {word: rank for rank, word in enumerate(by_rarity)}
        keys = [sorted({ranks[w] for w in phrase.words if w in ranks}) for phrase in phrases]
        padded = [(row * _KEYS)[:_KEYS] for row in keys]
        self._keys = np.array(padded, np.intp).reshape(-1, _KEYS)
        self._reach = lengths([phrase.words for phrase in phrases]) + _SLACK
        self._filed = self._keys[:, 0].argsort(kind="stable")
        self._file_bounds = bounds(np.bincount(self._keys[:, 0], minlength=len(ranks)))
        keys_of: defaultdict[str, list[int]] = defaultdict(list)
        for word, rank in ranks.items():
            for form in set().union(*map(every_form, word.split("/"))):
                keys_of[form].append(rank)
        self._keys_of = dict(keys_of)

    def candidates(self, stream: Stream) -> tuple[IntArray, IntArray]:
        """Phrases, and for each a token that is its rarest word."""
        keys, tokens = self._occurrences(stream)
        sizes = np.diff(self._file_bounds)[keys]
        phrases, anchors = self._filed[ranges(self._file_bounds[keys], sizes)], tokens.repeat(sizes)
        stride = len(stream.ids)
        seen = np.append(np.sort(keys * stride + tokens), np.iinfo(np.intp).max)
        for column in range(1, _KEYS):
            first, stop = self.window(stream, phrases, anchors)
            wanted = self._keys[phrases, column] * stride
            near = seen[seen.searchsorted(wanted + first)] < wanted + stop
            phrases, anchors = phrases[near], anchors[near]
        return phrases, anchors

    def window(
        self, stream: Stream, phrases: IntArray, anchors: IntArray
    ) -> tuple[IntArray, IntArray]:
        """The tokens within a phrase's reach of its anchor, in the same sentence."""
        sentences, reach = stream.sentence_ids[anchors], self._reach[phrases]
        return (
            np.maximum(stream.sentence_bounds[sentences], anchors - reach),
            np.minimum(stream.sentence_bounds[sentences + 1], anchors + reach),
        )

    def _occurrences(self, stream: Stream) -> tuple[IntArray, IntArray]:
        """Every key that a token is a form of, and that token."""
        per_form = list(map(self._keys_of.get, stream.forms, repeat(())))
        sizes = lengths(per_form)
        flat = np.fromiter(chain.from_iterable(per_form), np.intp)
        keys = flat[ranges(bounds(sizes)[stream.ids], sizes[stream.ids])]
        return keys, np.arange(len(stream.ids)).repeat(sizes[stream.ids])
