"""The short codes in which model-labelled and model-written texts carry their labels.

A code is a sentiment from ``1`` (strongly negative) to ``5``, or ``m`` for mixed, and then any of
``s`` (sarcastic), ``q`` (perhaps sarcastic) and ``h`` (hyperbole), as in ``2sh``.
"""

import pandas as pd

MIXED = 3
"""The value of ``sentiment`` for praise and complaint in equal parts; 0 to 2 are the classes."""

_SENTIMENTS = {"1": 0, "2": 0, "3": 1, "4": 2, "5": 2, "m": MIXED}
_POLARITIES = {"1": -3.2, "2": -1.8, "3": 0, "4": 2, "5": 3.5, "m": 0}
_PERHAPS = 0.4


def decode(codes: pd.Series) -> pd.DataFrame:
    """The pool's label columns for some codes."""
    sarcasm = codes.str.contains("s") + _PERHAPS * codes.str.contains("q")
    return pd.DataFrame(
        {
            "sentiment": codes.str[0].map(_SENTIMENTS),
            "polarity": codes.str[0].map(_POLARITIES),
            "sarcasm": sarcasm.clip(upper=1),
            "irony": sarcasm.clip(upper=1),
            "hyperbole": codes.str.contains("h"),
        },
        dtype=float,
    )
