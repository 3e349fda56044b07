"""Corpora of posts, requests and speeches."""

from functools import partial

import pandas as pd

from figlang.datasets._tables import (
    OFFICIAL_SPLITS,
    read_csv,
    read_zipped,
    stack,
    with_splits,
)
from figlang.resources import read_lines


def complaints() -> pd.DataFrame:
    return with_splits(read_csv("complaints", names=["id", "text", "label", "industry"]))


def stackoverflow() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        rows = [line.split(";", 2) for line in read_lines("stackoverflow", part) if line]
        table = pd.DataFrame(rows, columns=["id", "label", "text"])
        unquoted = table["text"].str.replace(r'^"(.*)"$', r"\1", regex=True).str.replace('""', '"')
        return table.assign(text=unquoted)

    return with_splits(stack(read, ["train", "test"]))


def goemotions() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        return read_csv("goemotions", part, sep="\t", names=["text", "emotions", "id"], dtype=str)

    names = read_lines("goemotions", "labels")
    table = stack(read, OFFICIAL_SPLITS)
    table["emotions"] = [[names[int(n)] for n in cell.split(",")] for cell in table["emotions"]]
    return table.assign(label=table["emotions"].str[0])


def banking77() -> pd.DataFrame:
    table = stack(partial(read_csv, "banking77"), ["train", "test"])
    return with_splits(table.rename(columns={"category": "label"}))


def app_purposes() -> pd.DataFrame:
    table = read_csv("app-purposes").rename(columns={"review": "text", "class": "label"})
    return with_splits(table)


def inaugural() -> pd.DataFrame:
    # Some addresses are in Latin-1 or hold stray bytes, none of them inside a word.
    rows = [
        (content.decode(errors="replace").replace("\ufffd", " "), *name.split("-"))
        for name, content in read_zipped("inaugural", ".txt").items()
    ]
    table = pd.DataFrame(rows, columns=["text", "year", "label"])
    return table.assign(year=table["year"].astype(int), split="test")
