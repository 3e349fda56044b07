"""What the page about a model's scores says."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from figlang.errors import InputError
from figlang.evaluation import Evaluation, compare
from figlang.findings._quotes import excerpt
from figlang.findings._shares import Share

_MISTAKES = 20
_SCORES = {
    "macro_f1": ("Macro F1", "The mean of the classes’ F1, so a rare class counts in full."),
    "weighted_f1": ("Weighted F1", "The classes’ F1, weighted by their sizes."),
    "accuracy": ("Accuracy", "The share of texts with the right class."),
    "auc": ("AUC", "How well the probabilities rank texts: 0.5 is chance."),
    "mse": ("Mean squared error", "Lower is better."),
    "mae": ("Mean absolute error", "In the labels’ own units."),
    "correlation": ("Correlation", "Pearson’s r between labels and predictions."),
}


def describe(evaluations: Evaluation | Mapping[str, Evaluation]) -> dict[str, Any]:
    """The values of evaluation.html."""
    named = evaluations if isinstance(evaluations, Mapping) else {"": evaluations}
    if not named or not all(isinstance(result, Evaluation) for result in named.values()):
        raise InputError("Expected evaluations. Pass what figlang.evaluation.evaluate returns.")
    ranking = list(compare(named).itertuples()) if len(named) > 1 else []
    name = ranking[0].Index if ranking else next(iter(named))
    best = named[name]
    mistakes = best.mistakes(_MISTAKES)
    if best.texts is not None:
        mistakes["text"] = [excerpt(text, [])[0] for text in mistakes["text"]]
    guess = _constant_guess(best)
    return {
        "evaluations": named,
        "ranking": ranking,
        "name": name,
        "best": best,
        "score_names": _SCORES,
        "guess": guess.y_pred[0],
        "gain": best.gain_over(guess),
        "wrong": Share(int((best.y_true != best.y_pred).sum()), len(best.y_true)),
        "mistakes": mistakes.to_dict("index"),
        "confused": None if best.regression else _commonest_mistake(best),
    }


def _constant_guess(result: Evaluation) -> Evaluation:
    """The best that can be done without reading the texts: the mean, or the commonest class."""
    labels, counts = np.unique(result.y_true, return_counts=True)
    guess = result.y_true.astype(float).mean() if result.regression else labels[counts.argmax()]
    return Evaluation(result.y_true, [guess] * len(result.y_true), regression=result.regression)


def _commonest_mistake(result: Evaluation) -> tuple[Any, Any, Share]:
    """A true class, the class it is most often taken for, and the share of it that is."""
    counts = result.confusion().to_numpy()
    row, column = divmod(int((counts - np.diag(counts.diagonal())).argmax()), len(counts))
    share = Share(int(counts[row, column]), int(counts[row].sum()))
    return result.classes[row], result.classes[column], share
