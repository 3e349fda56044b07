import io

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from figlang.errors import InputError
from figlang.evaluation import (
    Evaluation,
    compare,
    cross_evaluate,
    evaluate,
    plot_confusion,
    plot_roc,
)

TEXTS = [f"{word} {thing}" for thing in ("tea", "jam", "bus", "pie") for word in ("bad", "good")]
LABELS = ["no", "yes"] * 4


def noisy(classes, size=200):
    rng = np.random.default_rng(0)
    codes = rng.integers(len(classes), size=size)
    votes = rng.integers(1, 4, (size, len(classes))) + np.eye(len(classes))[codes]  # with ties
    probabilities = votes / votes.sum(axis=1, keepdims=True)
    return Evaluation(
        np.take(classes, codes), np.take(classes, votes.argmax(axis=1)), probabilities
    )


@pytest.mark.parametrize("classes", [[False, True], ["a", "b", "c"]])
def test_scores_equal_scikit_learns(classes):
    result = noisy(classes)
    true, predicted = result.y_true, result.y_pred
    ranks = result.probabilities if len(classes) > 2 else result.probabilities[:, 1]
    assert {name: score.value for name, score in result.scores.items()} == approx(
        {
            "macro_f1": metrics.f1_score(true, predicted, average="macro"),
            "weighted_f1": metrics.f1_score(true, predicted, average="weighted"),
            "accuracy": metrics.accuracy_score(true, predicted),
            "auc": metrics.roc_auc_score(true, ranks, multi_class="ovr"),
        }
    )
    accuracy, low, high = result.scores["accuracy"]
    assert (high - low) / 2 == approx(1.96 * np.sqrt(accuracy * (1 - accuracy) / 200), rel=0.15)


def test_mistakes_come_most_confident_first():
    probabilities = [[0.4, 0.6], [0.9, 0.1], [0.2, 0.8]]
    result = Evaluation(list("aba"), list("bab"), probabilities, texts=["one", "two", "three"])
    assert result.mistakes(2)["text"].to_dict() == {1: "two", 2: "three"}
    assert result.mistakes()["probability"].tolist() == [0.9, 0.8, 0.6]


def test_a_regressor_is_scored_by_its_errors():
    result = Evaluation([1, 2, 3, 4], [1, 2.5, 3, 2], regression=True)
    assert (result.scores["mse"].value, result.scores["mae"].value) == (4.25 / 4, 2.5 / 4)
    assert result.mistakes()["error"].tolist() == [-2, 0.5]
    assert compare({"ours": result, "flat": Evaluation([1, 2, 3, 4], [0] * 4, regression=True)})[
        "behind_best"
    ].to_dict() == {"ours": 0, "flat": 7.5 - 4.25 / 4}


def test_a_class_that_the_model_never_saw_counts_against_it():
    model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(TEXTS, LABELS)
    result = evaluate(model, iter(["good", "bad", "good"]), ["yes", "no", "maybe"])
    assert result.by_class()["f1"].to_dict() == approx({"no": 1, "yes": 2 / 3, "maybe": 0})
    assert result.confusion().loc["maybe"].tolist() == [0, 1, 0]
    with pytest.raises(InputError, match="labels that the model was trained on"):
        evaluate(model, ["good"], [1])


def test_cross_evaluation_keeps_the_rows_in_order():
    model = make_pipeline(CountVectorizer(), LogisticRegression())
    folds = KFold(4, shuffle=True, random_state=1)
    result = cross_evaluate(model, TEXTS, LABELS, cv=folds)
    expected = cross_val_predict(model, TEXTS, LABELS, cv=folds, method="predict_proba")
    np.testing.assert_allclose(result.probabilities, expected)
    assert (result.texts, result.y_true.tolist()) == (TEXTS, LABELS)
    regressor = make_pipeline(CountVectorizer(), Ridge())
    assert cross_evaluate(regressor, TEXTS, [0, 1] * 4).scores["correlation"].value > 0.9


def test_comparison_tells_a_real_gap_from_noise():
    truth = np.arange(200) % 2

    def wrong_on(rows):
        return Evaluation(truth, np.where(np.isin(np.arange(200), rows), 1 - truth, truth))

    table = compare(
        {"far": wrong_on(range(60)), "near": wrong_on(range(20, 42)), "best": wrong_on(range(20))}
    )
    assert table.index.tolist() == ["best", "near", "far"]
    assert table["behind_best"].tolist() == approx([0, 0.01, 0.2])
    assert (table["behind_low"] > 0).tolist() == [False, False, True]


def test_plots_show_the_counts_and_keep_labels_as_text():
    result = noisy(["$\\broken{$", "_plain", "z"])
    roc, confusion = plot_roc(result), plot_confusion(result)
    assert len(roc.axes[0].get_legend().texts) == 3
    counts = [int(text.get_text().split()[0]) for text in confusion.axes[0].texts]
    assert counts == metrics.confusion_matrix(result.y_true, result.y_pred).ravel().tolist()
    for figure in roc, confusion:
        figure.savefig(io.BytesIO(), format="svg")
    with pytest.raises(InputError, match="needs probabilities"):
        plot_roc(Evaluation([0, 1], [0, 1]))
