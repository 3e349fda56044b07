import numpy as np
import pandas as pd
import polars as pl
import pytest

from figlang.errors import InputError
from figlang.models import encode_labels, stratified_folds


@pytest.mark.parametrize("container", [list, iter, np.array, pd.Series, pl.Series, pd.Categorical])
@pytest.mark.parametrize("labels", [["yes", "no", "yes"], [True, False, True], [7, 1, 7]])
def test_labels_keep_their_type(container, labels):
    classes, codes = encode_labels(container(labels), 3)
    assert repr(classes[codes].tolist()) == repr(labels)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["yes", " ", "no"], "Label 2 is missing"),
        ([[1], [1, 2], [2]], "a list of labels"),
        (["spam"] * 3, "only one class, 'spam'"),
        (["a", None, "b"], "Label 2 is missing"),
        (["a", "b", np.nan], "Label 3 is missing"),
        (["a", 1, "b"], "mix text and numbers"),
        ([0.5, 1.5, 2], "polarity"),
        (["a", "b"], "3 rows and 2 labels"),
        ([[1, 0]] * 3, "one label for each row"),
    ],
)
def test_bad_labels_are_named(labels, message):
    with pytest.raises(InputError, match=message):
        encode_labels(labels, 3)


def test_a_small_class_means_fewer_folds_or_a_message_with_its_name():
    assert len(stratified_folds(5, *encode_labels(["a"] * 9 + ["b"] * 3, 12))) == 3
    with pytest.raises(InputError, match="'rare' has only 1"):
        stratified_folds(5, *encode_labels(["a"] * 9 + ["rare"], 10))
