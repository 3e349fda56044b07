"""Score a finished model on the pool's dev rows, which is how candidates are compared."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.cluster import KMeans
from sklearn.metrics import f1_score, precision_recall_curve, roc_auc_score
from sklearn.metrics import normalized_mutual_info_score as nmi

from figlang._arrays import FloatArray
from figlang.encoder import Encoder, Reading
from figlang.text import TokenBatch
from training.encoder import calibrate, domains, targets

_SOURCES = (
    *calibrate.SOURCES,
    *("yelp", "coursera", "stackoverflow", "semeval2015", "williams", "written-hard"),
    *("novelty", "source-domains", "memd"),
)

Scores = Iterator[tuple[str, float]]


def dev_scores(encoder: Encoder, dev: pd.DataFrame) -> dict[str, float]:
    """Each figure by name."""
    topics = _topics(encoder, dev[dev["source"] == "banking77"])
    dev = dev[dev["source"].isin(_SOURCES) | dev["labelled"].eq(True)]
    batch = TokenBatch(dev["text"].tolist())
    reading = encoder.read(batch, n_jobs=-1)
    source = dev["source"].to_numpy()[batch.text_ids]
    found = [*_texts(reading, dev), *_words(reading, targets.of_tokens(dev, batch), source)]
    return {name: round(float(score), 3) for name, score in [*found, *topics]}


def _topics(encoder: Encoder, rows: pd.DataFrame) -> Scores:
    vectors = encoder.read(TokenBatch(rows["text"].tolist()), vectors=True, n_jobs=-1).topic
    clusters = KMeans(rows["kind"].nunique(), n_init=4, random_state=0).fit_predict(vectors)
    yield "banking77 NMI", nmi(rows["kind"].fillna(""), clusters)


def _texts(reading: Reading, dev: pd.DataFrame) -> Scores:
    dev = dev.assign(
        found_irony=reading.irony,
        found_sarcasm=reading.sarcasm,
        found_hyperbole=reading.hyperbole >= 0.5,
        found_sentiment=reading.sentiment.argmax(axis=1),
        found_polarity=reading.polarity,
        flagged=np.maximum(reading.irony, reading.sarcasm) >= 0.5,
    )
    rows = dict(iter(dev.groupby("source"))) | {"labelled": dev[dev["labelled"].eq(True)]}
    for name in ("yelp", "clothing"):
        rated = rows[name][rows[name]["sentiment"].isin([0, 2])]
        right = (rated["sentiment"] == rated["found_sentiment"]).groupby(rated["sentiment"])
        top = rated[rated["stars"] == 5]
        yield f"{name} balanced accuracy", right.mean().mean()
        yield f"{name} top negative", (top["found_sentiment"] == 0).mean()
        yield f"{name} top flagged", top["flagged"].mean()
    for name in ("tweeteval", "stackoverflow", "coursera", "williams", "written", "labelled"):
        known = rows[name][rows[name]["sentiment"] < 3]
        yield f"{name} F1", f1_score(known["sentiment"], known["found_sentiment"], average="macro")
    hard = rows["written-hard"]
    yield "hard kinds", (hard["sentiment"] == hard["found_sentiment"]).mean()
    yield "semeval2015 r", rows["semeval2015"]["polarity"].corr(dev["found_polarity"])
    yield "semeval2018 AUC", roc_auc_score(*rows["semeval2018"][["irony", "found_irony"]].T.values)
    rows["filatova low"] = rows["filatova"].query("stars < 3")
    for name in ("isarcasm", "ghosh", "filatova", "filatova low", "labelled", "written"):
        known = rows[name][rows[name]["sarcasm"].isin([0, 1])]
        if known["sarcasm"].nunique() == 2:
            yield f"{name} AUC", roc_auc_score(known["sarcasm"], known["found_sarcasm"])
            for label, part in known.groupby("sarcasm"):
                yield f"{name} {'found' if label else 'false alarms'}", part["flagged"].mean()
    pairs = rows["hyperbole"]
    yield "hyperbole accuracy", (pairs["hyperbole"] == pairs["found_hyperbole"]).mean()
    yield "hyperbole in reviews", rows["memd"]["found_hyperbole"].mean()


def _words(reading: Reading, words: targets.Targets, source: np.ndarray) -> Scores:
    def known(name: str, corpus: str) -> np.ndarray:
        return np.isfinite(words[name]) & (source == corpus)

    for name, corpus, scores in [
        ("metaphor", "vua", reading.metaphor),
        ("idiom", "magpie", reading.idiom_logit),
        ("simile", "comparisons", reading.simile),
    ]:
        chosen, sign = known(name, corpus), -1 if name == "idiom" else 1  # literal uses are rarer
        yield f"{name} F1", _best_f1(words[name][chosen] == (sign > 0), sign * scores[chosen])
    chosen = known("novelty", "novelty")
    yield "novelty Spearman", spearmanr(words["novelty"][chosen], reading.novelty[chosen])[0]
    chosen = known("domain", "source-domains")
    found = reading.domain[chosen].argmax(axis=1)
    yield "domain accuracy", domains.ALLOWED[words["domain"][chosen].astype(int), found].mean()


def _best_f1(labels: FloatArray, scores: FloatArray) -> float:
    precision, recall, _ = precision_recall_curve(labels, scores)
    return float((2 * precision * recall / (precision + recall + 1e-12)).max())
