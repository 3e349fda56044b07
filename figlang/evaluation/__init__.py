"""Scores with intervals, comparisons of models, their worst mistakes, and plots."""

from figlang.evaluation._ablate import ablate
from figlang.evaluation._compare import Comparison, compare
from figlang.evaluation._diagnosis import Diagnosis, diagnose
from figlang.evaluation._evaluation import Evaluation
from figlang.evaluation._models import cross_evaluate, evaluate
from figlang.evaluation._plots import plot_confusion, plot_roc

__all__ = [
    "Comparison",
    "Diagnosis",
    "Evaluation",
    "ablate",
    "compare",
    "cross_evaluate",
    "diagnose",
    "evaluate",
    "plot_confusion",
    "plot_roc",
]
