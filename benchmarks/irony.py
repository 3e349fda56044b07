"""The presets, and the DESC paper's three SVMs, on irony, sarcasm and figurative polarity."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR

from benchmarks import harness
from figlang import datasets, make_model
from figlang.evaluation import Evaluation, cross_evaluate, evaluate
from figlang.features import FigurativeFeatures, TextFeatures
from figlang.metrics import Estimate, bootstrap, polarity_cosine, polarity_mse, positive_f1
from figlang.models import BalancedClassifier, ScoreRegressor

TOPIC = "Irony and sarcasm"
CLASSIFIERS = ("svm", "naive-bayes", "bayes-net", "xgboost", "ensemble")
BASELINE = "Class-weighted logistic regression"
RARE_SHARE, RARE_DRAWS = 0.05, 20

#: Table 1 of the paper: SemEval-2018 F1, Riloff F1, SemEval-2015 cosine and MSE.
PAPER = {
    "SVM-Tfidf": ("0.66", "0.80", "0.720", "2.890"),
    "SVM-FeatVec": ("0.59", "0.75", "0.700", "3.390"),
    "SVM-All": ("0.67", "0.81", "0.723", "2.810"),
}


def classifier(name: str) -> Any:
    if name != BASELINE:
        return make_model(name, encoder=None)
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
    return make_pipeline(make_union(words, letters), LogisticRegression(class_weight="balanced"))


def paper_svm(row: str, regression: bool) -> Any:
    """The paper gives no settings, so C is chosen by cross-validation on the training rows."""
    families = [FigurativeFeatures("published")]
    if row == "SVM-FeatVec":
        features = make_pipeline(*families, StandardScaler())
        svm = SVR() if regression else SVC(class_weight="balanced")
        costs = [0.3, 1, 3]
    else:
        features = TextFeatures(families if row == "SVM-All" else [], ngrams=["word"])
        svm = (
            LinearSVR(epsilon=0.2, tol=1e-2, max_iter=10_000, random_state=0)
            if regression
            else LinearSVC(class_weight="balanced", random_state=0)
        )
        costs = [0.03, 0.1, 0.3, 1]
    folds = KFold(3, shuffle=True, random_state=0)
    search = GridSearchCV(svm, {"C": costs}, cv=folds, scoring="r2" if regression else "roc_auc")
    return make_pipeline(features, (ScoreRegressor if regression else BalancedClassifier)(search))


def on_test(model: Any, corpus: str) -> Evaluation:
    return evaluate(model.fit(*datasets.load(corpus, "train")), *datasets.load(corpus, "test"))


def scored(metric: Any, result: Evaluation) -> Estimate:
    return bootstrap(metric, result.y_true, result.y_pred)


def presets() -> None:
    rows: list[list[Any]] = []
    for name in (BASELINE, *CLASSIFIERS):
        binary, types = (on_test(classifier(name), c) for c in ("semeval2018", "semeval2018-b"))
        scores = binary.scores["macro_f1"], scored(positive_f1, binary), binary.scores["auc"].value
        rows.append([_label(name), *scores, types.scores["macro_f1"]])
    rows += [
        ["Paper: best SVM", "0.67", None, "0.75", None],
        ["Paper: DESC", "0.73", None, "0.78", None],
    ]
    harness.record(
        "irony-1-presets",
        topic=TOPIC,
        title="Presets with no encoder, on SemEval-2018",
        columns=["Model", "Task A macro-F1", "Task A ironic F1", "Task A AUC", "Task B macro-F1"],
        rows=rows,
        method="Trained on the 3,834 training tweets and scored on the 784 test tweets, without "
        "their labelling hashtags; seed 0, built-in lexicons. Settings were chosen among 50 "
        "candidates by cross-validation on the training sets of task A, iSarcasmEval and Reddit. "
        "Two versions of the ensemble have been scored on the test set; the first, without NBSVM "
        "scaling, had task A macro-F1 0.687. The baseline is scikit-learn's, on word and "
        "character TF-IDF.",
    )


def with_rare_irony(split: str, seed: int) -> tuple[list[str], Any]:
    texts, labels = datasets.load("semeval2018", split)
    plain, ironic = np.flatnonzero(labels == 0), np.flatnonzero(labels == 1)
    size = round(len(plain) * RARE_SHARE / (1 - RARE_SHARE))
    rows = np.union1d(plain, np.random.default_rng(seed).choice(ironic, size, replace=False))
    return [texts[row] for row in rows], labels[rows]


def rare_irony() -> None:
    scores: dict[str, list[float]] = {name: [] for name in (BASELINE, *CLASSIFIERS)}
    for seed in range(1, RARE_DRAWS + 1):
        train, (texts, labels) = with_rare_irony("train", seed), with_rare_irony("test", seed)
        for name, found in scores.items():
            found.append(positive_f1(labels, classifier(name).fit(*train).predict(texts)))
    rows = []
    for name, found in scores.items():
        gain = bootstrap(lambda _, f1: f1.mean(), found, found, baseline=scores[BASELINE])
        rows.append(
            [_label(name), np.mean(found), np.std(found), None if name == BASELINE else gain]
        )
    harness.record(
        "irony-2-rare",
        topic=TOPIC,
        title="When only 5% of texts are ironic",
        columns=["Model", "Ironic F1", "Standard deviation", "Gain over the baseline"],
        rows=rows,
        method=f"SemEval-2018 task A with ironic tweets cut to 5% of both splits: 101 to train on "
        f"and 25 to find. Means over {RARE_DRAWS} draws (seeds 1 to {RARE_DRAWS}), with default "
        "settings and no encoder. Intervals resample the draws, which share their other tweets.",
    )


def paper_classifiers() -> None:
    rows = []
    for row, (irony, sarcasm, _, _) in PAPER.items():
        semeval = on_test(paper_svm(row, False), "semeval2018")
        riloff = cross_evaluate(paper_svm(row, False), *datasets.load("riloff"), cv=10)
        on_riloff = riloff.scores["weighted_f1"], sarcasm, scored(positive_f1, riloff)
        rows.append([row, semeval.scores["macro_f1"], irony, *on_riloff])
    harness.record(
        "irony-3-paper-svms",
        topic=TOPIC,
        title="The DESC paper's SVMs: irony and sarcasm",
        columns=[
            *("Model", "SemEval-2018 macro-F1", "Paper"),
            *("Riloff weighted F1", "Paper", "Riloff sarcastic F1"),
        ],
        rows=rows,
        method="Tfidf is words and word pairs, FeatVec the 44 features with published lexicons "
        "and an RBF kernel, and All both, linear. Cross-validation on the training rows picks C "
        "from three or four values; seed 0. SemEval-2018 is its test set. Riloff is 10-fold "
        "cross-validation on the 1,481 tweets that survive of the paper's 2,278; always answering "
        '"not sarcastic" scores 0.69 weighted F1.',
    )


def polarity() -> None:
    rows = []
    for name in (*PAPER, "polarity"):
        model = paper_svm(name, True) if name in PAPER else make_model(name, encoder=None)
        tagged, untagged = (on_test(model, c) for c in ("semeval2015", "semeval2015-untagged"))
        cosine, mse = PAPER[name][2:] if name in PAPER else (None, None)
        rows.append(
            [
                _label(name),
                *(scored(polarity_cosine, tagged), cosine, scored(polarity_mse, tagged), mse),
                *(scored(metric, untagged).value for metric in (polarity_cosine, polarity_mse)),
            ]
        )
    harness.record(
        "irony-4-polarity",
        topic=TOPIC,
        title="The DESC paper's SVMs and the `polarity` preset: SemEval-2015",
        columns=["Model", "Cosine", "Paper", "MSE", "Paper", "Cosine, untagged", "MSE, untagged"],
        rows=rows,
        method="The official scores on the 4,000 test tweets, trained on the 6,906 that survive of "
        "8,000; seed 0, no encoder. Untagged removes #sarcasm and its like from both splits. The "
        "SVMs are regressors, set up as above; the preset was chosen among 6 candidates by "
        "cross-validation on training sets. Always answering -2 scores 0.547 and 4.066.",
    )


def _label(name: str) -> str:
    return f"`{name}`" if name.islower() else name


if __name__ == "__main__":
    for table in (presets, rare_irony, paper_classifiers, polarity):
        table()
