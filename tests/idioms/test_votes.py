import numpy as np
import pandas as pd
import pytest
from nltk.metrics.agreement import AnnotationTask

from figlang.errors import InputError
from figlang.idioms import krippendorff_alpha, majority_labels, triples_from_votes


def test_alpha_with_missing_votes_equals_nltks():
    random = np.random.default_rng(0)
    votes = np.where(random.random((60, 5)) < 0.6, random.integers(3, size=(60, 1)), 2.0)
    votes[random.random(votes.shape) < 0.4] = np.nan
    cast = [(coder, item, vote) for (item, coder), vote in np.ndenumerate(votes) if vote == vote]
    expected = pytest.approx(AnnotationTask(cast).alpha())
    assert krippendorff_alpha(votes) == expected
    assert krippendorff_alpha(pd.DataFrame(votes).astype({0: "Int64"})) == expected


def test_alpha_needs_something_to_disagree_on():
    with pytest.raises(InputError, match="undefined"):
        krippendorff_alpha([["a", "a"], ["b", None]])


def test_a_majority_leads_alone_with_at_least_half():
    votes = [
        ["a", "A ", "b", "c"],
        ["a", "a", "b", "b"],
        ["a", "a", "b", "c", "d"],
        [None],
        [0, ""],
    ]
    assert majority_labels(votes) == ["a", None, None, None, 0]


def test_triples_skip_missing_votes():
    votes = pd.DataFrame(
        [["Positive", "negative", "ambiguous", "neutral"], ["negative", None, "", None]]
    )
    assert triples_from_votes(votes).tolist() == [[0.25, 0.25, 0.5], [0, 1, 0]]


@pytest.mark.parametrize(
    ("votes", "message"),
    [
        ([["positive"], ["good"]], "Item 2 has the vote 'good'"),
        ([[None]], "no votes"),
        (["a"], "row"),
    ],
)
def test_bad_votes_are_named(votes, message):
    with pytest.raises(InputError, match=message):
        triples_from_votes(votes)


@pytest.mark.parametrize("function", [krippendorff_alpha, majority_labels, triples_from_votes])
def test_a_column_of_names_is_not_an_annotator(function):
    votes = ["positive", "negative"] * 3
    table = pd.DataFrame({"idiom": list("abcdef"), "ann": votes, "bob": votes})
    with pytest.raises(InputError, match='"idiom" differs in every row'):
        function(table)
    assert krippendorff_alpha(table.set_index("idiom")) == 1
