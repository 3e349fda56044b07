"""Cut tokens into the model's word pieces, and texts into passages that it can read at once."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from figlang._arrays import IntArray, bounds, ranges
from figlang.text import Kind, TokenBatch

if TYPE_CHECKING:
    from tokenizers import Tokenizer

PASSAGE_PIECES = 126
"""The most pieces in one pass, which adds a start and an end piece."""

PACKED_PIECES = 64
"""Sentences share a pass up to this many pieces. In more company, each is read less surely."""

CAPITALS, SENTENCE_START, N_MARKS = 1, 2, 4
"""Bits of a piece's mark. The pieces themselves know nothing of case or of blank lines."""

_LONGEST_FORM = 40  # characters, so that any token fits in a passage
_STRETCH = re.compile(r"(\D)\1{3,}")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Pieces(NamedTuple):
    """Token ``i`` has the pieces from ``token_bounds[i]`` up to the next bound: at least one."""

    ids: IntArray
    marks: IntArray
    token_bounds: IntArray


def cut(tokenizer: "Tokenizer", batch: TokenBatch) -> Pieces:
    """The pieces of a batch's tokens."""
    return cut_tokens(tokenizer, batch.forms, batch.form_kinds, batch.ids, batch.sentence_bounds)


def cut_tokens(
    tokenizer: "Tokenizer",
    forms: Sequence[str],
    kinds: IntArray,
    ids: IntArray,
    sentence_bounds: IntArray,
) -> Pieces:
    """The pieces of tokens that are given as places in ``forms``. Each form is cut once."""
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
    return Pieces(form_pieces[ranges(form_starts[ids], sizes)], marks, token_bounds)


def passage_bounds(pieces: Pieces, text_bounds: IntArray, sentence_bounds: IntArray) -> IntArray:
    """Where passages start among the pieces, and where the last one ends.

    A short text is one passage. A longer one is cut between sentences, and between tokens only
    where a single sentence is too long.
    """
    tokens = pieces.token_bounds
    sentences, texts = tokens[sentence_bounds], tokens[text_bounds]
    cuts = []
    for text in np.flatnonzero(np.diff(texts) > PACKED_PIECES):
        start = texts[text]
        while start + PACKED_PIECES < texts[text + 1]:
            following = sentences[sentences.searchsorted(start, "right")]
            end = max(following, _last_within(sentences, start + PACKED_PIECES))
            start = min(end, _last_within(tokens, start + PASSAGE_PIECES))
            cuts.append(start)
    return np.union1d(texts, np.array(cuts, np.intp))


def _last_within(edges: IntArray, limit: int) -> int:
    return edges[edges.searchsorted(limit, "right") - 1]


def _spell_out(form: str, kind: int) -> str:
    if kind == Kind.URL:
        return " http"
    if kind == Kind.MENTION:
        return " @user"
    if kind == Kind.EMOJI:
        name = unicodedata.name(form[0], "emoji").lower()
        return " : flag" if name.startswith("regional") else f" : {name}"
    if kind == Kind.HASHTAG:
        form = _CAMEL_HUMP.sub(" ", form)
    form = form[:_LONGEST_FORM]
    if not form.isascii():
        form = unicodedata.normalize("NFKC", form)
    return " " + (_STRETCH.sub(r"\1\1\1", form) if len(form) > 3 else form)
