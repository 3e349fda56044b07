import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score, recall_score

from figlang import datasets, metrics
from figlang.errors import InputError

LABELS = st.sampled_from(["a", "b", "c"])


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(LABELS, LABELS), min_size=1))
def test_scores_equal_scikit_learns(pairs):
    true, predicted = map(list, zip(*pairs, strict=True))
    f1 = dict(
        zip(sorted({*true, *predicted}), f1_score(true, predicted, average=None), strict=True)
    )
    assert metrics.positive_f1(true, predicted, true[0]) == pytest.approx(f1[true[0]])
    assert metrics.macro_f1(true, predicted) == pytest.approx(np.mean(list(f1.values())))
    assert metrics.weighted_f1(true, predicted) == pytest.approx(np.mean([f1[t] for t in true]))
    recall = recall_score(true, predicted, labels=sorted(set(true)), average="macro")
    assert metrics.macro_recall(true, predicted) == pytest.approx(recall)


def test_polarity_predictions_are_rounded_with_halves_up():
    gold, predicted = [1, -2, 2], [0.5, -1.5, 2.5]  # scored as 1, -1, 3
    assert metrics.polarity_mse(gold, predicted) == pytest.approx(2 / 3)
    assert metrics.polarity_cosine(gold, predicted) == pytest.approx(9 / (3 * 11**0.5))
    assert metrics.polarity_cosine(gold, [0.1, 0.2, -0.3]) == 0


def test_constant_answers_score_as_the_official_scorer_has_them(corpora):
    _, gold = datasets.load("semeval2015", "test")
    assert metrics.polarity_cosine(gold, [-2] * 4000) == pytest.approx(0.547, abs=5e-4)
    assert metrics.polarity_mse(gold, [-2] * 4000) == pytest.approx(4.066, abs=5e-4)


@pytest.mark.parametrize(
    ("metric", "true", "predicted", "message"),
    [
        (metrics.macro_f1, [1, 0], [1], "2 items and y_pred has 1"),
        (metrics.polarity_mse, [], [], "empty"),
        (metrics.macro_f1, ["1", "0"], [1, 0], "mix text and numbers"),
        (metrics.macro_f1, [1, 0], [[0.1, 0.9], [0.8, 0.2]], "one label a text"),
        (metrics.positive_f1, ["yes", "no"], ["no", "no"], "positive="),
        (metrics.token_f1, [[1], [0, 1]], [[1, 0], [1]], "Sentence 1"),
    ],
)
def test_mismatched_arguments_are_explained(metric, true, predicted, message):
    with pytest.raises(InputError, match=message):
        metric(true, predicted)


def test_the_interval_of_an_accuracy_is_the_binomial_one():
    # 1.96 * sqrt(0.8 * 0.2 / 400) = 0.039
    true = pd.Series([1] * 400, index=range(1000, 1400))
    estimate = metrics.bootstrap(accuracy_score, true, [1] * 320 + [0] * 80)
    assert estimate == pytest.approx((0.8, 0.761, 0.839), abs=0.005)


def test_a_gain_is_measured_on_the_same_resamples():
    true, predicted = [0, 1, 1, 0] * 5, [0, 1, 0, 1] * 5
    assert metrics.bootstrap(metrics.macro_f1, true, predicted, baseline=predicted) == (0, 0, 0)
    assert metrics.bootstrap(metrics.macro_f1, true, true, baseline=predicted).value == 0.5


def test_sentences_are_resampled_whole():
    # Every sentence has an F1 of 0.5, and so has every set of whole sentences.
    true, predicted = [[1, 1, 0], [1, 1, 0, -1]] * 5, [[1, 0, 1], [1, 0, 1, 1]] * 5
    estimate = metrics.bootstrap(metrics.token_f1, true, predicted, n_resamples=50)
    assert f"{estimate:.1f}" == "0.5 (0.5–0.5)"
