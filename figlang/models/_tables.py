"""Models that read a table of a text and other columns."""

from typing import Any

import numpy as np

from figlang.errors import InputError


def reads_table(model: Any, X: Any) -> bool:
    """Whether X goes to a model as a table. A lone column is texts, unless the model picks it."""
    if not hasattr(X, "columns"):
        return False
    parts = (model, *model.get_params().values())
    return len(X.columns) > 1 or any(hasattr(part, "transformers") for part in parts)


def text_column(table: Any) -> Any:
    """Return the name of the column with the most text."""
    sizes = [sum(len(x) for x in table[name] if isinstance(x, str)) for name in table.columns]
    if not any(sizes):
        raise InputError("The table has no text in any column. Check its columns.")
    return table.columns[int(np.argmax(sizes))]
