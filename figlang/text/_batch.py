"""The tokens of many texts as flat arrays, so that work is done once per distinct word."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from figlang._arrays import BoolArray, FloatArray, IntArray, bounds, factorize, lengths, run_sums
from figlang.errors import InputError
from figlang.text._clean import CleanText, Edit
from figlang.text._inputs import as_texts, chunks
from figlang.text._own_words import Cleaning, Ignored, set_aside
from figlang.text._sentences import paragraph_starts, sentence_starts
from figlang.text._tagger import CONTENT_TAGS, TAGS, Tagger, builtin_tagger
from figlang.text._tokens import Kind, kind_of, split_tokens


class TokenBatch:
    """Texts, tokenised together. A text's tokens never depend on its neighbours.

    Parameters
    ----------
    texts : sequence of str
    cleaning : {"own_words", "whole_text", "minimal"}, default="own_words"
        ``"own_words"`` leaves out markup, placeholders, quoted replies, signatures and footers, and
        decodes garbled UTF-8 and ``:shortcodes:``. ``"whole_text"`` keeps the quotes, signatures
        and footers. ``"minimal"`` only decodes entities and evens out Unicode, as they all do.
    tagger : Tagger, optional
        What gives `tags`, in place of the built-in tagger.

    Attributes
    ----------
    texts : list of str
        The texts, as given.
    ignored : dict
        The `Ignored` parts of each text that has any, by the text's index.
    forms : list of str
        The distinct tokens, cleaned (``&amp;`` is ``&``, quotes are straight) but in their case.
    ids : array of shape (n_tokens,)
        Each token's index in ``forms``.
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

    def __init__(
        self, texts: Sequence[str], cleaning: Cleaning = "own_words", tagger: Tagger | None = None
    ) -> None:
        if cleaning not in get_args(Cleaning):
            raise InputError(f"cleaning is {cleaning!r}. Pass one of {get_args(Cleaning)}.")
        self.texts, self.cleaning, self.tagger = list(texts), cleaning, tagger
        self.ignored: dict[int, list[Ignored]] = {}
        origins = bounds(lengths(self.texts) + 2)
        cuts = () if cleaning == "minimal" else self._set_aside(origins.tolist())
        self._clean = CleanText("\n\n".join(self.texts), cuts, repair=cleaning != "minimal")
        tokens, self._clean_starts, self._clean_ends = split_tokens(self._clean.text)
        self.forms, self.ids = factorize(tokens)
        starts = self._clean.original_starts(self._clean_starts)
        self.text_bounds: IntArray = starts.searchsorted(origins)
        self.text_ids = np.repeat(np.arange(len(self.texts)), np.diff(self.text_bounds))
        self.starts = starts - origins[self.text_ids]
        self.ends = self._clean.original_ends(self._clean_ends) - origins[self.text_ids]

    def _set_aside(self, origins: list[int]) -> Iterator[Edit]:
        for row, (text, origin) in enumerate(zip(self.texts, origins, strict=False)):
            ignored, edits = set_aside(text, self.cleaning == "whole_text")
            if ignored:
                self.ignored[row] = ignored
                yield from ((origin + start, origin + end, meant) for start, end, meant in edits)

    def __len__(self) -> int:
        return len(self.texts)

    def emptied(self, texts: BoolArray) -> "TokenBatch":
        """A batch of the same texts, in which the flagged ones have no tokens."""
        kept = ~texts[self.text_ids]
        batch = object.__new__(TokenBatch)
        for name in ("texts", "cleaning", "tagger", "ignored", "_clean", "forms"):
            setattr(batch, name, getattr(self, name))
        for name in ("ids", "starts", "ends", "text_ids", "_clean_starts", "_clean_ends"):
            setattr(batch, name, getattr(self, name)[kept])
        batch.text_bounds = bounds(np.diff(self.text_bounds) * ~texts)
        return batch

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
        paragraphs = np.zeros(len(self.ids) + 1, bool)
        paragraphs[self._clean_starts.searchsorted(paragraph_starts(self._clean.text))] = True
        paragraphs[self.text_bounds] = True
        opens = sentence_starts(self.forms, self.ids, self.kinds, self.spaced, paragraphs[:-1])
        return np.flatnonzero(np.append(opens, True))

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
        """Each token's part of speech, as an index in :data:`TAGS`."""
        tagger = self.tagger or builtin_tagger()
        return tagger.tag(self.forms, self.form_kinds, self.ids, self.sentence_ids)

    @cached_property
    def is_content(self) -> BoolArray:
        """Whether each token is a noun, verb, adjective or adverb."""
        return np.isin(TAGS, CONTENT_TAGS)[self.tags]

    def spread(self, per_form: ArrayLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
        """Give each token the value, or the row of values, of its form."""
        return np.asarray(per_form, dtype=dtype)[self.ids]

    def sum_per_text(self, per_token: NDArray[Any]) -> FloatArray:
        """Add up values, or rows of values, over each text's tokens."""
        return run_sums(per_token, self.text_bounds)


def batches(
    texts: Iterable[Any],
    characters: int = 1_000_000,
    cleaning: Cleaning = "own_words",
    tagger: Tagger | None = None,
) -> Iterator[TokenBatch]:
    """Tokenise any number of texts in bounded memory.

    Parameters
    ----------
    texts : iterable of str
    characters : int, default=1_000_000
        About how many go in one batch.
    cleaning, tagger
        As for `TokenBatch`.

    Returns
    -------
    iterator of TokenBatch

    Examples
    --------
    >>> [batch.texts for batch in batches(["Good.", "Bad."], characters=1)]
    [['Good.'], ['Bad.']]
    """
    return (TokenBatch(chunk, cleaning, tagger) for chunk in chunks(texts, characters))


class Token(NamedTuple):
    """One token: ``text`` is the original's ``[start:end]``, and ``word`` is how it is read."""

    start: int
    end: int
    text: str
    word: str
    kind: Kind
    tag: str


def tokenize(text: str) -> list[Token]:
    """Split one text into tokens. Markup gives none.

    Parameters
    ----------
    text : str

    Returns
    -------
    list of Token

    Examples
    --------
    >>> [(token.word, token.tag) for token in tokenize("I don’t like it😍")]
    [('i', 'PRON'), ("don't", 'VERB'), ('like', 'VERB'), ('it', 'PRON'), ('😍', 'X')]
    """
    batch = TokenBatch(as_texts([text]), "whole_text")
    columns = (batch.starts, batch.ends, batch.ids, batch.kinds, batch.tags)
    return [
        Token(start, end, batch.texts[0][start:end], batch.words[form], Kind(kind), TAGS[tag])
        for start, end, form, kind, tag in zip(*(c.tolist() for c in columns), strict=True)
    ]


def sentences(text: str) -> list[tuple[int, int]]:
    """Split one text into sentences.

    Parameters
    ----------
    text : str

    Returns
    -------
    list of (int, int)
        The start and end of each.

    Examples
    --------
    >>> sentences("Dr. Lee left. Great! 🙄")
    [(0, 13), (14, 22)]
    """
    batch = TokenBatch(as_texts([text]), "whole_text")
    edges = batch.sentence_bounds
    return list(
        zip(batch.starts[edges[:-1]].tolist(), batch.ends[edges[1:] - 1].tolist(), strict=True)
    )
