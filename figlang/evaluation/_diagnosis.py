"""Whether a model is of any use, and where it is weakest."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, roc_curve

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.evaluation._evaluation import Evaluation
from figlang.metrics import Estimate, bootstrap

_CURVE_POINTS = 200


class Diagnosis(NamedTuple):
    """An evaluation, read for its weak points.

    Attributes
    ----------
    guess : label or float
        The best constant answer: the commonest class, or the mean.
    score : {"accuracy", "mse"}
        The score at which that guess is the best constant. By macro F1 any model would beat it.
    guess_score : float
    gain : Estimate
        How much better the model's score is, from paired resamples. Above 0 is better.
    weakest : label or None
        The class of lowest F1, among those that some text has.
    mistakes : DataFrame
        As `Evaluation.mistakes`, but with every wrong prediction, as the confusion matrix has.
    curves : dict
        For each class of `Evaluation.one_against_rest`, its AUC and points of its ROC curve.
    """

    guess: Any
    score: str
    guess_score: float
    gain: Estimate
    weakest: Any
    mistakes: pd.DataFrame
    curves: dict[Any, tuple[float, FloatArray]]


def diagnose(evaluation: Evaluation) -> Diagnosis:
    """Compare a model fairly with a constant guess, and find its weakest class.

    Parameters
    ----------
    evaluation : Evaluation
        With one label a text.

    Returns
    -------
    Diagnosis

    Examples
    --------
    >>> found = diagnose(Evaluation(list("aaaaaaaabb"), list("aaaaaabbba")))
    >>> found.guess, found.guess_score, round(found.gain.value, 2), found.weakest
    ('a', 0.8, -0.1, 'b')
    """
    truth, regression = evaluation.y_true, evaluation.regression
    if truth.ndim > 1:
        raise InputError("The texts have several labels each. Evaluate one label at a time.")
    if regression:
        guess, weakest = float(truth.astype(float).mean()), None
    else:
        classes = evaluation.by_class().query("texts > 0")
        names = classes.index.tolist()
        guess, weakest = names[classes["texts"].argmax()], names[classes["f1"].argmin()]
    name = "mse" if regression else "accuracy"
    metric, true, predicted = evaluation._measures()[name]
    constant = np.full(len(truth), guess if regression else evaluation.classes.index(guess))
    better, worse = (constant, predicted) if regression else (predicted, constant)
    return Diagnosis(
        guess,
        name,
        metric(true, constant),
        bootstrap(metric, true, better, baseline=worse, groups=evaluation._units),
        weakest,
        _every_mistake(evaluation),
        {label: _curve(*pair) for label, pair in evaluation.one_against_rest().items()},
    )


def _every_mistake(evaluation: Evaluation) -> pd.DataFrame:
    """Repeated folds predict a text several times, and `mistakes` would list it once."""
    separate = Evaluation(
        evaluation.y_true,
        evaluation.y_pred,
        evaluation.probabilities,
        classes=evaluation.classes,
        texts=evaluation.texts,
        regression=evaluation.regression,
    )
    mistakes = separate.mistakes(None)
    return mistakes.set_axis(evaluation.rows[mistakes.index])


def _curve(members: Any, probabilities: FloatArray) -> tuple[float, FloatArray]:
    points = np.column_stack(roc_curve(members, probabilities)[:2])
    chosen = np.unique(np.linspace(0, len(points) - 1, _CURVE_POINTS).round().astype(int))
    return float(roc_auc_score(members, probabilities)), points[chosen]
