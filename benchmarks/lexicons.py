"""The built-in lexicons against people's ratings of words, and their coverage of running text."""

import argparse
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import harness
from figlang import datasets, resources
from figlang.metrics import bootstrap
from lexicons.scripts.words import column, emoji_sentiment, warriner

Ratings = Mapping[str, float]


def pearson(ratings: Any, estimates: Any) -> float:
    return float(np.corrcoef(ratings, estimates)[0, 1])


def auc(rule: Any, estimates: Any) -> float:
    return float(roc_auc_score(rule > 0, estimates))


def glasgow(scale: str) -> Ratings:
    return {
        row["Words"].lower(): float(row[f"{scale}.M"]) for row in resources.read_rows("glasgow")
    }


def agreement(split: str) -> list[list[Any]]:
    def row(
        label: str,
        lexicon: resources.Lexicon,
        source: str,
        ratings: Ratings,
        metric: Callable[[Any, Any], float] = pearson,
    ) -> list[Any]:
        estimates = column(lexicon)
        # An emoji has no letters, and so no bucket of its own.
        words = [
            word
            for word in ratings
            if word in estimates and (datasets.split_of(word) == split or not word.isascii())
        ]
        score = bootstrap(metric, [ratings[w] for w in words], [estimates[w] for w in words])
        return [label, source, len(words), "r" if metric is pearson else "AUC", score]

    brysbaert = column(resources.concreteness_lexicon("published"))
    rule = {w: v for w, v in column(resources.visibility_lexicon("published")).items() if v}
    concreteness, polarity = resources.concreteness_lexicon(), resources.polarity_lexicon()
    valence = glasgow("Valence")
    return [
        row("Built-in concreteness", concreteness, "Brysbaert", brysbaert),
        row("Built-in concreteness", concreteness, "Glasgow", glasgow("Concreteness")),
        row("Built-in visibility", resources.visibility_lexicon(), "The paper's rule", rule, auc),
        row("Built-in polarity", polarity, "Warriner", warriner()),
        row("Built-in polarity", polarity, "Emoji Sentiment Ranking", emoji_sentiment()),
        row("Built-in polarity", polarity, "Glasgow", valence),
        row("SentiWordNet", resources.polarity_lexicon("published"), "Glasgow", valence),
        row("Built-in moods", resources.mood_polarity_lexicon(), "Glasgow", valence),
        row("DepecheMood", resources.mood_polarity_lexicon("published"), "Glasgow", valence),
    ]


def running_text(split: str) -> list[list[Any]]:
    lexicons = {
        "Built-in polarity": resources.polarity_lexicon(),
        "SentiWordNet": resources.polarity_lexicon("published"),
        "Built-in moods": resources.mood_polarity_lexicon(),
        "DepecheMood": resources.mood_polarity_lexicon("published"),
        "VADER's words": resources.vader_lexicon(),
        "AFINN's words": resources.afinn_lexicon(),
    }
    rows: list[list[Any]] = [[name] for name in lexicons]
    for corpus in ("vader-tweets", "vader-amazon"):
        texts, ratings = datasets.load(corpus, split)
        sentences = [re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower()) for text in texts]
        for row, lexicon in zip(rows, lexicons.values(), strict=True):
            known = np.mean([word in lexicon for words in sentences for word in words])
            sums = [(lexicon.look_up(words) @ [1, -1]).sum() for words in sentences]
            row += [f"{known:.0%}", bootstrap(pearson, ratings, sums)]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    split = parser.parse_args().split
    harness.record(
        "lexicons-ratings",
        topic="Lexicons",
        title="Agreement with people's ratings of words",
        columns=["Lexicon", "Against", "Words", "Metric", "Score"],
        rows=agreement(split),
        method=(
            "Words in the test buckets that both lists hold, and every emoji with 20 votes. No "
            "built-in value is fitted to that word's own rating, though related forms "
            "(love, loved) may be in its training folds. Nothing is fitted to the Glasgow norms. "
            "Polarity and moods are scored as positive less negative, against valence. One seed; "
            "the regression is one of eight candidates compared on the dev bucket."
        ),
        save=split == "test",
    )
    harness.record(
        "lexicons-text",
        topic="Lexicons",
        title="Word lists as predictors of a text's sentiment",
        columns=[
            "Lexicon",
            "Tweets: words known",
            "Tweets: r",
            "Reviews: words known",
            "Reviews: r",
        ],
        rows=running_text(split),
        method=(
            "Pearson's r between people's ratings and the sum of a text's positive less negative "
            "values, with no rule for negation, on the test buckets of `vader-tweets` and "
            "`vader-amazon`. VADER's authors collected both corpora."
        ),
        save=split == "test",
    )


if __name__ == "__main__":
    main()
