"""Choose the real sentences whose labels would teach a network most."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from figlang._arrays import FloatArray
from training.encoder import labels
from training.encoder.examples import Examples

_SOURCES = (
    *("android", "app-purposes", "banking77", "clothing", "complaints", "coursera", "drugs"),
    *("dynasent", "employers", "goemotions", "memd", "oats", "products", "sst", "stackoverflow"),
    *("vader-ama", "vader-nyt", "yelp"),
)
_LONGEST = 280  # characters


def choose(examples: Examples, logits: FloatArray, count: int) -> pd.DataFrame:
    """Unlabelled sentences, with the ``reason`` for each, given every sentence's logits."""
    table = labels.sentences(examples.pool["text"], examples.tokens)
    table = table.join(examples.pool[["source", "split", "sentiment", "original"]])
    _, sarcasm, hyperbole, *sentiment, _ = logits.T
    chances = softmax(np.column_stack(sentiment), axis=1)
    negative, _, positive = chances.T
    # Each reason, its share of the count, and how strongly it holds for each sentence.
    reasons = {
        "flagged": (0.4, sarcasm),
        "hyperbole": (0.1, hyperbole),
        "praise in a bad review": (0.15, positive * (table["sentiment"] == 0)),
        "complaint in a good review": (0.1, negative * (table["sentiment"] == 2)),
        "unsure": (0.25, -chances.max(axis=1)),
    }
    table = table.assign(**{name: np.asarray(score) for name, (_, score) in reasons.items()})
    table = table[table["source"].isin(_SOURCES) & table["original"].isna()]
    table = table[table["text"].str.len().between(4, _LONGEST)].drop_duplicates("hash")
    table = table[~table["hash"].isin(labels.read("round-*.tsv").index)]
    chosen = [
        # No source may fill more than a quarter of a reason's share.
        table.sort_values(name, ascending=False)
        .groupby("source")
        .head(round(share * count / 4))
        .head(round(share * count))
        .assign(reason=name)
        for name, (share, _) in reasons.items()
    ]
    return pd.concat(chosen).drop_duplicates("hash")[["hash", "source", "split", "reason", "text"]]
