"""What the page about a model's scores shows."""

from collections.abc import Mapping
from typing import Any

from figlang.errors import InputError
from figlang.evaluation import Evaluation, compare, diagnose
from figlang.findings import Share

_BUDGET = 20_000_000  # characters of mistakes, with their markup
_MARKUP = 250  # characters around each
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
    best, diagnosis = named[name], diagnose(named[name])
    wrong = diagnosis.mistakes.rename_axis("row").reset_index()
    sizes = wrong["text"].map(len) if "text" in wrong else wrong["row"] * 0
    mistakes = wrong[(sizes + _MARKUP).cumsum() <= _BUDGET].to_dict("records")
    numbers = {label: number for number, label in enumerate(best.classes)}
    cells: dict[tuple[int, int], list[dict[str, Any]]] = {}
    for mistake in [] if best.regression else mistakes:
        cell = numbers[mistake["label"]], numbers[mistake["prediction"]]
        cells.setdefault(cell, []).append(mistake)
    return {
        "evaluations": named,
        "ranking": ranking,
        "name": name,
        "best": best,
        "diagnosis": diagnosis,
        "score_names": _SCORES,
        "wrong": Share(len(wrong), len(best.y_true)),
        "mistakes": mistakes,
        "cells": cells,
        "classes": [] if best.regression else list(best.by_class().itertuples()),
        "confusion": [] if best.regression else best.confusion().to_numpy().tolist(),
    }
