"""Real customers' text."""

from collections.abc import Iterator

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score, roc_auc_score

from benchmarks.analysis.run import COMPARED, Measure, Run, compared, mean
from figlang import datasets
from figlang.encoder import SENTIMENTS, load_encoder
from figlang.metrics import macro_f1
from figlang.text import TokenBatch

_METHOD = (
    "Test splits, at the default settings. Low ratings are one and two stars, high ones four and "
    "five, and the top is five. Coursera's sentences are those whose opinions agree. Neither model "
    "trained on the Yelp, Coursera or Stack Overflow corpus, though both saw DynaSent's sentences "
    "from other Yelp reviews, and their dev splits guided the built-in model's design. It saw "
    "Banking77's training texts, but not their intents."
)


def reviews(run: Run, first: Run) -> None:
    rows = compared(_sentiment(run), _sentiment(first))
    rows.append(["Banking77", "NMI of 77 k-means clusters", _nmi(first), _nmi(run), None])
    run.record("1-real", "Sentiment in real text", COMPARED, rows, _METHOD)


def sarcasm(run: Run, first: Run) -> None:
    run.record(
        "2-sarcasm",
        "Sarcasm in real reviews",
        COMPARED,
        compared(_sarcasm(run), _sarcasm(first)),
        "The test buckets of Filatova's Amazon reviews, none of which was trained on. Its dev "
        "buckets served in choosing the model and in fitting its calibration.",
    )


def _sentiment(run: Run) -> Iterator[Measure]:
    yelp = run.frame("yelp")
    rated = yelp[yelp["label"] != 3]
    rated = rated.assign(label=np.where(rated["label"] > 3, "positive", "negative"))
    top = yelp[yelp["label"] == 5]

    def balanced(labels: np.ndarray, found: np.ndarray) -> float:
        return float(np.mean([np.mean(found[labels == x] == x) for x in ("negative", "positive")]))

    name = "mean of low ratings called negative and high ones positive"
    yield Measure("Yelp", name, balanced, rated["label"], rated["sentiment"])
    yield Measure(
        "Yelp", "top-rated called negative", mean, top["label"], top["sentiment"] == "negative"
    )
    yield Measure("Yelp", "top-rated flagged", mean, top["label"], top["flagged"])
    name = f"share called negative, where {rated['label'].eq('negative').mean():.3f} are low-rated"
    yield Measure("Yelp", name, mean, rated["label"], rated["sentiment"] == "negative")

    oats = run.frame("oats")
    coursera = oats[(oats["domain"] == "coursera") & oats["label"].isin(SENTIMENTS)]
    sources = {"Coursera": coursera, "Stack Overflow": run.frame("stackoverflow")}
    for name, table in sources.items():
        yield Measure(name, "three-class macro-F1", macro_f1, table["label"], table["sentiment"])
    wrong = np.concatenate(
        [x["label"] != x["sentiment"] for x in (rated, *sources.values())]
    ).astype(bool)
    yield Measure("All three", "wrong verdicts", mean, wrong, wrong)


def _sarcasm(run: Run) -> Iterator[Measure]:
    table = run.frame("filatova")
    low = table[table["stars"] < 3]
    yield Measure("Filatova", "AUC", roc_auc_score, table["label"], table["sarcasm"])
    yield Measure(
        "Filatova", "AUC within one and two stars", roc_auc_score, low["label"], low["sarcasm"]
    )
    for label, name in [(1, "sarcastic reviews"), (0, "other reviews")]:
        part = table[table["label"] == label]
        yield Measure("Filatova", f"{name} flagged at 0.5", mean, part["label"], part["flagged"])


def _nmi(run: Run) -> float:
    texts, intents = datasets.load("banking77", run.split)
    reading = load_encoder(run.model).read(TokenBatch(texts), vectors=True, n_jobs=-1)
    vectors = reading.vectors if reading.topic is None else reading.topic
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    clusters = KMeans(len(set(intents)), n_init=4, random_state=0).fit_predict(vectors)
    return normalized_mutual_info_score(intents, clusters)
