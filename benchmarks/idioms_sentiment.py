"""Both experiments of Williams et al. (2015): what idioms add to two sentiment baselines."""

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import StratifiedShuffleSplit

from benchmarks.harness import record
from figlang import datasets
from figlang.features import FiveClassFeatures, IdiomFeatures, VaderFeatures
from figlang.metrics import weighted_f1
from figlang.models import BayesNetClassifier
from figlang.presets import make_model

SEEDS = range(5)
BASELINES = {
    "Lexicon baseline: `VaderFeatures`": (VaderFeatures(), "0.45 to 0.64"),
    "Five-class baseline: `FiveClassFeatures`": (FiveClassFeatures(), "0.46 to 0.61"),
}
LEXICONS = {"Williams's triples": "williams", "Built-in triples": "builtin", "SLIDE's": "slide"}


def score(model: object, X: np.ndarray, y: np.ndarray) -> str:
    scores = []
    for seed in SEEDS:
        train, test = next(StratifiedShuffleSplit(1, test_size=0.4, random_state=seed).split(X, y))
        scores.append(weighted_f1(y[test], clone(model).fit(X[train], y[train]).predict(X[test])))
    return f"{np.mean(scores):.3f} ± {np.std(scores, ddof=1):.3f}"


def main() -> None:
    texts, y = datasets.load("williams", "all")
    idioms = [IdiomFeatures(name, encoder=None).fit_transform(texts) for name in LEXICONS.values()]
    rows: list[list[str | None]] = []
    for name, (transformer, paper) in BASELINES.items():
        baseline = transformer.transform(texts)
        inputs = [baseline, *(np.hstack([baseline, triples]) for triples in idioms)]
        rows.append([name, *(score(BayesNetClassifier(), X, y) for X in inputs), paper])
    presets = [
        score(make_model("idiom-sentiment", lexicons=name, encoder=None), np.array(texts), y)
        for name in ("published", "builtin")
    ]
    rows.append(["The `idiom-sentiment` preset", None, *presets, None, None])
    record(
        "idioms-2-sentiment",
        topic="Idioms",
        title="Idioms as sentiment features",
        columns=["", "No idioms", *LEXICONS, "Paper"],
        rows=rows,
        method="Weighted F1 over three classes on Williams's 2,521 sentences, with the Bayesian "
        "network and no encoder: the mean and standard deviation of five stratified 60/40 splits, "
        "seeds 0 to 4. The paper's baselines are SentiStrength and CoreNLP. Nine designs of the "
        "idiom columns were compared on the train and dev buckets, which are 80% of these "
        "sentences. The preset also balances the classes."
        "\n\nThe gap to the paper's 0.64 is about as large as the luck of one split, and the paper "
        "reports one. In a separate run on 30 splits of the train and dev buckets, VADER with "
        "Williams's triples scores 0.623 ± 0.013, and 0.641 at best. Leaving out the 3% of "
        "sentences with no match adds only 0.005, and the paper's three idiom columns in place "
        "of our six score 0.608. Inferred: the rest comes from the paper's split and from "
        "SentiStrength, neither of which was tried.",
    )


if __name__ == "__main__":
    main()
