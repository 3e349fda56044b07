"""Count word and character n-grams as integers, so that no Python runs for each one."""

from collections.abc import Sequence
from itertools import repeat
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from figlang._arrays import FloatArray, IntArray, lengths
from figlang.text import Kind, TokenBatch

_STAND_INS = {Kind.URL: "<url>", Kind.MENTION: "<user>"}
_LETTER_BITS = 12
_LONGEST_RUN = 5  # letters that fit in one int64


class Ngrams:
    """TF-IDF over one kind of n-gram, each known by an integer key.

    Counts are damped to ``1 + log(count)``, weighted by scikit-learn's smooth IDF, and scaled so
    that each text has length 1.
    """

    keys: IntArray
    idf: FloatArray

    def learn(self, batch: TokenBatch, min_texts: int, max_features: int) -> Self:
        """Keep the n-grams that most texts have, and at least `min_texts` do."""
        self._learn_symbols(batch)
        keys, owners, ownership = self._find(batch)
        columns, distinct = pd.factorize(keys, sort=True)
        counts = _count(owners, columns, ownership, len(distinct))
        texts = np.bincount(counts.indices, minlength=len(distinct))
        commonest = np.argsort(-texts, kind="stable")[:max_features]
        kept = np.sort(commonest[texts[commonest] >= min_texts])
        self.keys = distinct[kept]
        self.idf = np.log((1 + len(batch)) / (1 + texts[kept])) + 1
        return self

    def weigh(self, batch: TokenBatch) -> sparse.csr_array:
        """Return the TF-IDF of each text: (n_texts, n_keys)."""
        if not len(self.keys):
            return sparse.csr_array((len(batch), 0))
        keys, owners, ownership = self._find(batch)
        places, distinct = pd.factorize(keys)
        # Searching once for each distinct key, in order, is kinder to the processor's cache.
        order = distinct.argsort()
        found = np.empty_like(order)
        found[order] = np.minimum(self.keys.searchsorted(distinct[order]), len(self.keys) - 1)
        known = (self.keys[found] == distinct)[places]
        table = _count(owners[known], found[places[known]], ownership, len(self.keys))
        table.data = (1 + np.log(table.data)) * self.idf[table.indices]
        sizes = np.diff(table.indptr)
        norms = np.sqrt(np.add.reduceat(table.data**2, table.indptr[:-1][sizes > 0]))
        table.data /= np.repeat(norms, sizes[sizes > 0])
        return table

    def names(self) -> list[str]:
        raise NotImplementedError

    def _learn_symbols(self, batch: TokenBatch) -> None:
        """Number the words or letters that keys are made from."""
        raise NotImplementedError

    def _find(self, batch: TokenBatch) -> tuple[IntArray, IntArray, sparse.csr_array]:
        """Each n-gram's key and owner, and how often each text has each owner."""
        raise NotImplementedError


class WordNgrams(Ngrams):
    """Tokens and pairs of tokens, in lower case. A pair's key has two digits, in a large base."""

    def names(self) -> list[str]:
        words = ["", *self.numbers]
        pairs = (divmod(key, self._base) for key in self.keys.tolist())
        return [f"word:{f'{words[first]} {words[second]}'.lstrip()}" for first, second in pairs]

    @property
    def _base(self) -> int:
        return len(self.numbers) + 1

    def _learn_symbols(self, batch: TokenBatch) -> None:
        self.numbers = {word: n for n, word in enumerate(sorted(set(_words(batch))), start=1)}

    def learn(self, batch: TokenBatch, min_texts: int, max_features: int) -> Self:
        super().learn(batch, min_texts, max_features)
        # Forget the other words: a shared model should not carry one customer's name.
        digits = np.array(np.divmod(self.keys, self._base))
        used, words = np.union1d(digits, [0]), ["", *self.numbers]
        self.numbers = {words[old]: new for new, old in enumerate(used.tolist()) if new}
        first, second = used.searchsorted(digits)
        self.keys = first * self._base + second
        return self

    def _find(self, batch: TokenBatch) -> tuple[IntArray, IntArray, sparse.csr_array]:
        numbers = batch.spread(list(map(self.numbers.get, _words(batch), repeat(0))), np.int64)
        known = numbers > 0
        paired = known[:-1] & known[1:] & (np.diff(batch.text_ids) == 0)
        pairs = (numbers[:-1] * self._base + numbers[1:])[paired]
        owners = np.concatenate([batch.text_ids[known], batch.text_ids[1:][paired]])
        return (
            np.concatenate([numbers[known], pairs]),
            owners,
            sparse.eye_array(len(batch), format="csr"),
        )


class CharacterNgrams(Ngrams):
    """Runs of two to five characters in a token with a space at each end, found once a token."""

    def names(self) -> list[str]:
        shifts = _LETTER_BITS * np.arange(_LONGEST_RUN)[::-1]
        digits = (self.keys[:, None] >> shifts) % 2**_LETTER_BITS
        letters = ["", *map(chr, self.alphabet.tolist())]
        return ["char:" + "".join(letters[digit] for digit in run) for run in digits.tolist()]

    def _learn_symbols(self, batch: TokenBatch) -> None:
        points, counts = np.unique(_code_points(["", *_words(batch)]), return_counts=True)
        self.alphabet = np.sort(points[np.argsort(-counts, kind="stable")[: 2**_LETTER_BITS - 1]])

    def _find(self, batch: TokenBatch) -> tuple[IntArray, IntArray, sparse.csr_array]:
        words = _words(batch)
        points = _code_points(words)
        places = np.minimum(self.alphabet.searchsorted(points), len(self.alphabet) - 1)
        letters, known = places.astype(np.int64) + 1, self.alphabet[places] == points
        forms = np.repeat(np.arange(len(words)), lengths(words) + 2)
        extends = known[1:] & (forms[1:] == forms[:-1])
        keys, owners, run, whole = [], [], letters, known
        for added in range(1, _LONGEST_RUN):
            run = run[:-1] << _LETTER_BITS | letters[added:]
            whole = whole[:-1] & extends[added - 1 :]
            keys.append(run[whole])
            owners.append(forms[added:][whole])
        ownership = _tally(batch.text_ids, batch.ids, (len(batch), len(words)))
        return np.concatenate(keys), np.concatenate(owners), ownership


def _words(batch: TokenBatch) -> list[str]:
    return list(map(_STAND_INS.get, batch.form_kinds.tolist(), batch.words))  # type: ignore[arg-type]


def _code_points(words: Sequence[str]) -> IntArray:
    return np.frombuffer("".join(map(" {} ".format, words)).encode("utf-32-le"), np.uint32)


def _count(
    owners: IntArray, columns: IntArray, ownership: sparse.csr_array, width: int
) -> sparse.csr_array:
    return ownership @ _tally(owners, columns, (ownership.shape[1], width))


def _tally(rows: IntArray, columns: IntArray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = rows.astype(np.int32), columns.astype(np.int32)  # liblinear takes no wider indices
    return sparse.csr_array((np.ones(len(rows)), cells), shape=shape)
