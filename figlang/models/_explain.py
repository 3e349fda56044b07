"""What drove a prediction, found by taking away one thing at a time."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import is_regressor
from sklearn.pipeline import Pipeline

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.models._calibration import class_probabilities
from figlang.models._tables import text_column
from figlang.text import TokenBatch, as_texts

_LONGEST_TEXT = 100_000
_MOST_SPANS = 200  # a longer text is tested a passage at a time, which keeps time linear
_MOST_FEATURES = 2_000
_UNNAMED = re.compile(r"(\w+__)?(word|char|shape|encoder\w*):")  # words speak for these


class WordEffect(NamedTuple):
    """How much ``text[start:end]`` adds to the prediction."""

    start: int
    end: int
    text: str
    effect: float


class FeatureEffect(NamedTuple):
    """How much a named feature adds to the prediction."""

    name: str
    effect: float


@dataclass(frozen=True)
class Explanation:
    """A prediction, and what drove it. An effect is how far `score` falls without the thing.

    Attributes
    ----------
    text : str
    label : object
        The class explained; None for a regressor.
    score : float
        That class's probability, or a regressor's prediction.
    words : list of (start, end, text, effect)
    features : list of (name, effect)
        Both lists are strongest first, for or against.
    """

    text: str
    label: Any
    score: float
    words: list[WordEffect]
    features: list[FeatureEffect]

    def __repr__(self) -> str:
        lines = [f"{'prediction' if self.label is None else repr(self.label)}: {self.score:.2f}"]
        lines += [f"  {word.effect:+.3f}  {word.text[:60]!r}" for word in self.words[:8]]
        lines += [f"  {feature.effect:+.3f}  {feature.name}" for feature in self.features[:5]]
        return "\n".join(lines)


def explain(model: Any, text: Any, *, label: Any = None, top: int | None = 10) -> Explanation:
    """Return the words and named features that drove a model's prediction for a text.

    Each word is deleted in turn, and the model is asked again, so any model of texts will do. A
    text of over 200 tokens is tested in 200 passages. If the model is a pipeline whose steps name
    their columns, or a vote of such, each column is likewise set to 0: the training mean, for the
    presets' standardised features.

    Parameters
    ----------
    model : fitted classifier or regressor of texts
    text : str, or one row of a DataFrame
        At most 100,000 characters. In a row, the words are those of the longest text.
    label : optional
        The class to explain. By default, the likeliest.
    top : int or None, default=10
        How many words, and how many features, to return.

    Returns
    -------
    Explanation

    Examples
    --------
    >>> from figlang import make_model
    >>> texts = ["good tea", "good jam", "good pie", "bad tea", "bad jam", "bad pie"]
    >>> model = make_model("svm").fit(texts, ["praise"] * 3 + ["blame"] * 3)
    >>> why = explain(model, "the jam is bad")
    >>> why.label, why.words[0].text
    ('blame', 'bad')
    """
    row = _as_row(text)
    (text,) = as_texts([text]) if row is None else as_texts(row[name := text_column(row)])
    if len(text) > _LONGEST_TEXT:
        raise InputError(
            f"The text has {len(text):,} characters, and explain takes {_LONGEST_TEXT:,}. "
            "Explain a part of it."
        )
    spans = _spans(text)
    # A space keeps the neighbours of a deleted mark from joining into one word.
    shortened = [f"{text[:start].rstrip()} {text[end:].lstrip()}".strip() for start, end in spans]
    X: Any = [text, *shortened]
    if row is not None:
        X, texts = row.iloc[[0] * len(X)].copy(), X
        X[name] = texts
    scores, effects = _scores_and_effects(model, X)
    classes = [None] if is_regressor(model) else np.asarray(model.classes_).tolist()
    if label is not None and label not in classes:
        raise InputError(f"The model has no class {label!r}. Leave label out, or use {classes}.")
    column = int(scores[0].argmax()) if label is None else classes.index(label)
    score, *without = scores[:, column].tolist()
    words = [
        WordEffect(start, end, text[start:end], score - other)
        for (start, end), other in zip(spans, without, strict=True)
    ]
    features = [FeatureEffect(name, float(effect[column])) for name, effect in effects.items()]
    return Explanation(
        text, classes[column], score, _strongest(words, top), _strongest(features, top)
    )


def _as_row(text: Any) -> pd.DataFrame | None:
    if isinstance(text, pd.Series | dict):
        return pd.DataFrame([dict(text)])
    if not hasattr(text, "columns"):
        return None
    if len(text) != 1:
        raise InputError(f"The table has {len(text)} rows. Pass one, as in frame.iloc[[0]].")
    return pd.DataFrame({name: list(text[name]) for name in text.columns})


def _spans(text: str) -> list[tuple[int, int]]:
    batch = TokenBatch([text])
    edges = np.unique(np.linspace(0, len(batch.ids), _MOST_SPANS + 1).astype(int))
    starts, ends = batch.starts[edges[:-1]], batch.ends[edges[1:] - 1]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _scores(model: Any, X: Any) -> FloatArray:
    if is_regressor(model):
        return np.reshape(model.predict(X), (-1, 1))
    return class_probabilities(model, X)


def _scores_and_effects(model: Any, X: Any) -> tuple[FloatArray, dict[str, FloatArray]]:
    """Each row's scores, and what each named feature adds to those of the first row."""
    if isinstance(model, Pipeline) and len(model) > 1:
        return _through_columns(model[:-1], model[-1], X)
    wrapped = getattr(model, "best_estimator_", getattr(model, "estimator_", None))
    members = zip(getattr(model, "estimators_", []), getattr(model, "weights_", []), strict=False)
    effects: dict[str, FloatArray] = {}
    for member, weight in members if wrapped is None else [(wrapped, 1)]:
        for name, effect in _scores_and_effects(member, X[:1])[1].items():
            effects[name] = effects.get(name, 0) + weight * effect
    return _scores(model, X), effects


def _through_columns(steps: Any, last: Any, X: Any) -> tuple[FloatArray, dict[str, FloatArray]]:
    found = steps.transform(X)
    try:
        names = steps.get_feature_names_out()
    except AttributeError:  # a step does not name its columns
        return _scores(last, found), {}
    rows = sparse.csr_array(found if sparse.issparse(found) else np.asarray(found))
    first = rows[[0]]
    named = [i for i, column in enumerate(first.indices) if not _UNNAMED.match(names[column])]
    named = named[:_MOST_FEATURES]
    without = first[np.zeros(len(named), int)]
    without.data[without.indptr[:-1] + np.array(named, int)] = 0
    rows = sparse.vstack([rows, without], format="csr")
    rows = rows if sparse.issparse(found) else rows.toarray()
    if hasattr(found, "columns"):
        rows = type(found)(dict(zip(found.columns, rows.T, strict=True)))
    scores, changed = np.split(_scores(last, rows), [len(X)])
    return scores, dict(zip(names[first.indices[named]], scores[0] - changed, strict=True))


def _strongest(effects: list[Any], top: int | None) -> list[Any]:
    felt = (item for item in effects if abs(item.effect) > 1e-12)
    return sorted(felt, key=lambda item: -abs(item.effect))[:top]
