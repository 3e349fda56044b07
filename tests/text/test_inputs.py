import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from figlang.errors import InputError
from figlang.text import MAX_TEXT_LENGTH, as_texts


@pytest.mark.parametrize(
    "container",
    [tuple, iter, np.array, pd.Series, pd.DataFrame, pl.Series, pl.DataFrame, pa.array],
)
def test_any_column_reads_as_a_list(container):
    assert as_texts(container(["one", "NA"])) == ["one", "NA"]


def test_missing_values_are_empty_texts():
    assert as_texts([None, np.nan, pd.NA, pd.NaT, "nan", 0]) == ["", "", "", "", "nan", "0"]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one string", "one string"),
        (pd.DataFrame({"a": ["x"], "b": ["y"]}), "one column"),
        ({"a": "x"}, "got dict"),
        ([b"bytes"], "Decode"),
        (["fine", ["a", "list"]], "Text 2 is list"),
    ],
    ids=range(5),
)
def test_mistakes_are_named(texts, message):
    with pytest.raises(InputError, match=message):
        as_texts(texts)


def test_an_enormous_text_is_refused():
    with pytest.raises(InputError, match="limit"):
        as_texts(["a" * (MAX_TEXT_LENGTH + 1)])
