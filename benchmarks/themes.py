"""How well themes match people's categories, cover complaints, and follow a few examples."""

import argparse
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

import figlang
from benchmarks.harness import record
from figlang import datasets
from figlang.themes import ThemeModel

_EXAMPLES, _DRAWS = 5, 5
_MOST_REVIEWS = 1500


def by_nmf(texts: pd.Series, k: int) -> Any:
    counts = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(texts)
    return NMF(k, init="nndsvda", max_iter=500, random_state=0).fit_transform(counts).argmax(axis=1)


def agreement(frame: pd.DataFrame, results: Any = None) -> list[float]:
    """NMI with the labels, of NMF and of themes. The texts with no theme are one more cluster."""
    k, texts = frame["label"].nunique(), frame["text"]
    found = by_nmf(texts, k), ThemeModel(n_themes=k).fit_predict(results or texts)
    return [normalized_mutual_info_score(frame["label"], list(map(str, each))) for each in found]


def agreements(split: str, banking: pd.DataFrame, read: Any) -> Iterator[list[Any]]:
    scores = {"Banking77": [agreement(banking, read)]}
    for name in ("memd", "oats"):
        frame = datasets.load_frame(name, split)
        frame = frame[frame["categories"].map(len) == 1]
        domains = frame.assign(label=frame["categories"].str[0]).groupby("domain")
        scores[f"{name.upper()}, {len(domains)} domains"] = [agreement(d) for _, d in domains]
    for name, each in scores.items():
        theirs, ours = np.mean(each, axis=0)
        yield [name, theirs, ours, f"{ours / theirs:.2f}×"]


def coverage(split: str) -> Iterator[list[Any]]:
    complaints = {
        "complaints": ("Tweets marked as complaints", lambda labels: labels == 1),
        "android": ("Negative app reviews", lambda labels: labels == "negative"),
        "clothing": ("Clothing reviews of one or two stars", lambda labels: labels <= 2),
    }
    for name, (title, complains) in complaints.items():
        frame = datasets.load_frame(name, split)
        frame = frame.sample(min(len(frame), _MOST_REVIEWS), random_state=0)
        model = ThemeModel()
        themed = pd.notna(model.fit_predict(frame["text"]))[complains(frame["label"])]
        yield [title, len(frame), len(themed), len(model.themes_), f"{themed.mean():.0%}"]


def own_themes(banking: pd.DataFrame, read: Any) -> list[Any]:
    intents, scores = datasets.load_frame("banking77", "fit").groupby("label")["text"], []
    for seed in range(_DRAWS):
        examples = {
            name: list(texts.sample(_EXAMPLES, random_state=seed)) for name, texts in intents
        }
        scores.append(
            np.mean(ThemeModel(examples).fit_predict(read) == banking["label"].to_numpy())
        )
    return [np.mean(scores), min(scores), max(scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="score dev splits, and record nothing")
    split = "dev" if parser.parse_args().dev else "test"
    banking = datasets.load_frame("banking77", split)
    read = figlang.analyze(banking["text"], topics=True)
    setting = (
        f" {split.capitalize()} splits, model {read.method['model']}, one candidate. The settings "
        "are the same for every corpus, and were chosen among about 40 on train and dev texts."
    )
    shared: dict[str, Any] = {"topic": "Themes", "save": split == "test"}
    record(
        "themes-1-categories",
        title="Themes against people's categories",
        columns=["Corpus", "NMF on TF-IDF", "ThemeModel", "Ratio"],
        rows=list(agreements(split, banking, read)),
        method="Normalised mutual information of each text's main theme, given the number of "
        "categories. Texts with no theme count as one more cluster. For the review sentences, "
        "those with one category, and the mean over domains. NMF drops stop words and rare ones. "
        "The encoder may have seen these corpora's training texts." + setting,
        **shared,
    )
    record(
        "themes-2-coverage",
        title="Complaints that get a theme",
        columns=["Complaints", "Texts fitted", "Complaints", "Themes", "With a theme"],
        rows=list(coverage(split)),
        method=f'`n_themes="auto"`, fitted on up to {_MOST_REVIEWS:,} texts, praise included. The '
        "corpus's own labels say which are complaints." + setting,
        **shared,
    )
    record(
        "themes-3-own",
        title="Your own themes, from five examples each",
        columns=["Corpus", "Accuracy", "Lowest", "Highest"],
        rows=[["Banking77", *own_themes(banking, read)]],
        method=f"77 themes, with examples from the training split: the mean of {_DRAWS} draws. The "
        "model is fitted on the unlabelled texts that it then sorts, and a text with no theme "
        "counts as wrong." + setting,
        **shared,
    )


if __name__ == "__main__":
    main()
