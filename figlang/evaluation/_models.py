"""Evaluate one model, on new texts or by cross-validation."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.model_selection import GroupKFold, KFold, check_cv
from sklearn.utils.parallel import Parallel, delayed

from figlang._arrays import IntArray
from figlang.errors import InputError
from figlang.evaluation._evaluation import Evaluation
from figlang.evaluation._multilabel import MultilabelEvaluation, as_indicators, is_multilabel
from figlang.models import as_labels, encode_labels, stratified_folds
from figlang.models._calibration import classify
from figlang.models._fitting import Folds, Samples, as_weights, encode_groups
from figlang.models._tables import reads_table, text_column
from figlang.text import as_texts


def evaluate(
    model: Any, texts: Iterable[Any], labels: Any, *, groups: Iterable[Any] | None = None
) -> Evaluation:
    """Score a fitted classifier or regressor on texts that it has not seen.

    Parameters
    ----------
    model : fitted classifier or regressor
    texts : iterable of str, or DataFrame
        A table is for a model that starts with a ``ColumnTransformer``.
    labels : array-like of shape (n_texts,) or (n_texts, n_labels)
        With several labels a text, a column of 0 and 1 for each.
    groups : array-like of shape (n_texts,), optional
        Such as authors. Intervals then resample whole groups.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> from figlang import make_model
    >>> texts = ["love it", "love this", "love that", "hate it", "hate this", "hate that"]
    >>> model = make_model("svm").fit(texts, ["yes"] * 3 + ["no"] * 3)
    >>> evaluate(model, ["love tea", "hate tea"], ["yes", "yes"]).mistakes()["text"].tolist()
    ['hate tea']
    """
    X, shown = _inputs(model, texts)
    known: dict[str, Any] = {"texts": shown, "groups": groups}
    if is_regressor(model):
        return Evaluation(labels, model.predict(X), regression=True, **known)
    if is_multilabel(labels):
        scores = model.predict_proba(X) if hasattr(model, "predict_proba") else None
        if isinstance(scores, list):  # MultiOutputClassifier gives a table a label
            scores = np.column_stack([table[:, -1] for table in scores])
        names = getattr(labels, "columns", None)
        return MultilabelEvaluation(labels, model.predict(X), scores, classes=names, **known)
    ranks = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    predictions, probabilities = classify(model, X) if ranks else (model.predict(X), None)
    return Evaluation(labels, predictions, probabilities, classes=model.classes_, **known)


def cross_evaluate(
    model: Any,
    texts: Iterable[Any],
    labels: Any,
    *,
    groups: Iterable[Any] | None = None,
    sample_weight: Any = None,
    cv: Any = 5,
    n_jobs: int | None = None,
) -> Evaluation:
    """Score a model by cross-validation: each text is predicted by a copy fitted on the others.

    Parameters
    ----------
    model, texts, labels
        As for `evaluate`. The model need not be fitted.
    groups : array-like of shape (n_texts,), optional
        Such as authors. Each stays in one fold, here and in the model's own folds, and intervals
        resample whole groups.
    sample_weight : array-like of shape (n_texts,), optional
        For fitting. In the scores every text counts the same.
    cv : int or splitter, default=5
        A number gives shuffled folds; for a classifier, stratified, and fewer if a class is small.
        With a splitter that repeats, a text's predictions are resampled together.
    n_jobs : int, optional
        How many folds are fitted at once.

    Returns
    -------
    Evaluation
        Of all the folds' predictions, pooled.

    Examples
    --------
    >>> from figlang import make_model
    >>> texts = [f"{verb} the {thing}" for thing in "abcdefgh" for verb in ("love", "hate")]
    >>> labels, authors = ["yes", "no"] * 8, np.repeat(["ana", "bo", "cy", "di"], 4)
    >>> print(cross_evaluate(make_model("svm"), texts, labels, groups=authors).scores["accuracy"])
    1.000 (1.000–1.000)
    """
    X, shown = _inputs(model, texts)
    y = as_indicators(labels).astype(int) if is_multilabel(labels) else as_labels(labels)
    if len(y) != len(shown):
        raise InputError(f"There are {len(shown)} rows and {len(y)} labels. Pass one for each row.")
    samples = Samples(X, y, as_weights(sample_weight, len(y)), encode_groups(groups, len(y)))
    folds = _folds(model, samples, cv)
    parts = Parallel(n_jobs)(delayed(_evaluate_fold)(model, samples, *fold) for fold in folds)
    rows = np.concatenate([test for _, test in folds])
    rows = rows[order := np.argsort(rows, kind="stable")]
    classes = parts[0].classes if y.ndim > 1 else np.unique(y).tolist()
    probabilities = None
    if parts[0].probabilities is not None:
        tables = [pd.DataFrame(part.probabilities, columns=part.classes) for part in parts]
        probabilities = pd.concat(tables).reindex(columns=classes).fillna(0).to_numpy()[order]
    return type(parts[0])(
        y[rows],
        np.concatenate([part.y_pred for part in parts])[order],
        probabilities,
        classes=getattr(labels, "columns", classes) if y.ndim > 1 else classes,
        texts=[shown[row] for row in rows],
        groups=None if samples.groups is None else samples.groups[rows],
        rows=rows,
        regression=is_regressor(model),
    )


def _inputs(model: Any, texts: Any) -> tuple[Any, list[str]]:
    """What the model reads, and the text to show for each row."""
    if reads_table(model, texts):
        return texts, as_texts(texts[text_column(texts)])
    return (listed := as_texts(texts)), listed


def _folds(model: Any, samples: Samples, cv: Any) -> Folds:
    _, y, _, groups = samples
    if y.ndim == 1 and not is_regressor(model):
        return stratified_folds(cv, *encode_labels(y, len(y)), groups)
    if isinstance(cv, int | np.integer):
        splitter, units = (KFold, y) if groups is None else (GroupKFold, np.unique(groups))
        cv = splitter(min(cv, max(len(units), 2)), shuffle=True, random_state=0)
    return list(check_cv(cv).split(y, y, groups))


def _evaluate_fold(model: Any, samples: Samples, train: IntArray, test: IntArray) -> Evaluation:
    return evaluate(samples.take(train).fit(model), *samples.take(test)[:2])
