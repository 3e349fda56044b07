"""Count n-grams as integers, so that no Python runs for each one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain, repeat
from typing import ClassVar, Self

import numpy as np
import pandas as pd
from scipy import sparse

from figlang._arrays import FloatArray, IntArray, bounds, lengths, ranges
from figlang.features._reader import Batch
from figlang.text import STAND_INS, Kind

_KIND_NAMES = {kind.value: f"<{kind.name.lower()}>" for kind in Kind if kind != Kind.PUNCTUATION}
_STAND_INS = {kind: _KIND_NAMES[kind] for kind in STAND_INS}
_START, _END = "<start>", "<end>"
_LETTERS = 2**12  # five digits in this base fit in an int64

_Found = tuple[IntArray, IntArray, sparse.csr_array]


class Ngrams(ABC):
    """TF-IDF over one kind of n-gram, each known by an integer key.

    Counts are damped to ``1 + log(count)``, weighted by scikit-learn's smooth IDF, and scaled so
    that each text has length 1.
    """

    keys: IntArray
    idf: FloatArray

    def learn(self, batch: Batch, min_texts: int, max_features: int) -> Self:
        """Keep the n-grams that most texts have, and at least `min_texts` do."""
        keys, owners, ownership = self._find(batch)
        columns, distinct = pd.factorize(keys, sort=True)
        counts = _count(owners, columns, ownership, len(distinct))
        texts = np.bincount(counts.indices, minlength=len(distinct))
        commonest = np.argsort(-texts, kind="stable")[:max_features]
        kept = np.sort(commonest[texts[commonest] >= min_texts])
        self.keys = distinct[kept]
        self.idf = np.log((1 + len(batch)) / (1 + texts[kept])) + 1
        return self

    def weigh(self, batch: Batch) -> sparse.csr_array:
        """Return the TF-IDF of each text: (n_texts, n_keys)."""
        if not len(self.keys):
            return sparse.csr_array((len(batch), 0))
        keys, owners, ownership = self._find(batch)
        columns = _indices_in(self.keys, keys)
        table = _count(owners[columns >= 0], columns[columns >= 0], ownership, len(self.keys))
        table.data = (1 + np.log(table.data)) * self.idf[table.indices]
        sizes = np.diff(table.indptr)
        norms = np.sqrt(np.add.reduceat(table.data**2, table.indptr[:-1][sizes > 0]))
        table.data /= np.repeat(norms, sizes[sizes > 0])
        return table

    @abstractmethod
    def names(self) -> list[str]:
        """The name of each of ``keys``."""

    @abstractmethod
    def _find(self, batch: Batch) -> _Found:
        """Each n-gram's key and its owner (a text or a form), and each text's count of owners."""


class _SymbolNgrams(Ngrams):
    """Runs of the symbols that tokens stand for. A key's digits are its symbols' numbers."""

    _prefix: ClassVar[str]
    _longest: ClassVar[int]

    @abstractmethod
    def _symbols(self, batch: Batch) -> list[list[str]]:
        """The symbols of each of the batch's forms."""

    def learn(self, batch: Batch, min_texts: int, max_features: int) -> Self:
        symbols = {_START, _END, *chain.from_iterable(self._symbols(batch))}
        self.numbers = {symbol: number for number, symbol in enumerate(sorted(symbols), start=1)}
        super().learn(batch, min_texts, max_features)
        # Forget the symbols of dropped n-grams: a shared model need not name one customer.
        digits, old = self._digits(), ["", *self.numbers]
        used = np.union1d(digits, [0])
        self.numbers = {old[number]: new for new, number in enumerate(used.tolist()) if new}
        self.keys = used.searchsorted(digits) @ self._powers()
        return self

    def names(self) -> list[str]:
        symbols = np.array(["", *self.numbers], dtype=object)[self._digits()]
        return [self._prefix + " ".join(run).lstrip() for run in symbols.tolist()]

    def _powers(self) -> IntArray:
        return (len(self.numbers) + 1) ** np.arange(self._longest, dtype=np.int64)[::-1]

    def _digits(self) -> IntArray:
        return self.keys[:, None] // self._powers() % (len(self.numbers) + 1)

    def _find(self, batch: Batch) -> _Found:
        symbols = [*self._symbols(batch), [_START], [_END]]
        numbers = np.fromiter(
            map(self.numbers.get, chain.from_iterable(symbols), repeat(0)), np.int64
        )
        edges = np.repeat(batch.text_bounds, 2)[1:-1]
        forms = np.insert(batch.ids, edges, np.tile([-2, -1], len(batch)) + len(symbols))
        sizes = lengths(symbols)
        texts = np.repeat(np.arange(len(batch)), np.diff(batch.text_bounds) + 2).repeat(
            sizes[forms]
        )
        digits = numbers[ranges(bounds(sizes)[forms], sizes[forms])]
        keys, owners = _runs(digits, texts, len(self.numbers) + 1, range(1, self._longest + 1))
        return keys, owners, sparse.eye_array(len(batch), format="csr")


