"""Classifiers over any features, the ensemble, and explanations of predictions."""

from figlang.models._bayes_net import BayesNetClassifier
from figlang.models._calibration import BalancedClassifier, class_probabilities
from figlang.models._columns import Columns
from figlang.models._explain import Explanation, explain
from figlang.models._fitting import stratified_folds
from figlang.models._labels import (
    ProbabilisticClassifier,
    as_labels,
    balanced_weights,
    encode_labels,
)
from figlang.models._parts import BalancedNB, LogRatioScaler, MeanRegressor, ScoreRegressor
from figlang.models._pipeline import TextPipeline
from figlang.models._trees import BoostedTreesClassifier
from figlang.models._voting import F1SoftmaxVotingClassifier

__all__ = [
    "BalancedClassifier",
    "BalancedNB",
    "BayesNetClassifier",
    "BoostedTreesClassifier",
    "Columns",
    "Explanation",
    "F1SoftmaxVotingClassifier",
    "LogRatioScaler",
    "MeanRegressor",
    "ProbabilisticClassifier",
    "ScoreRegressor",
    "TextPipeline",
    "as_labels",
    "balanced_weights",
    "class_probabilities",
    "encode_labels",
    "explain",
    "stratified_folds",
]
