"""Undo a treebank's tokenisation."""

import re
from collections.abc import Sequence

_JOINS_LEFT = re.compile(r"n['’]t|['’](?:s|m|re|ve|ll|d)|[.,;:!?%)’”]+", re.IGNORECASE)


def detokenize(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """Join tokens as they were written.

    Parameters
    ----------
    tokens : list of str

    Returns
    -------
    text : str
    starts : list of int
        Each token's offset in the text.

    Examples
    --------
    >>> detokenize(["It", "is", "n't", "far", "."])
    ("It isn't far.", [0, 3, 5, 9, 12])
    """
    text, starts = "", []
    for token in tokens:
        if text and text[-1] not in "(‘“$£" and not _JOINS_LEFT.fullmatch(token):
            text += " "
        starts.append(len(text))
        text += token
    return text, starts
