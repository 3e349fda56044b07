"""The corpora by name, and their splits."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pandas as pd

from figlang.datasets import (
    _everyday,
    _figures,
    _idioms,
    _metaphor,
    _parts_of_speech,
    _reviews,
    _sample,
    _sarcasm,
    _sentiment,
)
from figlang.datasets._splits import split_key
from figlang.errors import InputError

# A reader returns every row, with the columns text, label and split, and any others it has.
_READERS: dict[str, Callable[[], pd.DataFrame]] = {
    "sample": _sample.sample,
    "semeval2018": _sarcasm.semeval2018,
    "semeval2018-b": _sarcasm.semeval2018_types,
    "semeval2015": _sarcasm.semeval2015,
    "semeval2015-untagged": _sarcasm.semeval2015_untagged,
    "riloff": _sarcasm.riloff,
    "isarcasm": _sarcasm.isarcasm,
    "ghosh": _sarcasm.ghosh,
    "sarcasm-v2": _sarcasm.sarcasm_v2,
    "reddit": _sarcasm.reddit,
    "sign": _sarcasm.sign,
    "filatova": _reviews.filatova,
    "vua": _metaphor.vua,
    "mohx": partial(_metaphor.target_verbs, "mohx"),
    "trofi": partial(_metaphor.target_verbs, "trofi"),
    "psu": _metaphor.psu,
    "novelty": _figures.novelty,
    "source-domains": _figures.source_domains,
    "comparisons": _figures.comparisons,
    "hyperbole": _figures.hyperbole,
    "williams": _idioms.williams,
    "magpie": _idioms.magpie,
    "epie": _idioms.epie,
    "semeval-sentiment": _sentiment.semeval_sentiment,
    "tweeteval": _sentiment.tweeteval,
    "sst": _sentiment.sst,
    "dynasent": _sentiment.dynasent,
    "vader-tweets": partial(_sentiment.vader, "vader-tweets"),
    "vader-amazon": partial(_sentiment.vader, "vader-amazon"),
    "vader-nyt": partial(_sentiment.vader, "vader-nyt"),
    "clothing": _reviews.clothing,
    "yelp": _reviews.yelp,
    "android": _reviews.android,
    "employers": _reviews.employers,
    "drugs": _reviews.drugs,
    "pros-cons": _reviews.pros_cons,
    "products": _reviews.products,
    "memd": partial(_reviews.review_sentences, "memd"),
    "oats": partial(_reviews.review_sentences, "oats"),
    "complaints": _everyday.complaints,
    "stackoverflow": _everyday.stackoverflow,
    "goemotions": _everyday.goemotions,
    "banking77": _everyday.banking77,
    "app-purposes": _everyday.app_purposes,
    "inaugural": _everyday.inaugural,
    "ewt": partial(_parts_of_speech.treebank, "ewt"),
    "ark": _parts_of_speech.ark,
    "tweebank": partial(_parts_of_speech.treebank, "tweebank"),
}

# Shared tasks with no official dev set. Published results train on the whole training file.
_TRAIN_HOLDS_DEV = {
    "semeval2018",
    "semeval2018-b",
    "semeval2015",
    "semeval2015-untagged",
    "isarcasm",
    "drugs",
    "stackoverflow",
    "banking77",
}


def names() -> list[str]:
    """Return the names that `load` takes."""
    return list(_READERS)


def load(name: str, split: str | None = None) -> tuple[list[Any], Any]:
    """Load a corpus as scikit-learn's X and y, fetching it if need be.

    Parameters
    ----------
    name : str
        One of `names`. ``"sample"`` is built in, and needs no download.
    split : {"train", "fit", "dev", "test", "all"}, optional
        ``"train"`` is the official training set, whole. Where a corpus has an official test
        set but no dev set, ``"dev"`` is a part of it. ``"fit"`` is ``"train"`` without any dev
        row, for every corpus: **to tune, fit on** ``"fit"`` **and score on** ``"dev"``. The
        default is ``"train"``, or ``"test"`` for a corpus that has no training rows.

    Returns
    -------
    X : list
        Texts. For a corpus labelled word by word, token lists; for MOH-X and TroFi,
        ``(tokens, target_index)`` pairs.
    y : ndarray or list
        A label a text, or a list of labels a sentence, with -1 for an unlabelled word.

    See Also
    --------
    load_frame : The same rows, with every column that the corpus has.
    """
    table = load_frame(name, split)
    if "tokens" not in table:
        return table["text"].tolist(), table["label"].to_numpy(copy=True)
    tokens, labels = table["tokens"].tolist(), table["label"].tolist()
    if "target" in table:
        return list(zip(tokens, table["target"].tolist(), strict=True)), labels
    return tokens, labels


def load_frame(name: str, split: str | None = None) -> pd.DataFrame:
    """Load a corpus as a table, fetching it if need be.

    Parameters
    ----------
    name, split
        As for `load`.

    Returns
    -------
    DataFrame
        The rows of `load`, in the same order, with the columns ``text``, ``label`` (y) and
        ``split`` (train, dev or test), ``tokens`` where words are labelled, and the corpus's own.
    """
    if name not in _READERS:
        raise InputError(f'There is no corpus "{name}". Choose from: {", ".join(_READERS)}.')
    table = _READERS[name]()
    rows = {
        "train": table["split"].isin(["train", "dev"] if name in _TRAIN_HOLDS_DEV else ["train"]),
        "fit": table["split"] == "train",
        "dev": table["split"] == "dev",
        "test": table["split"] == "test",
        "all": table["split"].notna(),
    }
    offered = [choice for choice, chosen in rows.items() if chosen.any()]
    if split is None:
        split = "train" if "train" in offered else "test"
    if split not in offered:
        raise InputError(f'{name} has no split "{split}". Choose from: {", ".join(offered)}.')
    first = ["text", "label", "split"]
    return table.loc[rows[split], [*first, *table.columns.drop(first)]].reset_index(drop=True)


def held_out_keys(corpora: Iterable[str]) -> set[str]:
    """Return the `split_key` of every dev and test text of some corpora.

    The corpora overlap. A model trained on several must drop the rows whose key is in this set.
    """
    keys: set[str] = set()
    for name in corpora:
        table = load_frame(name, "all")
        keys.update(table.loc[table["split"] != "train", "text"].map(split_key))
    return keys - {""}
