"""What the corpus readers share."""

import csv
import io
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

import pandas as pd

from figlang.datasets._splits import split_of
from figlang.resources import read_bytes

OFFICIAL_SPLITS = ("train", "dev", "test")


def read_csv(name: str, part: str = "all", **options: Any) -> pd.DataFrame:
    """Read a published table, in which ``null`` and ``NA`` are words."""
    return pd.read_csv(io.BytesIO(read_bytes(name, part)), na_filter=False, **options)


def read_tsv(name: str, part: str = "all", **options: Any) -> pd.DataFrame:
    """Read a published table of tab-separated cells, in which quotes are text."""
    return read_csv(name, part, sep="\t", quoting=csv.QUOTE_NONE, **options)


def stack(
    read: Callable[[str], pd.DataFrame], parts: Iterable[str], column: str = "split"
) -> pd.DataFrame:
    """Read several files into one table, with each row's file named in `column`."""
    return pd.concat([read(part).assign(**{column: part}) for part in parts], ignore_index=True)


def read_zipped(name: str, suffix: str, part: str = "all") -> dict[str, bytes]:
    """The members of a published zip file whose names end in `suffix`, by their stems."""
    with ZipFile(io.BytesIO(read_bytes(name, part))) as archive:
        paths = [path for path in sorted(archive.namelist()) if path.endswith(suffix)]
        return {
            PurePosixPath(path).stem: archive.read(path)
            for path in paths
            if not path.startswith("__MACOSX") and "README" not in path
        }


def with_splits(table: pd.DataFrame) -> pd.DataFrame:
    """The rows that have a text, split by the rule unless their corpus holds them out itself."""
    table = table.assign(text=table["text"].str.strip())
    table = table[table["text"] != ""]
    if "split" not in table:
        return table.assign(split=table["text"].map(split_of))
    if (table["split"] == "dev").any():
        return table
    is_dev = (table["split"] == "train") & (table["text"].map(split_of) == "dev")
    return table.assign(split=table["split"].mask(is_dev, "dev"))
