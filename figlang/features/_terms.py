"""What lexicons can rate in a batch of texts: its words as meant, emoji and emoticons."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from figlang._arrays import BoolArray, FloatArray, IntArray, bounds, factorize, lengths, ranges
from figlang.features._spelling import STRETCH, Costs, split_hashtag, undecorate, unstretch
from figlang.resources import Lexicon
from figlang.text import Kind, TokenBatch, count_syllables

POLYSYLLABLE = 3
"""The syllables from which a word is complex, for Gunning."""

_IN_PHRASE = -2  # the row of a phrase's later words


class Terms:
    """A batch's terms, as flat arrays. A hashtag gives a term for each word in it.

    Attributes
    ----------
    readings : list of list of str
        The terms of each of the batch's forms.
    vocabulary : list of str
        The distinct terms, in lower case and unstretched.
    ids, tokens, text_ids : arrays of shape (n_terms,)
        Each term's index in ``vocabulary``, its token in the batch, and its text.
    is_word : array of shape (n_terms,)
        False for emoji and emoticons.
    """

    def __init__(
        self, batch: TokenBatch, costs: Callable[[], Costs], syllable_weights: FloatArray
    ) -> None:
        kinds = batch.form_kinds
        readings = [[word] for word in batch.words]
        for form in np.flatnonzero(np.isin(kinds, (Kind.MENTION, Kind.URL, Kind.PUNCTUATION))):
            readings[form] = []
        self.stretched_forms = np.fromiter(map(bool, map(STRETCH.search, batch.words)), bool)
        self.stretched_forms &= kinds <= Kind.HASHTAG
        for form in np.flatnonzero(self.stretched_forms):
            readings[form] = [unstretch(batch.words[form], costs())]
        for form in (hashtags := np.flatnonzero(kinds == Kind.HASHTAG)):
            readings[form] = split_hashtag(batch.forms[form], costs())
        for form in (pictures := np.flatnonzero(np.isin(kinds, (Kind.EMOJI, Kind.EMOTICON)))):
            readings[form] = [undecorate(batch.words[form])]

        self.readings = readings
        self.vocabulary, ids = factorize(list(chain.from_iterable(readings)))
        sizes = lengths(readings)
        self.ids = ids[ranges(bounds(sizes)[batch.ids], sizes[batch.ids])]
        self.tokens = np.repeat(np.arange(len(batch.ids)), sizes[batch.ids])
        self.text_ids = batch.text_ids[self.tokens]
        self.is_word = batch.is_word[self.tokens]
        self._n_texts, self._syllable_weights = len(batch), syllable_weights
        self._rows: dict[int, tuple[Lexicon, IntArray]] = {}

        # A lexicon's own entry for a hashtag or a picture comes before this reading of it.
        reread = np.concatenate([hashtags, pictures])
        self._written = [batch.words[form] for form in reread]
        indices = np.full(len(kinds), -1)
        indices[reread] = np.arange(len(reread))
        self._written_ids = indices[batch.ids[self.tokens]]
        self._starts_token = np.diff(self.tokens, prepend=-1) > 0

        # A phrase runs over spaces and hyphens, but not over other marks or into the next text.
        gaps = np.diff(self.tokens)
        hyphens = batch.spread([form == "-" for form in batch.forms], bool) & ~batch.spaced
        adjacent = (gaps <= 1) | ((gaps == 2) & hyphens[self.tokens[1:] - 1])
        self._joins_next = np.append(adjacent & (np.diff(self.text_ids) == 0), False)

    def sum(self, per_term: NDArray[Any]) -> FloatArray:
        """Add up a value over each text's terms."""
        return np.bincount(self.text_ids, per_term, self._n_texts).astype(float)

    def max(self, per_term: FloatArray, initial: float) -> FloatArray:
        """Take the greatest of `initial` and a value over each text's terms."""
        greatest = np.full(self._n_texts, initial, float)
        np.maximum.at(greatest, self.text_ids, per_term)
        return greatest

    @cached_property
    def word_counts(self) -> FloatArray:
        """Each text's number of words."""
        return self.sum(self.is_word)

    def sum_over_words(self, per_entry: NDArray[Any]) -> FloatArray:
        """Add up a value, given for each of ``vocabulary``, over each text's words."""
        return self.sum(per_entry[self.ids] * self.is_word)

    def mean_over_words(self, per_entry: NDArray[Any]) -> FloatArray:
        """Average a value, given for each of ``vocabulary``, over each text's words."""
        return ratio(self.sum_over_words(per_entry), self.word_counts)

    @cached_property
    def syllables(self) -> IntArray:
        """The syllables in each of ``vocabulary``."""
        return count_syllables(self.vocabulary, self._syllable_weights)

    def look_up(self, lexicon: Lexicon) -> FloatArray:
        """Give each term its row of a lexicon's values, or zeros."""
        rows = self.rows(lexicon)
        return lexicon.values.take(np.maximum(rows, 0), axis=0) * (rows >= 0)[:, None]

    def mean(self, lexicon: Lexicon) -> FloatArray:
        """Average a lexicon's values over each text's terms, with 0 for those that it lacks."""
        rows = self.rows(lexicon)
        text_ids, values = self.text_ids[rows >= 0], lexicon.values[rows[rows >= 0]]
        sums = [np.bincount(text_ids, column, self._n_texts) for column in values.T]
        return ratio(np.column_stack(sums), np.bincount(self.text_ids, minlength=self._n_texts))

    def rows(self, lexicon: Lexicon) -> IntArray:
        """Each term's row in a lexicon, negative if it has none. A phrase's goes to its first."""
        key = id(lexicon.index)  # lexicons cut from one table share their rows
        if key not in self._rows:
            rows = lexicon.rows(self.vocabulary)[self.ids]
            self._match_phrases(lexicon, rows)
            self._match_as_written(lexicon, rows)
            self._rows[key] = lexicon, rows
        return self._rows[key][1]

    def _match_as_written(self, lexicon: Lexicon, rows: IntArray) -> None:
        get = lexicon.index.get
        # A lexicon may list a hashtag without its "#". The last row is for all other terms.
        own = [get(word, get(word.removeprefix("#"), -1)) for word in self._written]
        own_rows = np.array([*own, -1])[self._written_ids]
        in_phrase = rows == _IN_PHRASE
        listed = (own_rows >= 0) & ~in_phrase & ~np.roll(in_phrase, -1)
        rows[listed] = np.where(self._starts_token, own_rows, -1)[listed]

    def _match_phrases(self, lexicon: Lexicon, rows: IntArray) -> None:
        """Give each phrase its row, from left to right and longest first."""
        phrases, firsts, seconds = _phrases(lexicon)
        if not phrases or not len(rows):
            return
        longest = np.fromiter(map(firsts.get, self.vocabulary, repeat(0)), np.intp)[self.ids]
        continues: BoolArray = np.fromiter(map(seconds.__contains__, self.vocabulary), bool)
        starts = np.flatnonzero(self._joins_next & (longest > 0) & np.roll(continues[self.ids], -1))
        breaks = np.flatnonzero(~self._joins_next)
        ends = np.minimum(starts + longest[starts], breaks[breaks.searchsorted(starts)] + 1)
        taken = 0
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            if start >= taken:
                words = tuple(map(self.vocabulary.__getitem__, self.ids[start:end].tolist()))
                while len(words) > 1 and words not in phrases:
                    words = words[:-1]
                if len(words) > 1:
                    taken = start + len(words)
                    rows[start], rows[start + 1 : taken] = phrases[words], _IN_PHRASE


@lru_cache(maxsize=16)
def _phrases(lexicon: Lexicon) -> tuple[dict[tuple[str, ...], int], dict[str, int], set[str]]:
    """Entries of several words; the most words that each first word begins; the second words."""
    entries = [entry for entry in lexicon.index if " " in entry or "-" in entry]
    split = {tuple(entry.replace("-", " ").split()): lexicon.index[entry] for entry in entries}
    phrases = {words: row for words, row in split.items() if len(words) > 1}
    firsts = {words[0]: len(words) for words in sorted(phrases, key=len)}
    return phrases, firsts, {words[1] for words in phrases}


def ratio(amounts: NDArray[Any], totals: NDArray[Any]) -> FloatArray:
    """Divide each text's amount, or row of amounts, by its count; 0 over 0 is 0."""
    return (amounts.T / np.maximum(totals, 1)).T
