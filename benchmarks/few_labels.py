"""What the presets make of 200 labels: ``python -m benchmarks.few_labels``."""

import argparse
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from benchmarks import harness
from figlang import datasets, make_model
from figlang.metrics import macro_f1

LABELS, DRAWS, SCORED = 200, 5, 1500
BASELINE = "TF-IDF with logistic regression"

MODELS: dict[str, Callable[[], Any]] = {
    BASELINE: lambda: make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        LogisticRegression(C=10, class_weight="balanced"),
    ),
    "`ensemble`, no encoder": lambda: make_model("ensemble", encoder=None),
    "`ensemble`": lambda: make_model("ensemble"),
}


def scores(corpus: str, split: str) -> list[float]:
    """Each model's mean macro-F1 over the draws."""
    table = datasets.load_frame(corpus, split)
    labels = table["metaphorical" if "metaphorical" in table else "label"]
    found = []
    for seed in range(DRAWS):
        texts, new_texts, known, unknown = train_test_split(
            table["text"], labels, train_size=LABELS, stratify=labels, random_state=seed
        )
        predictions = (m().fit(texts, known).predict(new_texts[:SCORED]) for m in MODELS.values())
        found.append([macro_f1(unknown[:SCORED], predicted) for predicted in predictions])
    return np.mean(found, axis=0).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="use dev splits, and record nothing")
    dev = parser.parse_args().dev
    corpora = (
        ["isarcasm", "tweeteval", "dynasent"]
        if dev
        else ["riloff", "tweeteval", "trofi", "hyperbole"]
    )
    corpora.append("app-purposes")
    found = {f"`{name}`": scores(name, "dev" if dev else "test") for name in corpora}
    found["Mean"] = np.mean(list(found.values()), axis=0).tolist()
    harness.record(
        "analysis-few-labels",
        topic="Analysis",
        title=f"Training on {LABELS} labels",
        columns=["Corpus", *MODELS, "Points gained over TF-IDF"],
        rows=[[name, *row, f"{100 * (row[-1] - row[0]):.1f}"] for name, row in found.items()],
        method=f"Macro-F1 on up to {SCORED:,} other rows, as the mean of {DRAWS} stratified draws "
        "(seeds 0 to 4), on test rows. The encoder learnt tasks like the first four from other "
        "rows, which is where most of the gain comes from, and no labels like the last. TroFi's "
        "target verb is not marked. One candidate.",
        save=not dev,
    )


if __name__ == "__main__":
    main()
