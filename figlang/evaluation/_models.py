"""Evaluate one model, or compare several."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_regressor
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.utils.parallel import Parallel, delayed

from figlang._arrays import IntArray
from figlang.errors import InputError
from figlang.evaluation._evaluation import Evaluation
from figlang.models import (
    as_labels,
    class_probabilities,
    encode_labels,
    stratified_folds,
)
from figlang.text import as_texts


def evaluate(model: Any, texts: Iterable[Any], labels: Iterable[Any]) -> Evaluation:
    """Score a fitted classifier or regressor of texts on texts that it has not seen.

    Examples
    --------
    >>> from figlang import make_model
    >>> texts = ["love it", "love this", "love that", "hate it", "hate this", "hate that"]
    >>> model = make_model("svm").fit(texts, ["yes"] * 3 + ["no"] * 3)
    >>> evaluate(model, ["love tea", "hate tea"], ["yes", "yes"]).mistakes()["text"].tolist()
    ['hate tea']
    """
    texts = as_texts(texts)
    if is_regressor(model):
        return Evaluation(labels, model.predict(texts), texts=texts, regression=True)
    ranks = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    probabilities = class_probabilities(model, texts) if ranks else None
    predictions = model.predict(texts)
    return Evaluation(labels, predictions, probabilities, classes=model.classes_, texts=texts)


def cross_evaluate(
    model: Any,
    texts: Iterable[Any],
    labels: Iterable[Any],
    *,
    cv: Any = 5,
    n_jobs: int | None = None,
) -> Evaluation:
    """Score a model by cross-validation: each text is predicted by a copy fitted on the others.

    Parameters
    ----------
    model : classifier or regressor of texts
    texts, labels : iterable
    cv : int or splitter, default=5
        A number gives shuffled folds; for a classifier, stratified, and fewer if a class is small.
    n_jobs : int, optional
        How many folds are fitted at once.
    """
    texts, y = as_texts(texts), as_labels(labels)
    if is_regressor(model):
        folds = KFold(cv, shuffle=True, random_state=0) if isinstance(cv, int) else cv
        predictions = cross_val_predict(model, texts, y, cv=folds, n_jobs=n_jobs)
        return Evaluation(y, predictions, texts=texts, regression=True)
    folds = stratified_folds(cv, *encode_labels(y, len(texts)))
    parts = Parallel(n_jobs)(delayed(_evaluate_fold)(model, texts, y, *fold) for fold in folds)
    order = np.argsort(rows := np.concatenate([test for _, test in folds]))
    classes = np.unique(y).tolist()
    probabilities = None
    if parts[0].probabilities is not None:
        tables = [pd.DataFrame(part.probabilities, columns=part.classes) for part in parts]
        probabilities = pd.concat(tables).reindex(columns=classes).fillna(0).to_numpy()[order]
    predictions = np.concatenate([part.y_pred for part in parts])[order]
    shown = [texts[row] for row in rows[order]]
    return Evaluation(y[rows[order]], predictions, probabilities, classes=classes, texts=shown)


def _evaluate_fold(
    model: Any, texts: list[str], y: Any, train: IntArray, test: IntArray
) -> Evaluation:
    fitted = clone(model).fit([texts[row] for row in train], y[train])
    return evaluate(fitted, [texts[row] for row in test], y[test])


def compare(evaluations: Mapping[str, Evaluation]) -> pd.DataFrame:
    """Rank several models' evaluations on the same texts, best first.

    Returns
    -------
    DataFrame
        A row a model, with its scores. ``behind_best`` is the gap in the first score, and
        ``behind_low`` and ``behind_high`` are its paired 95% interval. If ``behind_low`` is not
        above 0, these texts do not show that the best model is better.

    Examples
    --------
    >>> truth = [0, 1] * 20
    >>> table = compare({"ones": Evaluation(truth, [1] * 40), "right": Evaluation(truth, truth)})
    >>> table["behind_best"].round(2).to_dict()
    {'right': 0.0, 'ones': 0.67}
    """
    if len({result.regression for result in evaluations.values()}) != 1:
        raise InputError("compare needs evaluations, all of classifiers or all of regressors.")
    table = pd.DataFrame(
        [{name: s.value for name, s in result.scores.items()} for result in evaluations.values()],
        pd.Index(evaluations, name="model"),
    )
    lower_is_better = "mse" in table
    table = table.sort_values(table.columns[0], ascending=lower_is_better, kind="stable")
    best, *_ = ranked = [evaluations[name] for name in table.index]
    gaps = [r.gain_over(best) if lower_is_better else best.gain_over(r) for r in ranked]
    table[["behind_best", "behind_low", "behind_high"]] = gaps
    return table
