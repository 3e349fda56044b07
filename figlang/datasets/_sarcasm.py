"""Corpora of irony and sarcasm. A label of 1 is ironic or sarcastic."""

import json
import re
from ast import literal_eval
from functools import partial

import pandas as pd

from figlang.datasets._splits import dev_or
from figlang.datasets._tables import OFFICIAL_SPLITS, read_csv, read_tsv, stack, with_splits
from figlang.resources import read_lines

_LABEL_HASHTAG = re.compile(r"#(?:sarcas\w*|irony|ironic\w*|not|yeahright)\b ?", re.IGNORECASE)


def remove_label_hashtags(text: str) -> str:
    """Remove the hashtags by which sarcasm corpora were collected, and which give labels away.

    Examples
    --------
    >>> remove_label_hashtags("Love this #Not #nothappy #sarcasm")
    'Love this #nothappy'
    """
    return _LABEL_HASHTAG.sub("", text).strip()


def semeval2018() -> pd.DataFrame:
    read = partial(read_tsv, "semeval2018", header=0, index_col="id")
    train = read("train", names=["id", "irony_type", "text"])
    # The gold file's texts still hold #irony and #not, so only its labels are used.
    gold = read("test-labels", names=["id", "irony_type", "text"])
    test = read("test-text", names=["id", "text"]).join(gold["irony_type"])
    table = pd.concat([train.assign(split="train"), test.assign(split="test")]).reset_index()
    return _carve_dev(table.assign(label=(table["irony_type"] > 0).astype(int)))


def semeval2018_types() -> pd.DataFrame:
    return semeval2018().assign(label=lambda table: table["irony_type"])


def semeval2015() -> pd.DataFrame:
    read = partial(read_tsv, "semeval2015", names=["id", "label", "text"], usecols=[0, 1, 2])
    return _carve_dev(stack(read, ["train", "test"]))


def semeval2015_untagged() -> pd.DataFrame:
    return _untag(semeval2015())


def riloff() -> pd.DataFrame:
    lines = read_lines("riloff", "first") + read_lines("riloff", "second")
    return pd.DataFrame({"text": lines[::2], "label": map(int, lines[1::2]), "split": "test"})


def isarcasm() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        return read_csv("isarcasm", part).rename(columns={"tweet": "text", "sarcastic": "label"})

    table = stack(read, ["train", "test"])[["text", "label", "split", "rephrase"]]
    return _carve_dev(table.fillna({"rephrase": ""}))


def ghosh() -> pd.DataFrame:
    table = read_tsv("ghosh", names=["label", "text"], usecols=[1, 2])
    return _untag(_carve_dev(table.assign(split="train")))


def sarcasm_v2() -> pd.DataFrame:
    table = stack(partial(read_csv, "sarcasm-v2"), ["general", "hyperbole", "rhetorical"], "kind")
    return _carve_dev(table.assign(label=(table.pop("class") == "sarc").astype(int), split="train"))


def reddit() -> pd.DataFrame:
    table = pd.DataFrame(map(json.loads, read_lines("reddit"))).rename(columns={"response": "text"})
    return _carve_dev(table.assign(label=(table["label"] == "SARCASM").astype(int), split="train"))


def _carve_dev(table: pd.DataFrame) -> pd.DataFrame:
    """Mark bucket 0 of the training rows as dev."""
    train = table["split"] == "train"
    table.loc[train, "split"] = table.loc[train, "text"].map(partial(dev_or, "train"))
    return table


def _untag(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(text=table["text"].map(remove_label_hashtags), tagged=table["text"])


def sign() -> pd.DataFrame:
    """Each sarcastic tweet once, and its plain rewordings."""

    def read(part: str) -> pd.DataFrame:
        pairs = [literal_eval(line) for line in read_lines("sign", part) if line]
        rows = [(text, int(not index)) for pair in pairs for index, text in enumerate(pair)]
        return pd.DataFrame(rows, columns=["text", "label"])

    return with_splits(stack(read, OFFICIAL_SPLITS)).drop_duplicates("text")