class WordNgrams(_SymbolNgrams):
    """Words and pairs of words, unstretched and in lower case. A hashtag is "#" and its words."""

    _prefix, _longest = "word:", 2

    def _symbols(self, batch: Batch) -> list[list[str]]:
        forms = zip(
            _words(batch), batch.terms.readings, batch.form_kinds == Kind.HASHTAG, strict=True
        )
        return [["#", *read] if is_tag else read or [word] for word, read, is_tag in forms]


class ShapeNgrams(_SymbolNgrams):
    """Runs of up to three tokens, each known only by its kind, its case or its punctuation."""

    _prefix, _longest = "shape:", 3

    def _symbols(self, batch: Batch) -> list[list[str]]:
        kinds = batch.form_kinds.tolist()
        return [[_shape(form, kind)] for form, kind in zip(batch.forms, kinds, strict=True)]


def _shape(form: str, kind: int) -> str:
    if kind:
        return _KIND_NAMES.get(kind) or form[:2]
    return "xx" if form.islower() else "XX" if form.isupper() else "Xx"


class CharacterNgrams(Ngrams):
    """Runs of two to five characters in a token with a space at each end, found once a token."""

    def learn(self, batch: Batch, min_texts: int, max_features: int) -> Self:
        points, counts = np.unique(_code_points(_words(batch)), return_counts=True)
        self.alphabet = np.sort(points[np.argsort(-counts, kind="stable")[: _LETTERS - 1]])
        return super().learn(batch, min_texts, max_features)

    def names(self) -> list[str]:
        digits = self.keys[:, None] // _LETTERS ** np.array([4, 3, 2, 1, 0]) % _LETTERS
        letters = np.array(["", *map(chr, self.alphabet.tolist())], dtype=object)[digits]
        return ["char:" + "".join(run) for run in letters.tolist()]

    def _find(self, batch: Batch) -> _Found:
        words = _words(batch)
        letters = _indices_in(self.alphabet, _code_points(words)) + 1
        forms = np.repeat(np.arange(len(words)), lengths(words) + 2)
        ownership = _tally(batch.text_ids, batch.ids, (len(batch), len(words)))
        return *_runs(letters, forms, _LETTERS, range(2, 6)), ownership


def _runs(digits: IntArray, owners: IntArray, base: int, sizes: range) -> tuple[IntArray, IntArray]:
    """The key and the owner of each run of digits that has one owner and no 0."""
    run, whole = digits.astype(np.int64), digits > 0
    extends = whole[1:] & (owners[1:] == owners[:-1])
    keys, run_owners = [], []
    for size in range(1, sizes.stop):
        if size > 1:
            run, whole = run[:-1] * base + digits[size - 1 :], whole[:-1] & extends[size - 2 :]
        if size in sizes:
            keys.append(run[whole])
            run_owners.append(owners[size - 1 :][whole])
    return np.concatenate(keys), np.concatenate(run_owners)


def _indices_in(table: IntArray, values: IntArray) -> IntArray:
    """Each value's index in a sorted table, or -1."""
    # Searching once for each distinct value, and in order, is kind to the processor's cache.
    ids, distinct = pd.factorize(values, sort=True)
    indices = np.minimum(table.searchsorted(distinct), len(table) - 1)
    return np.where(table[indices] == distinct, indices, -1)[ids]


def _words(batch: Batch) -> list[str]:
    return list(map(_STAND_INS.get, batch.form_kinds.tolist(), batch.words))


def _code_points(words: Sequence[str]) -> IntArray:
    return np.frombuffer("".join(map(" {} ".format, words)).encode("utf-32-le"), np.uint32)


def _count(
    owners: IntArray, columns: IntArray, ownership: sparse.csr_array, width: int
) -> sparse.csr_array:
    return ownership @ _tally(owners, columns, (ownership.shape[1], width))


def _tally(rows: IntArray, columns: IntArray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = rows.astype(np.int32), columns.astype(np.int32)  # liblinear takes no wider indices
    return sparse.csr_array((np.ones(len(rows)), cells), shape=shape)
