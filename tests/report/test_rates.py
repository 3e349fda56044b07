import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from figlang.analysis import Analysis, Metaphor, Results
from figlang.errors import InputError
from figlang.report import keyness, rates


def speech(words, **uses):
    domains = {"road": "journey", "roads": "journey", "battle": "war"}
    metaphors = [
        Metaphor(0, 0, word, 1.0, "NOUN", 0.9 if word == "battle" else 0.0, domains[word])
        for word, count in uses.items()
        for _ in range(count)
    ]
    return Analysis("", n_words=words, metaphors=metaphors)


def test_intervals_widen_when_figures_cluster_in_a_few_documents():
    even = [speech(1000, road=10)] * 20
    clustered = [speech(1000, road=100)] * 2 + [speech(1000)] * 18
    table = rates(even + clustered, by=["even"] * 20 + ["clustered"] * 20).xs("metaphor", level=1)
    assert table["per_1000"].tolist() == [10, 10]
    # The number of rich documents drawn is binomial(20, 0.1), whose 97.5th percentile is 5.
    assert table[["low", "high"]].to_numpy().tolist() == [[10, 10], [0, 25]]


def test_the_parts_of_a_document_are_resampled_together():
    parts = [speech(100, road=1, battle=1), speech(100), Analysis("", skipped="empty")]
    row = rates(parts, documents=["a", "A ", "b"]).loc[("all", "fresh metaphor")]
    assert row[["documents", "words", "per_1000"]].tolist() == [1, 200, 5]
    assert np.isnan(row["low"])
    assert rates(parts, of="domain").loc["all", "count"].to_dict() == {"journey": 1, "war": 1}


def test_keyness_is_the_g_test_with_a_log_ratio():
    speeches = [speech(500, road=6, battle=1), speech(500, roads=2), speech(4000, road=4, battle=9)]
    road, battle = keyness(iter(speeches), by=["Jo", "Jo", "Al"]).itertuples()
    expected = chi2_contingency([[8, 992], [4, 3996]], False, "log-likelihood").statistic
    assert (road.group, road.figure, road.documents, road.log_ratio) == ("Jo", "road", 2, 3)
    assert road.log_likelihood == pytest.approx(expected)
    assert (battle.group, battle.figure, battle.rest_per_1000) == ("Al", "battle", 1)
    assert keyness(speeches, ["Jo", "Jo", "Al"], of="domain")["figure"].tolist() == [
        "journey",
        "war",
    ]


@pytest.mark.parametrize(
    ("by", "message"),
    [
        (["Jo"], "1 value for 2 texts"),
        (["Jo", "jo"], "fewer than two"),
        ("speaker", "not a column"),
        (pd.Series(["Jo", "Al"], [1, 0]), "index"),
    ],
)
def test_mistakes_are_named(by, message):
    with pytest.raises(InputError, match=message):
        keyness(Results([speech(9), speech(9)], {}, pd.Index([0, 1])), by)
