"""Corpora of idioms in sentences."""

import pandas as pd

from figlang.datasets._splits import split_of
from figlang.datasets._tables import read_csv, read_tsv
from figlang.resources import read_lines


def williams() -> pd.DataFrame:
    table = read_csv("williams", "sentences", names=["id", "text", "label"])
    return table.assign(split=table["text"].map(split_of))


def magpie() -> pd.DataFrame:
    table = read_tsv("magpie", "uses", names=["text", "mask", "idiom", "usage", "variant", "pos"])
    masks = [[flag == "1" for flag in cell.split()] for cell in table["mask"]]
    figurative = table.pop("usage") == "figurative"
    return table.assign(
        tokens=table["text"].map(str.split),
        label=[
            [int(usage) if keyword else -1 for keyword in mask]
            for mask, usage in zip(masks, figurative, strict=True)
        ],
        # Split by idiom, so that a test idiom is never seen in training.
        split=table["idiom"].map(split_of),
        mask=masks,
        figurative=figurative,
        pos=table["pos"].map(str.split),
    )


def epie() -> pd.DataFrame:
    texts = read_lines("epie", "words")
    labels = [[int(tag != "O") for tag in line.split()] for line in read_lines("epie", "tags")]
    starts = [label.index(1) for label in labels]
    return pd.DataFrame(
        {
            "text": texts,
            "tokens": [text.split() for text in texts],
            "label": labels,
            "split": map(split_of, texts),
            "idiom": read_lines("epie", "idioms"),
            "span": [(at, at + sum(label)) for at, label in zip(starts, labels, strict=True)],
            "figurative": [line == "1" for line in read_lines("epie", "labels")],
        }
    )
