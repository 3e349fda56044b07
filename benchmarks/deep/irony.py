"""Train and score the systems of the DESC paper's Table 1."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import (
    accuracy_score,
    precision_recall_fscore_support,
    roc_auc_score,
    roc_curve,
)
from sklearn.model_selection import KFold
from sklearn.pipeline import Pipeline, make_union
from sklearn.svm import LinearSVC, LinearSVR

from benchmarks.deep.cells import Cell, Run, Scores
from benchmarks.deep.vectors import ROBERTA_FOR_IRONY
from figlang._arrays import FloatArray
from figlang.deep import DenseClassifier, DESCClassifier
from figlang.features import FigurativeFeatures, TextFeatures
from figlang.metrics import polarity_cosine, polarity_mse, positive_f1
from figlang.models import class_probabilities

CORPORA = ("semeval2018", "riloff", "semeval2015")
BASELINES = (
    *("DNN-2inp", "DNN-Tfidf", "DNN-uni", "DNN-FeatVec"),
    *("SVM-Tfidf", "SVM-FeatVec", "SVM-All"),
)
DESC, CONTEXTUAL_DESC = "DESC", "DESC+RoBERTa"
MEMBERS = {"dense": "DNN-All", "attention": "AttentionLSTM", "bilstm": "BiLSTM"}
FALSE_POSITIVE_RATES = np.linspace(0, 1, 201)
# On samples of SemEval-2018 with Riloff's size and balance, this beat holding out a tenth.
_FEW_TWEETS = {"validation_fraction": 0, "epochs": 4}


def measure(run: Run, cell: Cell) -> Scores:
    """Score a system, and DESC's members with it, on the test split or over ten folds."""
    if cell.corpus == "riloff":
        table = run.frame("riloff", "all")
        splits = [(table.iloc[a], table.iloc[b]) for a, b in run.folds(table["label"].tolist())]
    else:
        splits = [(run.frame(cell.corpus, "train"), run.frame(cell.corpus, "test"))]
    is_scale = cell.corpus.startswith("semeval2015")
    predicted: dict[str, list[FloatArray]] = {}
    for train, test in splits:
        labels = np.floor(train["label"] + 0.5).astype(int)
        model = _fit(run, cell, is_scale, train["text"], labels)
        systems = {cell.system: model}
        if isinstance(model, DESCClassifier):
            systems |= {MEMBERS[name]: member for name, member in model.named_estimators_.items()}
        for name, system in systems.items():
            if is_scale and name.startswith("SVM"):
                found = system.predict(test["text"])
            else:
                found = class_probabilities(system, test["text"].tolist())
                found = found @ model.classes_ if is_scale else found
            predicted.setdefault(name, []).append(found)
    gold = np.concatenate([test["label"] for _, test in splits])
    return {name: _scores(cell.corpus, gold, np.concatenate(p)) for name, p in predicted.items()}


def _fit(run: Run, cell: Cell, is_scale: bool, texts: pd.Series, labels: pd.Series) -> Any:
    # Halfway to balanced. Unweighted, the dense network never names a rare class.
    weights = labels.value_counts(normalize=True) ** -0.5
    training = run.training(cell.seed) | {"class_weight": weights.to_dict()}
    if (cell.corpus, cell.system) == ("riloff", CONTEXTUAL_DESC):
        training = _FEW_TWEETS | training
    if cell.system in (DESC, CONTEXTUAL_DESC):
        return DESCClassifier(
            embeddings=run.static(),
            encoder=run.contextual(ROBERTA_FOR_IRONY) if cell.system == CONTEXTUAL_DESC else None,
            lexicons="published",
            # The scale's top class has two tweets, too few for three stratified folds.
            cv=KFold(3, shuffle=True, random_state=0) if is_scale else 3,
            **training,
        ).fit(texts, labels)
    learner, inputs = cell.system.split("-")
    features = _features(inputs)
    if learner == "DNN":
        return DenseClassifier(features=features, **training).fit(texts, labels)
    svm = (LinearSVR if is_scale else LinearSVC)(C=0.3, max_iter=20_000, random_state=cell.seed)
    costs = labels.map(weights)
    pipeline = Pipeline([("features", features), ("svm", svm)])
    return pipeline.fit(texts, labels, svm__sample_weight=costs / costs.mean())


def _features(name: str) -> Any:
    families = [FigurativeFeatures("published")]
    counts = CountVectorizer(ngram_range=(1, 2), min_df=2, max_features=20_000)
    return {
        "uni": CountVectorizer(min_df=2),
        "Tfidf": TextFeatures(ngrams=["word"], max_features=20_000),
        "FeatVec": TextFeatures(families, weight=1.0, ngrams=[]),
        "2inp": make_union(counts, TextFeatures(families, ngrams=[])),
        "All": TextFeatures(families, ngrams=["word"], max_features=20_000),
    }[name]


def _scores(corpus: str, gold: Any, predicted: FloatArray) -> Scores:
    if predicted.ndim == 1:
        return {"cosine": polarity_cosine(gold, predicted), "mse": polarity_mse(gold, predicted)}
    verdicts = predicted.argmax(axis=1)
    average = "weighted" if corpus == "riloff" else "macro"
    precision, recall, f1, _ = precision_recall_fscore_support(
        gold, verdicts, average=average, zero_division=0
    )
    scores = {"precision": precision, "recall": recall, "f1": f1}
    scores["accuracy"] = accuracy_score(gold, verdicts)
    if predicted.shape[1] == 2:
        scores["positive_f1"] = positive_f1(gold, verdicts)
        scores["auc"] = roc_auc_score(gold, predicted[:, 1])
        scores["roc"] = np.interp(FALSE_POSITIVE_RATES, *roc_curve(gold, predicted[:, 1])[:2])
    return scores
