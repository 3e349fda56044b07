"""Reading a column of class labels."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from figlang._messages import Notify, counted, ignore, quoted
from figlang.tables._batches import as_text
from figlang.tables._columns import fold


def read_labels(
    values: Iterable[Any], column: str, *, known: Iterable[Any] = (), notify: Notify = ignore
) -> list[Any]:
    """Give each class one spelling, its commonest, and None for a blank.

    Parameters
    ----------
    values : iterable
        The whole column. Numbers and booleans keep their type, unless they are mixed with text.
    column : str
        Its name, for messages.
    known : iterable
        Spellings that win, such as a trained model's ``classes_``.
    notify : callable
        Is told how many labels are blank.

    Returns
    -------
    list

    Examples
    --------
    >>> read_labels(["Yes", "yes ", "YES", "Yes", " ", "NA"], "ironic", notify=print)
    Left out 1 row with no label in "ironic".
    ['Yes', 'Yes', 'Yes', 'Yes', None, 'NA']
    """
    values = list(values)
    texts = [as_text(value).strip() for value in values]
    originals = {text: value for text, value in zip(texts, values, strict=True) if text}
    typed = any(set(map(type, originals.values())) <= kinds for kinds in ({bool}, {int, float}))
    preferred = {as_text(label): label for label in known}
    # A known label counts as commoner than any other.
    spellings = merge_spellings({**Counter(texts), **dict.fromkeys(preferred, len(texts) + 1)})
    labels = (originals if typed else {}) | preferred
    if blanks := texts.count(""):
        notify(f"Left out {counted(blanks, 'row')} with no label in {quoted(column)}.")
    return [labels.get(spelling, spelling) for spelling in map(spellings.__getitem__, texts)]


def merge_spellings(counts: Mapping[Any, int]) -> dict[Any, Any]:
    """Map each way of writing a label to the commonest of the same label, and a blank to None.

    Parameters
    ----------
    counts : mapping
        How often each text occurs.

    Returns
    -------
    dict

    Examples
    --------
    >>> merge_spellings({"north ": 1, "North": 2, "": 1})
    {'North': 'North', 'north ': 'North', '': None}
    """
    commonest: dict[str, str | None] = {"": None}
    texts = {written: as_text(written).strip() for written, _ in Counter(counts).most_common()}
    exact = 2 * sum(map(_is_identifier, texts.values())) > len(texts)
    return {
        written: commonest.setdefault(text if exact or _is_identifier(text) else _key(text), text)
        for written, text in texts.items()
    }


def _is_identifier(text: str) -> bool:
    """Tell "aB3xQ9zK", whose case matters, from "iPhone12", by how often its characters change."""
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", text)
    mixed = text not in (text.lower(), text.upper()) and re.fullmatch(r"[\w-]+", text, re.ASCII)
    return bool(mixed) and len(runs) >= 4 and len(text) <= 2.5 * len(runs)


def _key(label: str) -> str:
    """Make "1.0" meet "1", and "Yes." meet "yes"."""
    return re.sub(r"(?<=\d)\.0+$|(?<=\w)\.$", "", fold(label))
