"""Corpora of plain sentiment."""

import json
import re
from functools import partial

import pandas as pd

from figlang.datasets._splits import dev_or, split_of
from figlang.datasets._tables import OFFICIAL_SPLITS, read_tsv, stack
from figlang.resources import catalogue, read_lines

_SENTIMENTS = ("negative", "neutral", "positive")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_ESCAPED_QUOTE = re.compile(r'\\?"+')


def semeval_sentiment() -> pd.DataFrame:
    name = "semeval-sentiment"
    read = partial(read_tsv, name, names=["id", "label", "text"], usecols=[0, 1, 2])
    table = stack(read, catalogue()[name].files, "file")
    table["text"] = table["text"].map(_unescape)
    return table.assign(split=table["text"].map(partial(dev_or, "train")))


def _unescape(cell: str) -> str:
    """Undo the quoting that these files have been through, some of them twice."""
    if cell.startswith('"') and cell.endswith('"'):
        cell = cell[1:-1]
    return _ESCAPED_QUOTE.sub('"', _ESCAPE.sub(lambda code: chr(int(code[1], 16)), cell))


def tweeteval() -> pd.DataFrame:
    texts = [line.strip() for line in read_lines("tweeteval", "text")]
    labels = [_SENTIMENTS[int(line)] for line in read_lines("tweeteval", "labels")]
    return pd.DataFrame(
        {"text": texts, "label": labels, "split": [dev_or("test", t) for t in texts]}
    )


def sst() -> pd.DataFrame:
    table = stack(partial(read_tsv, "sst", names=["label", "text"]), OFFICIAL_SPLITS)
    return table.assign(label=table["label"].str.removeprefix("__label__").astype(int))


def dynasent() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        rows = map(json.loads, read_lines("dynasent", part))
        pairs = [(row["sentence"], row["gold_label"]) for row in rows]
        return pd.DataFrame(pairs, columns=["text", "label"])

    table = stack(read, ["round1", "round2"], "round")
    return table.assign(split=table["text"].map(partial(dev_or, "train")))


def vader(name: str) -> pd.DataFrame:
    table = read_tsv(name, names=["id", "label", "text"], dtype={"id": str})
    return table.assign(split=table["text"].map(split_of))
