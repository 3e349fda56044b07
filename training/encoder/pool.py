"""Gather the train and dev rows of every corpus into one table, with no test row in it.

A row has ``source``, ``split``, ``text`` and whichever of the labels in ``TEXT_LABELS`` its corpus
gives. ``word_start`` and ``word_length`` place its words, which ``metaphor`` and ``idiom`` label
with 1, 0, or -1 for unlabelled. A teacher's logits go in the same names after ``teacher_``.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from figlang import datasets
from figlang.encoder import SENTIMENTS
from training.encoder import written

_TESTS_ONLY = ("riloff", "mohx", "trofi", "epie")
_JOINS_LEFT = re.compile(r"n't|'(?:s|m|re|ve|ll|d)|[.,;:!?%)’”]+", re.IGNORECASE)
_USES_PER_IDIOM = 18
_LONGEST_POST = 300  # characters: longer posts are mostly argument, whatever their label


def build(labelled: pd.DataFrame | None = None) -> pd.DataFrame:
    """The pool. Rows that a teacher has already ``labelled`` are kept as they are."""
    corpora = dict(_corpora())
    pool = pd.concat([table.assign(source=name) for name, table in corpora.items()])
    pool = pool[pool["split"] != "test"]
    keys = pool["text"].map(datasets.split_key)
    held_out = datasets.held_out_keys([*corpora, *_TESTS_ONLY])
    wanted = (pool["split"] == "dev") | ~keys.isin(held_out)
    if labelled is not None:
        wanted &= ~keys.isin(labelled["text"].map(datasets.split_key))
    return pd.concat([labelled, pool[wanted], written.rows()], ignore_index=True)


def detokenize(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """Join a treebank's tokens as they were written, and give the offset of each."""
    text, starts = "", []
    for token in tokens:
        if text and text[-1] not in "(‘“$£" and not _JOINS_LEFT.fullmatch(token):
            text += " "
        starts.append(len(text))
        text += token
    return text, starts


def _corpora() -> Iterator[tuple[str, pd.DataFrame]]:
    def load(name: str) -> pd.DataFrame:
        return datasets.load_frame(name, "all")

    def labelled(table: pd.DataFrame, **labels: object) -> pd.DataFrame:
        return table[["split", "text"]].assign(**labels)

    table = load("semeval2018")
    yield "semeval2018", labelled(table, irony=table["label"], irony_type=table["irony_type"])
    for name in ("isarcasm", "ghosh", "sarcasm-v2", "reddit"):
        table = load(name)
        yield name, labelled(table, sarcasm=table["label"])[table["text"].str.len() < _LONGEST_POST]
    for name in ("semeval2015", "semeval2015-untagged"):
        table = load(name)
        yield name, labelled(table, polarity=table["label"], sentiment=_sign(table["label"]))
    for name in ("semeval-sentiment", "tweeteval", "dynasent", "williams"):
        table = load(name)
        codes = (
            table["label"].str.lower().map({"other": 1} | {s: i for i, s in enumerate(SENTIMENTS)})
        )
        yield name, labelled(table, sentiment=codes)
    table = load("sst")
    table["text"] = [detokenize(text.split())[0] for text in table["text"]]
    yield (
        "sst",
        labelled(table, sentiment=_sign(table["label"] - 3), polarity=1.5 * (table["label"] - 3)),
    )
    for name in ("vader-tweets", "vader-amazon", "vader-nyt"):
        table = load(name)
        # Sarcasm is rare enough in reviews and editorials to be taken as absent.
        sincere = np.nan if name == "vader-tweets" else 0
        score = table["label"]
        yield (
            name,
            labelled(
                table, sentiment=_sign(score), polarity=1.25 * score, irony=sincere, sarcasm=sincere
            ),
        )
    yield "vua", _words(load("vua"), "metaphor")
    table = load("magpie")
    surplus = table.groupby(["idiom", "figurative"]).cumcount() >= _USES_PER_IDIOM
    yield "magpie", _words(table[~(surplus & table["figurative"])], "idiom")


def _sign(polarity: pd.Series) -> pd.Series:
    return (polarity > -0.5).astype(int) + (polarity >= 0.5)


def _words(table: pd.DataFrame, label: str) -> pd.DataFrame:
    texts, starts = zip(*map(detokenize, table["tokens"]), strict=True)
    return table[["split"]].assign(
        text=texts,
        word_start=starts,
        word_length=[list(map(len, tokens)) for tokens in table["tokens"]],
        **{label: table["label"]},
    )
