"""What the corpus readers share."""

import csv
import io
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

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
