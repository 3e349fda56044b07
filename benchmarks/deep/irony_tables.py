"""The DESC paper's Table 1, rankings and ROC plot, beside what has been measured."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from benchmarks import harness
from benchmarks.deep.cells import Run, Scores, figures, mean, seeds
from benchmarks.deep.irony import CONTEXTUAL_DESC, DESC, FALSE_POSITIVE_RATES, MEMBERS

_TOPIC = "Irony and sarcasm"
_PLOT = "desc-roc.png"

# Table 1: SemEval-2018's F1 and AUC; Riloff's F1 and AUC; SemEval-2015's cosine and MSE.
_PAPER = {
    "DNN-2inp": ("0.63; 0.65", "0.79; 0.84", "0.602; 4.23"),
    "DNN-Tfidf": ("0.64; 0.70", "0.80; 0.72", "0.710; 3.17"),
    "DNN-uni": ("0.65; 0.72", "0.79; 0.74", "0.690; 8.43"),
    "DNN-All": ("0.67; 0.75", "0.81; 0.82", "0.789; 2.79"),
    "DNN-FeatVec": ("0.65; 0.71", "0.80; 0.72", "0.680; 3.23"),
    "SVM-Tfidf": ("0.66; 0.70", "0.80; 0.80", "0.720; 2.89"),
    "SVM-FeatVec": ("0.59; 0.60", "0.75; 0.76", "0.700; 3.39"),
    "SVM-All": ("0.67; 0.75", "0.81; 0.81", "0.723; 2.81"),
    "AttentionLSTM": ("0.70; 0.75", "0.83; 0.84", "0.749; 2.86"),
    "BiLSTM": ("0.70; 0.76", "0.85; 0.85", "0.704; 3.22"),
    "DESC": ("0.73; 0.78", "0.87; 0.86", "0.820; 2.48"),
}
# Table 2 (the ironic class's F1) and Table 4 (cosine, MSE).
_ENTRANTS_2018 = {
    **{"THU_NGN": 0.71, "NTUA-SLP": 0.67, "WLV": 0.65},
    **{"rangwani_harsh": 0.65, "NIHRIO, NCL": 0.65},
}
_ENTRANTS_2015 = {
    **{"CLaC": (0.76, 2.117), "UPF": (0.71, 2.458), "LLT_PolyU": (0.69, 2.6)},
    **{"LT3": (0.66, 2.913), "elirf": (0.66, 3.096), "ValenTo": (0.63, 2.999)},
    **{"PRHLT": (0.62, 3.023), "CPH": (0.62, 3.078), "DESC, as published": (0.82, 2.48)},
}
_CLASS_METRICS = {"Accuracy": "accuracy", "Precision": "precision", "Recall": "recall", "F1": "f1"}
_BINARY_METRICS = _CLASS_METRICS | {"AUC": "auc", "Figurative class's F1": "positive_f1"}
_SCALE_METRICS = {"Cosine": "cosine", "MSE": "mse"}
_SETUP = (
    "The LSTMs read GloVe 6B at 50 dimensions, and in the RoBERTa rows also layer 16 of frozen "
    "roberta-large; the features use the published lexicons. Each class weighs as the inverse "
    "square root of its share, and the vote's weights come from three inner folds. ± is the "
    "deviation over seeds. The networks have the library's defaults. Those, the encoder and its "
    "layer were chosen from some 50 settings and 12 layers, on held-out parts of the SemEval "
    "training splits. The RoBERTa rows and DNN-All are the second frozen candidate scored on this "
    "split, and the other rows the first."
)
_GAP_2018 = (
    "\n\nDESC on GloVe is short of the paper in its LSTMs, and in its vote, which there adds 0.03 "
    "to the best member and here nothing. Measured: the rows that read n-grams match or pass "
    "the paper's, and the same LSTMs pass it with RoBERTa. Our GloVe lacks 5% of the training "
    "tokens, in 46% of the tweets: emoji, and two hashtags in five. Inferred: the paper, which "
    "does not say which GloVe it used, had larger vectors or ones from Twitter; none was "
    "tried. Sampling alone moves F1 by about 0.03 either way on 784 tweets."
)
_GAP_2015 = (
    "\n\nDESC on GloVe is far short of the paper, and only part of that is explained. Measured in "
    "separate runs, with one seed: 7% of training tweets are positive and 91% have #sarcasm or "
    "the like, against 16% and 47% of test tweets. In three folds of the training split, "
    "AttentionLSTM calls only 18% of the positive tweets positive, and its cosine, 0.816, is "
    "no better than always answering -2. With RoBERTa, the same networks and tweets reach the "
    "paper's figure. The missing tweets matter little: in five folds, dropping another 14% "
    "costs an n-gram SVM 0.015 with the three signs counting equally, and otherwise nothing. "
    "Inferred: the LSTMs lack good word vectors, as on SemEval-2018, and may lose by our "
    "look-up, which reads `#not` as `not`. Unexplained: the paper's SVM-Tfidf reads no word "
    "vectors, yet is 0.13 above ours and above all but one of the task's entrants. The paper "
    "does not describe its preprocessing."
)


def record(run: Run) -> None:
    _table_1(
        run,
        "semeval2018",
        "SemEval-2018 task A",
        _BINARY_METRICS,
        ("Paper: F1; AUC", 0),
        "Official test split; precision, recall and F1 are macro averages. "
        f"{_SETUP}{_GAP_2018}{_plot(run)}",
    )
    _table_1(
        run,
        "riloff",
        "Riloff et al.",
        _BINARY_METRICS,
        ("Paper: F1; AUC", 1),
        "Ten folds of the 1,481 tweets that remain of the paper's 2,278, pooled; precision, recall "
        'and F1 are weighted by class, and always answering "not sarcastic" scores F1 0.69. '
        "Settings as for SemEval-2018, except that the RoBERTa rows train for four epochs with no "
        "tweets held out, which did best of three settings on like samples of SemEval-2018. They "
        "are the third candidate scored on these folds.",
    )
    _table_1(
        run,
        "semeval2015",
        "SemEval-2015 task 11",
        _SCALE_METRICS,
        ("Paper: cosine; MSE", 2),
        "Official test split and scorer, from 6,906 of the 8,000 training tweets. The networks "
        "classify into the scale's points and predict the expected point; the SVMs regress. "
        "Settings and candidates as for SemEval-2018. The test split is far less negative than the "
        "training split, so the class weights were chosen with negative, neutral and positive "
        f"held-out tweets counting equally.{_GAP_2015}",
    )
    _variants(run)
    _rankings(run)


def _table_1(
    run: Run, corpus: str, title: str, metrics: dict[str, str], paper: tuple[str, int], method: str
) -> None:
    def row(label: str, system: str, name: str, published: str | None) -> list[Any]:
        results = run.found(corpus, system)
        found = figures(results, *((name, metric) for metric in metrics.values()))
        return [label, seeds(results), *found, published]

    rows = [
        row(name, DESC if name in MEMBERS.values() else name, name, published[paper[1]])
        for name, published in _PAPER.items()
    ]
    for name in ("AttentionLSTM", "BiLSTM"):
        rows.append(row(f"{name}+RoBERTa", CONTEXTUAL_DESC, name, None))
    rows.append(row(CONTEXTUAL_DESC, CONTEXTUAL_DESC, CONTEXTUAL_DESC, None))
    run.record(
        f"desc-{paper[1] + 1}-{corpus}",
        topic=_TOPIC,
        title=f"DESC and its baselines on {title}",
        columns=["System", "Seeds", *metrics, paper[0]],
        rows=rows,
        method=method,
    )


def _variants(run: Run) -> None:
    rows = []
    for label, corpus, metric in (
        ("SemEval-2015 without #sarcasm and the like: cosine", "semeval2015-untagged", "cosine"),
        ("The same: MSE", "semeval2015-untagged", "mse"),
        ("SemEval-2018 task B, four classes: macro-F1", "semeval2018-b", "f1"),
    ):
        results = run.found(corpus, CONTEXTUAL_DESC)
        rows.append([label, seeds(results), *figures(results, (CONTEXTUAL_DESC, metric))])
    run.record(
        "desc-4-variants",
        topic=_TOPIC,
        title="DESC on the tasks' variants",
        columns=["Task", "Seeds", CONTEXTUAL_DESC],
        rows=rows,
        method="Official test splits. The hashtags are removed from training and test tweets.",
    )


def _rankings(run: Run) -> None:
    irony, scale = dict(_ENTRANTS_2018), dict(_ENTRANTS_2015)
    for system in (DESC, CONTEXTUAL_DESC):
        if results := run.found("semeval2018", system):
            irony[f"**{system}, here**"] = mean(results, system, "positive_f1")
        if results := run.found("semeval2015", system):
            cosine, mse = (mean(results, system, metric) for metric in ("cosine", "mse"))
            scale[f"**{system}, here**"] = cosine, mse
    run.record(
        "desc-5-ranking-2018",
        topic=_TOPIC,
        title="DESC among the best entrants of SemEval-2018 task A",
        columns=["System", "Ironic class's F1"],
        rows=sorted(irony.items(), key=lambda entry: -entry[1]),
        method="The task's own metric. The DESC paper sets its macro-F1 of 0.73 against these.",
    )
    run.record(
        "desc-6-ranking-2015",
        topic=_TOPIC,
        title="DESC among the best entrants of SemEval-2015 task 11",
        columns=["System", "Cosine", "MSE"],
        rows=sorted(([name, *pair] for name, pair in scale.items()), key=lambda row: -row[1]),
        method="Entrants' figures are from the DESC paper's Table 4.",
    )


def _plot(run: Run) -> str:
    """Draw the paper's figure 6, and return the Markdown that shows it."""
    found = {system: run.found("semeval2018", system) for system in (DESC, CONTEXTUAL_DESC)}
    if not (panels := {system: results for system, results in found.items() if results}):
        return ""
    figure = Figure(figsize=(4.5 * len(panels), 4.5), layout="constrained")
    grid = figure.subplots(1, len(panels), squeeze=False)
    for axes, (system, results) in zip(grid[0], panels.items(), strict=True):
        for name in (*MEMBERS.values(), system):
            _draw_roc(axes, name, results, width=2.5 if name == system else 1)
        axes.plot([0, 1], [0, 1], ":", color="grey")
        axes.set(title=system, xlabel="False positive rate", ylabel="True positive rate")
        axes.legend(loc="lower right")
    if run.complete:
        figure.savefig(harness.RESULTS / _PLOT, dpi=100)
    return f"\n\n![ROC curves of DESC and its members](../benchmarks/results/{_PLOT})"


def _draw_roc(axes: Any, name: str, results: list[Scores], width: float) -> None:
    curve = np.mean([scores[name]["roc"] for scores in results], axis=0)
    label = f"{name}, AUC {mean(results, name, 'auc'):.3f}"
    axes.plot(FALSE_POSITIVE_RATES, curve, label=label, linewidth=width)
