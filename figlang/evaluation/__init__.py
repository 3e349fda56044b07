"""Scores with intervals, comparisons of models, their worst mistakes, and plots."""

from figlang.evaluation._ablate import ablate
from figlang.evaluation._compare import Comparison, compare
from figlang.evaluation._evaluation import Evaluation
from figlang.evaluation._models import cross_evaluate, evaluate
from figlang.evaluation._plots import plot_confusion, plot_roc

__all__ = [
    "Comparison",
    "Evaluation",
    "ablate",
    "compare",
    "cross_evaluate",
    "evaluate",
    "plot_confusion",
    "plot_roc",
]
