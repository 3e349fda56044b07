"""Turn whatever holds a user's texts into strings."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from figlang.errors import InputError

MAX_TEXT_LENGTH = 10_000_000
"""Characters in one text: three times *War and Peace*."""


def as_texts(texts: Iterable[Any]) -> list[str]:
    """Turn a collection of texts into a list of strings.

    Parameters
    ----------
    texts : iterable
        Any iterable, a pandas, polars or Arrow column, or a table of one column.

    Returns
    -------
    list of str
        With ``""`` for missing values.

    Examples
    --------
    >>> as_texts(["Fine.", None, float("nan"), 12345])
    ['Fine.', '', '', '12345']
    """
    return list(iter_texts(texts))


def iter_texts(texts: Iterable[Any]) -> Iterator[str]:
    """Read texts as :func:`as_texts` does, one at a time."""
    return (_as_text(value, row) for row, value in enumerate(_column(texts), start=1))


def chunks(texts: Iterable[Any], characters: int) -> Iterator[list[str]]:
    """Read texts as :func:`as_texts` does, in lists of about ``characters``."""
    held: list[str] = []
    size = 0
    for text in iter_texts(texts):
        held.append(text)
        size += len(text) + 20  # empty texts take memory too
        if size >= characters:
            yield held
            held, size = [], 0
    if held:
        yield held


def _column(texts: Any) -> Iterable[Any]:
    if isinstance(texts, str | bytes):
        raise InputError("Expected a list of texts but got one string. Pass [text].")
    shape = getattr(texts, "shape", ())
    if len(shape) > 1:
        if shape[1:] != (1,):
            raise InputError(
                f"Expected one column of texts but got a table of shape {shape}. "
                'Pass the column itself, as in frame["text"].'
            )
        return np.asarray(texts, dtype=object)[:, 0]
    if isinstance(texts, Mapping) or not isinstance(texts, Iterable):
        raise InputError(f"Expected a list of texts but got {type(texts).__name__}.")
    return texts.to_pylist() if hasattr(texts, "to_pylist") else texts


def _as_text(value: Any, row: int) -> str:
    if isinstance(value, str):
        if len(value) > MAX_TEXT_LENGTH:
            raise InputError(
                f"Text {row} has {len(value):,} characters, and the limit is "
                f"{MAX_TEXT_LENGTH:,}. Split it into chapters or paragraphs."
            )
        return value
    if isinstance(value, Iterable):
        fix = "Decode it first" if isinstance(value, bytes) else "Pass one string a text"
        raise InputError(f"Text {row} is {type(value).__name__}, not a string. {fix}.")
    return "" if _is_missing(value) else str(value)


def _is_missing(value: Any) -> bool:
    # NaN and NaT differ from themselves, and pandas.NA answers neither True nor False.
    same = value == value
    return value is None or not (isinstance(same, bool | np.bool_) and same)
