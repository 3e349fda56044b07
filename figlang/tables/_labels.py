"""Reading a column of class labels."""

import re
from collections import Counter
from collections.abc import Iterable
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

    Examples
    --------
    >>> read_labels(["Yes", "yes ", "YES", "Yes", " ", "NA"], "ironic", notify=print)
    Left out 1 row with no label in "ironic".
    ['Yes', 'Yes', 'Yes', 'Yes', None, 'NA']
    """
    values = list(values)
    texts = [as_text(value).strip() for value in values]
    keys = {text: _key(text) for text in set(texts) if text}
    originals = {text: value for text, value in zip(texts, values, strict=True) if text}
    typed = any(set(map(type, originals.values())) <= kinds for kinds in ({bool}, {int, float}))
    spellings = {_key(as_text(label)): label for label in known}
    for text, _ in Counter(filter(None, texts)).most_common():
        spellings.setdefault(keys[text], originals[text] if typed else text)
    if blanks := texts.count(""):
        notify(f"Left out {counted(blanks, 'row')} with no label in {quoted(column)}.")
    return [spellings[keys[text]] if text else None for text in texts]


def _key(label: str) -> str:
    """Make "1.0" meet "1", and "Yes." meet "yes"."""
    return re.sub(r"(?<=\d)\.0+$|(?<=\w)\.$", "", fold(label))
