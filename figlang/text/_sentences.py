"""Where sentences start."""

import re

import numpy as np

from figlang._arrays import BoolArray, IntArray
from figlang.text._tokens import Kind

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")


def paragraph_starts(text: str) -> IntArray:
    """The offsets that follow blank lines. One line break is only wrapping, and ends nothing."""
    return np.array([match.end() for match in _BLANK_LINE.finditer(text)], dtype=np.intp)


def sentence_starts(
    forms: list[str], ids: IntArray, kinds: IntArray, spaced: BoolArray, starts_paragraph: BoolArray
) -> BoolArray:
    """Mark each sentence's first token.

    A sentence starts at the first opening token after a stop, so closing quotes, emoji and
    trailing hashtags stay with the sentence that they follow.
    """
    first = np.array([form[0] for form in forms], dtype="U1")[ids]
    lower = np.strings.islower(first)
    is_stop = np.isin(first, list(".!?…")) & (kinds == Kind.PUNCTUATION)
    is_ellipsis = np.array([form != "." and not form.strip(".…") for form in forms], bool)[ids]
    is_quote = np.isin(first, list("\"'([*_")) & (kinds == Kind.PUNCTUATION)
    says_something = (kinds == Kind.WORD) | (kinds == Kind.NUMBER) | (kinds == Kind.MENTION)
    opens = (
        says_something
        | ((kinds == Kind.HASHTAG) & _next(lower & (kinds == Kind.WORD), starts_paragraph))
        | (np.isin(first, list("\"'([*_$£€")) & spaced & _next(~spaced, starts_paragraph))
    )

    paragraph = _last_before(starts_paragraph, inclusive=True)
    stop = _last_before(is_stop)
    follows_stop = (stop > _last_before(opens)) & (_last_before(says_something) >= paragraph)
    # "Well... maybe", '"Really?" she said' and "tea, etc., and" go on in lower case.
    goes_on = lower & (is_ellipsis[stop] | (_last_before(is_quote | (first == ",")) > stop))
    return starts_paragraph | (opens & follows_stop & ~goes_on)


def _next(flags: BoolArray, starts_paragraph: BoolArray) -> BoolArray:
    """Whether the next token of the same paragraph is flagged."""
    return np.append((flags & ~starts_paragraph)[1:], False)


def _last_before(flags: BoolArray, *, inclusive: bool = False) -> IntArray:
    """For each token, the index of the last flagged token before it, or -1."""
    last = np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))
    return last if inclusive else np.concatenate(([-1], last[:-1]))
