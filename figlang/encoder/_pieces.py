"""Cut tokens into the model's word pieces, and texts into passages that it can read at once."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from figlang._arrays import IntArray, bounds, factorize, lengths, ranges
from figlang.text import STAND_INS, Kind, TokenBatch, kind_of, shorten_repeats

PASSAGE_PIECES = 126
"""The most pieces in one pass, which adds a start and an end piece."""

CAPITALS, SENTENCE_START, N_MARKS = 1, 2, 4
"""Bits of a piece's mark. The pieces themselves know nothing of case or of blank lines."""

_LONGEST_FORM = 40  # characters, so that any token fits in a passage
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Pieces(NamedTuple):
    """Token, sentence or text ``i`` has the pieces from its bound ``i`` up to the next.

    Every token and every sentence has at least one.
    """

    ids: IntArray
    marks: IntArray
    token_bounds: IntArray
    sentence_bounds: IntArray
    text_bounds: IntArray


def cut(tokenizer: Tokenizer, batch: TokenBatch) -> Pieces:
    """The pieces of a batch's tokens."""
    edges = batch.sentence_bounds, batch.text_bounds
    return _cut_forms(tokenizer, batch.forms, batch.form_kinds, batch.ids, *edges)


def cut_words(tokenizer: Tokenizer, sentences: Sequence[Sequence[str]]) -> Pieces:
    """The pieces of sentences that are already split into words. Each is a text of its own."""
    forms, ids = factorize(list(chain(*sentences)))
    edges = bounds(lengths(sentences))
    kinds = np.array([kind_of(form) for form in forms], np.intp)
    return _cut_forms(tokenizer, forms, kinds, ids, np.unique(edges), edges)


def _cut_forms(
    tokenizer: Tokenizer,
    forms: Sequence[str],
    kinds: IntArray,
    ids: IntArray,
    sentence_bounds: IntArray,
    text_bounds: IntArray,
) -> Pieces:
    """The pieces of tokens that are given as indices of ``forms``. Each form is cut once."""
    spellings = list(map(_spell_out, forms, kinds.tolist()))
    encoding = tokenizer.encode(spellings, is_pretokenized=True, add_special_tokens=False)
    form_sizes = np.bincount(np.array(encoding.word_ids, np.intp), minlength=len(forms))
    # A control character has no piece, and gets the one for an unknown word.
    form_starts = np.where(form_sizes, bounds(form_sizes)[:-1], len(encoding.ids))
    form_pieces = np.array([*encoding.ids, tokenizer.token_to_id("[UNK]") or 0], np.int64)
    sizes = form_sizes.clip(1, PASSAGE_PIECES)[ids]
    token_bounds = bounds(sizes)
    shouts = np.array([len(form) > 1 and form.isupper() for form in forms], np.int64)
    marks = np.repeat((CAPITALS * shouts * (kinds <= Kind.HASHTAG))[ids], sizes)
    marks[token_bounds[sentence_bounds[:-1]]] |= SENTENCE_START
    edges = token_bounds, token_bounds[sentence_bounds], token_bounds[text_bounds]
    return Pieces(form_pieces[ranges(form_starts[ids], sizes)], marks, *edges)


def passage_bounds(pieces: Pieces, packed: int) -> IntArray:
    """Where passages start among the pieces, and where the last one ends.

    A text of up to `packed` pieces is one passage. A longer one is cut between sentences, and
    between tokens only where a single sentence is too long.
    """
    tokens, sentences, texts = pieces.token_bounds, pieces.sentence_bounds, pieces.text_bounds
    cuts = []
    for text in np.flatnonzero(np.diff(texts) > packed):
        start = texts[text]
        while start + packed < texts[text + 1]:
            following = sentences[sentences.searchsorted(start, "right")]
            end = max(following, _last_within(sentences, start + packed))
            start = min(end, _last_within(tokens, start + PASSAGE_PIECES))
            cuts.append(start)
    return np.union1d(texts, np.array(cuts, np.intp))


def equal_batches(starts: IntArray, sizes: IntArray, most: int) -> list[tuple[IntArray, int]]:
    """Passages in batches of one size, longest first: their starts, and that size.

    A batch has about `most` pieces at most, and needs no padding.
    """
    batches = []
    for size in np.unique(sizes)[::-1].tolist():
        alike = starts[sizes == size]
        count = -(-len(alike) // max(most // (size + 2), 1))
        batches += [(some, size) for some in np.array_split(alike, count)]
    return batches


def frame(
    pieces: Pieces, starts: IntArray, size: int, ends: Sequence[int]
) -> tuple[IntArray, IntArray]:
    """The ids and marks of passages of one size, a row each, between a start and an end piece."""
    ids, marks = np.zeros((2, len(starts), size + 2), np.int64)
    taken = starts[:, None] + np.arange(size)
    ids[:, [0, -1]] = ends
    ids[:, 1:-1], marks[:, 1:-1] = pieces.ids[taken], pieces.marks[taken]
    return ids, marks


def _last_within(edges: IntArray, limit: int) -> int:
    return edges[edges.searchsorted(limit, "right") - 1]


def _spell_out(form: str, kind: int) -> str:
    if kind in STAND_INS:
        return " " + STAND_INS[Kind(kind)]
    if kind == Kind.EMOJI:
        name = unicodedata.name(form[0], "emoji").lower()
        return " : flag" if name.startswith("regional") else f" : {name}"
    if kind == Kind.HASHTAG:
        form = _CAMEL_HUMP.sub(" ", form)
    form = form[:_LONGEST_FORM]
    if not form.isascii():
        form = unicodedata.normalize("NFKC", form)
    return " " + (shorten_repeats(form, 3, r"\D") if len(form) > 3 else form)
