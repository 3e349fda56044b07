"""What scikit-learn's own checks skip for transformers of text."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.base import clone

from figlang.errors import InputError
from figlang.features import ConcretenessFeatures, FigurativeFeatures, IncongruityFeatures

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = ["I am fed", "up we go, soooo good 😍", "", "#worstdayever. It rained."]
FAMILIES = [FigurativeFeatures(), ConcretenessFeatures(), IncongruityFeatures()]
each_family = pytest.mark.parametrize("family", FAMILIES, ids=repr)


@each_family
@pytest.mark.parametrize("text", ["", "   ", None, np.nan, pd.NA, "!!!", 12345, "#_", "@sam"])
def test_an_odd_value_gets_a_finite_row(family, text):
    features = family.transform([text])
    assert features.shape == (1, len(family.get_feature_names_out()))
    assert np.isfinite(features).all()


@pytest.mark.parametrize(
    "container", [iter, np.array, pd.Series, pl.Series, lambda texts: pd.DataFrame({"a": texts})]
)
def test_any_container_gives_the_same_as_a_list(container):
    features = FigurativeFeatures()
    assert_array_equal(features.fit_transform(container(TEXTS)), features.transform(TEXTS))


def test_one_string_is_refused():
    with pytest.raises(InputError, match="one string"):
        FigurativeFeatures().fit("I love Mondays")


@each_family
def test_no_texts_give_no_rows(family):
    assert family.transform([]).shape == (0, len(family.get_feature_names_out()))


@each_family
def test_clones_and_pickles_agree_and_frames_keep_their_index(family):
    fitted = clone(family).set_output(transform="pandas").fit(TEXTS)
    table = pickle.loads(pickle.dumps(fitted)).transform(pd.DataFrame(TEXTS, list("abcd")))
    assert table.index.tolist() == list("abcd")
    assert table.columns.is_unique
    assert_array_equal(table, family.transform(TEXTS))


def test_rows_stay_in_order_across_batches():
    texts = ["good", " " * 1_000_000 + "very bad", "not so bad"]
    assert FigurativeFeatures().transform(texts)[:, 12].tolist() == [1, 2, 3]


PIECES = [
    "fed",
    "up",
    "not",
    "good",
    "gooood",
    "#",
    "-",
    " ",
    " ",
    ".",
    "😍",
    ":)",
    "İ",
    "\u0301",
    "7",
]


@given(st.lists(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), min_size=2, max_size=3))
def test_a_text_scores_the_same_alone_and_among_others(texts):
    for family in FAMILIES:
        together = family.transform(texts)
        assert np.isfinite(together).all()
        assert_array_equal(together[-1:], family.transform(texts[-1:]))
        assert_array_equal(together[:1], family.transform(texts[:1]))


def test_a_series_keeps_its_index():
    pytest.importorskip("sklearn", "1.8", "its set_output keeps only a DataFrame's index")
    features = FigurativeFeatures().set_output(transform="pandas")
    assert features.transform(pd.Series(TEXTS, list("abcd"))).index.tolist() == list("abcd")
