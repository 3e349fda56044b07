"""Scores with intervals, comparisons of models, their worst mistakes, and plots."""

from figlang.evaluation._evaluation import Evaluation
from figlang.evaluation._models import compare, cross_evaluate, evaluate
from figlang.evaluation._plots import plot_confusion, plot_roc

__all__ = ["Evaluation", "compare", "cross_evaluate", "evaluate", "plot_confusion", "plot_roc"]
