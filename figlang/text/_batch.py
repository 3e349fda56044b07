"""The tokens of many texts as flat arrays, so that work is done once per distinct word."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from figlang._arrays import BoolArray, FloatArray, IntArray, bounds, factorize, lengths, run_sums
from figlang.text._clean import CleanText
from figlang.text._inputs import as_texts, chunks
from figlang.text._sentences import paragraph_starts, sentence_starts
from figlang.text._tagger import TAGS, builtin_tagger
from figlang.text._tokens import Kind, kind_of, split_tokens


class TokenBatch:
    """Texts, tokenised together. A text's tokens never depend on its neighbours.

    Attributes
    ----------
    texts : list of str
        The texts, as given.
    forms : list of str
        The distinct tokens, cleaned (``&amp;`` is ``&``, quotes are straight) but in their case.
    ids : array of shape (n_tokens,)
        Each token's place in ``forms``.
    starts, ends : arrays of shape (n_tokens,)
        Each token's offsets in its own, original text.
    text_ids : array of shape (n_tokens,)
        Each token's text.
    text_bounds : array of shape (n_texts + 1,)
        Text ``i`` has the tokens from ``text_bounds[i]`` up to ``text_bounds[i + 1]``.

    Examples
    --------
    >>> batch = TokenBatch(["So good, so good!", "Meh."])
    >>> batch.sum_per_text(batch.spread([word == "so" for word in batch.words])).tolist()
    [2.0, 0.0]
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = list(texts)
        self._clean = CleanText("\n\n".join(self.texts))
        tokens, self._clean_starts, self._clean_ends = split_tokens(self._clean.text)
        self.forms, self.ids = factorize(tokens)
        origins = bounds(lengths(self.texts) + 2)
        starts = self._clean.original_starts(self._clean_starts)
        self.text_bounds: IntArray = starts.searchsorted(origins)
        self.text_ids = np.repeat(np.arange(len(self.texts)), np.diff(self.text_bounds))
        self.starts = starts - origins[self.text_ids]
        self.ends = self._clean.original_ends(self._clean_ends) - origins[self.text_ids]

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def words(self) -> list[str]:
        """Each of ``forms`` in lower case and plain letters, for looking up."""
        return [
            (form if form.isascii() else unicodedata.normalize("NFKC", form)).lower()
            for form in self.forms
        ]

    @cached_property
    def form_kinds(self) -> IntArray:
        """The :class:`Kind` of each of ``forms``."""
        return np.fromiter(map(kind_of, self.forms), np.int8, len(self.forms))

    @cached_property
    def kinds(self) -> IntArray:
        """Each token's :class:`Kind`."""
        return self.form_kinds[self.ids]

    @cached_property
    def is_word(self) -> BoolArray:
        """Whether each token counts as a word: words, hashtags and numbers do."""
        return self.kinds <= Kind.NUMBER

    @cached_property
    def spaced(self) -> BoolArray:
        """Whether each token has white space, or the start of its text, before it."""
        return self._clean_starts > np.concatenate(([-1], self._clean_ends[:-1]))

    @cached_property
    def sentence_bounds(self) -> IntArray:
        """Sentence ``i`` has the tokens from ``sentence_bounds[i]`` up to the next bound."""
        if not len(self.ids):
            return np.zeros(1, np.intp)
        starts_paragraph = np.zeros(len(self.ids) + 1, bool)
        starts_paragraph[self._clean_starts.searchsorted(paragraph_starts(self._clean.text))] = True
        starts_paragraph[self.text_bounds] = True
        return np.flatnonzero(np.append(sentence_starts(self, starts_paragraph[:-1]), True))

    @cached_property
    def sentence_ids(self) -> IntArray:
        """Each token's sentence, numbered through the whole batch."""
        sizes = np.diff(self.sentence_bounds)
        return np.repeat(np.arange(len(sizes)), sizes)

    @cached_property
    def text_sentence_bounds(self) -> IntArray:
        """Text ``i`` has the sentences from ``text_sentence_bounds[i]`` up to the next bound."""
        return self.sentence_bounds.searchsorted(self.text_bounds)

    @cached_property
    def tags(self) -> IntArray:
        """Each token's part of speech, as a place in :data:`TAGS`."""
        return builtin_tagger().tag(self.forms, self.form_kinds, self.ids, self.sentence_ids)

    def spread(self, per_form: ArrayLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Give each token the value, or the row of values, of its form."""
        return np.asarray(per_form, dtype=dtype)[self.ids]

    def sum_per_text(self, per_token: NDArray[Any]) -> FloatArray:
        """Add up values, or rows of values, over each text's tokens."""
        return run_sums(per_token, self.text_bounds)


def batches(texts: Iterable[Any], characters: int = 1_000_000) -> Iterator[TokenBatch]:
    """Tokenise any number of texts in bounded memory, about ``characters`` at a time."""
    return map(TokenBatch, chunks(texts, characters))


class Token(NamedTuple):
    """One token: ``text`` is the original's ``[start:end]``, and ``word`` is how it is read."""

    start: int
    end: int
    text: str
    word: str
    kind: Kind
    tag: str


def tokenize(text: str) -> list[Token]:
    """Split one text into tokens.

    >>> [(token.word, token.tag) for token in tokenize("I don’t like it😍")]
    [('i', 'PRON'), ("don't", 'VERB'), ('like', 'VERB'), ('it', 'PRON'), ('😍', 'X')]
    """
    batch = TokenBatch(as_texts([text]))
    columns = (batch.starts, batch.ends, batch.ids, batch.kinds, batch.tags)
    return [
        Token(start, end, batch.texts[0][start:end], batch.words[form], Kind(kind), TAGS[tag])
        for start, end, form, kind, tag in zip(*(c.tolist() for c in columns), strict=True)
    ]


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of one text.

    >>> sentences("Dr. Lee left. Great! 🙄")
    [(0, 13), (14, 22)]
    """
    batch = TokenBatch(as_texts([text]))
    edges = batch.sentence_bounds
    return list(
        zip(batch.starts[edges[:-1]].tolist(), batch.ends[edges[1:] - 1].tolist(), strict=True)
    )
