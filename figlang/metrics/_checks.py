"""The check that every score makes of its arguments."""

from collections.abc import Collection
from typing import Any

from figlang.errors import InputError

#: A list, array or Series with an item a text.
Column = Collection[Any]


def check_paired(y_true: Column, y_pred: Column) -> None:
    if len(y_true) != len(y_pred):
        raise InputError(
            f"y_true has {len(y_true)} items and y_pred has {len(y_pred)}. "
            "Pass one prediction for each label."
        )
    if len(y_true) == 0:
        raise InputError("y_true is empty, so there is nothing to score. Pass some labels.")
