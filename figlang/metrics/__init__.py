"""The shared tasks' official scores, and bootstrap intervals for them.

Every score takes ``(y_true, y_pred)``, so `sklearn.metrics.make_scorer` accepts it. Papers say
"F1" for three different averages; here each has its own name.
"""

from figlang.metrics._bootstrap import Estimate, bootstrap
from figlang.metrics._classification import (
    macro_f1,
    macro_recall,
    positive_f1,
    token_f1,
    weighted_f1,
)
from figlang.metrics._polarity import polarity_cosine, polarity_mse

__all__ = [
    "Estimate",
    "bootstrap",
    "macro_f1",
    "macro_recall",
    "polarity_cosine",
    "polarity_mse",
    "positive_f1",
    "token_f1",
    "weighted_f1",
]
