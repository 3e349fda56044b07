"""Each public corpus as rows of the pool."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from figlang import datasets
from training.encoder import domains
from training.encoder.codes import MIXED

_CLASSES = {"negative": 0, "neutral": 1, "other": 1, "positive": 2, "mixed": MIXED}
_USES_PER_IDIOM = 18
_LONGEST_POST = 300  # characters: longer posts are mostly argument, whatever their label

Corpora = Iterator[tuple[str, pd.DataFrame]]


def corpora() -> Corpora:
    """Every corpus by name, with its train, dev and test rows."""
    yield from _sarcasm()
    yield from _sentiment()
    yield from _reviews()
    yield from _figures()


def _sarcasm() -> Corpora:
    table = _load("semeval2018")
    yield "semeval2018", _rows(table, irony=table["label"], irony_type=table["irony_type"])
    for name in ("isarcasm", "ghosh", "sarcasm-v2", "reddit", "sign"):
        table = _load(name)
        yield name, _rows(table, sarcasm=table["label"])[table["text"].str.len() < _LONGEST_POST]
    for name in ("semeval2015", "semeval2015-untagged"):
        table = _load(name)
        yield name, _rows(table, polarity=table["label"], sentiment=_sign(table["label"]))
    table = _load("filatova")
    yield "filatova", _rows(table, sarcasm=table["label"], stars=table["stars"])


def _sentiment() -> Corpora:
    for name in ("semeval-sentiment", "tweeteval", "dynasent", "williams", "stackoverflow"):
        yield name, _classified(_load(name))
    table = _load("sst")
    table["text"] = [datasets.detokenize(text.split())[0] for text in table["text"]]
    score = table["label"] - 3
    yield "sst", _rows(table, sentiment=_sign(score), polarity=1.5 * score)
    for name in ("vader-tweets", "vader-amazon", "vader-nyt"):
        table = _load(name)
        # Sarcasm is rare enough in these reviews and editorials to be taken as absent.
        sincere = np.nan if name == "vader-tweets" else 0
        rated = _rows(table, sentiment=_sign(table["label"]), polarity=1.25 * table["label"])
        yield name, rated.assign(irony=sincere, sarcasm=sincere)
    table = _load("complaints")
    yield "complaints", _rows(table, sentiment=np.where(table["label"], 0, np.nan))
    table = _load("banking77")
    yield "banking77", _rows(table, kind=table["label"].where(table["split"] == "dev"))
    for name in ("goemotions", "app-purposes"):
        yield name, _rows(_load(name))


def _reviews() -> Corpora:
    table = _load("clothing")
    titles = _rows(table.assign(text=table["title"])).drop_duplicates("text")
    yield "clothing", pd.concat([_starred(table, table["label"]), titles])
    table = _load("yelp")
    yield "yelp", _starred(table, table["label"])
    table = _load("drugs")
    yield "drugs", _starred(table, (table["label"] + 1) // 2)
    # Every employee lists pros and cons, so only the extreme scores say much about the words.
    table = _load("employers")
    yield "employers", _starred(table, table["label"].where(table["label"].isin([1, 5])))
    table = _load("android")
    yield "android", _starred(table, table["label"].map({"negative": 1, "positive": 5}))
    # A bare noun, such as "Price", is a pro or a con only by the box that it was typed in.
    table = _load("pros-cons")
    yield "pros-cons", _classified(table[table["text"].str.count(" ") > 2].iloc[::2])
    for name in ("products", "memd"):
        yield name, _classified(_load(name))
    table = _load("oats")
    source = np.where(table["domain"] == "coursera", "coursera", "oats")
    yield "oats", _classified(table).assign(source=source)


def _figures() -> Corpora:
    yield "vua", _words(_load("vua"), "metaphor")
    table = _load("magpie")
    surplus = table.groupby(["idiom", "figurative"]).cumcount() >= _USES_PER_IDIOM
    yield "magpie", _words(table[~(surplus & table["figurative"])], "idiom")
    table = _load("hyperbole")
    yield "hyperbole", _rows(table, hyperbole=table["label"])
    table = _load("comparisons")
    yield "comparisons", _spans(table[table["clear"] | (table["split"] == "train")], "simile")
    # Half of the scores lie within 0.2 of zero, and those metaphors are all conventional.
    table = _load("novelty")
    yield "novelty", _spans(table.assign(label=expit(5 * (table["label"] - 0.25))), "novelty")
    table = _load("source-domains")
    yield "source-domains", _spans(table.assign(label=table["label"].map(domains.CODES)), "domain")


def _load(name: str) -> pd.DataFrame:
    return datasets.load_frame(name, "all")


def _rows(table: pd.DataFrame, **labels: object) -> pd.DataFrame:
    return table[["split", "text"]].assign(**labels)


def _classified(table: pd.DataFrame) -> pd.DataFrame:
    return _rows(table, sentiment=table["label"].str.lower().map(_CLASSES))


def _starred(table: pd.DataFrame, stars: pd.Series) -> pd.DataFrame:
    """Well-rated reviews are taken as sincere. Without them, all warm praise looks sarcastic."""
    sincere = np.where(stars > 3, 0, np.nan)
    sentiment = stars.map({1: 0, 2: 0, 3: MIXED, 4: 2, 5: 2})
    rated = _rows(table, stars=stars, sentiment=sentiment, polarity=1.5 * (stars - 3))
    return rated.assign(irony=sincere, sarcasm=sincere)


def _sign(polarity: pd.Series) -> pd.Series:
    return (polarity > -0.5).astype(int) + (polarity >= 0.5)


def _words(table: pd.DataFrame, label: str) -> pd.DataFrame:
    texts, starts = zip(*map(datasets.detokenize, table["tokens"]), strict=True)
    return table[["split"]].assign(
        text=texts,
        word_start=starts,
        word_length=[list(map(len, tokens)) for tokens in table["tokens"]],
        **{label: table["label"]},
    )


def _spans(table: pd.DataFrame, label: str) -> pd.DataFrame:
    """Gather the labelled words of each text in one row."""
    words = _rows(table, word_start=table["start"], word_length=table["end"] - table["start"])
    words = words.assign(**{label: table["label"]}).drop_duplicates(["text", "word_start"])
    return words.sort_values("word_start").groupby(["split", "text"], as_index=False).agg(list)
