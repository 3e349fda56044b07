"""Predictions beside the truth, and what can be read from the two."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from figlang._arrays import BoolArray, FloatArray
from figlang.errors import InputError
from figlang.metrics import Estimate, bootstrap, macro_f1, weighted_f1
from figlang.models import as_labels
from figlang.models._fitting import encode_groups
from figlang.text import as_texts

Metric = Callable[[Any, Any], float]

_SHUFFLES = 100  # rounds of as many, so that a p-value can be as low as 1 in 10,000


class Evaluation:
    """A model's predictions beside the true labels. Printing one shows its scores.

    `evaluate` makes one from a model. Make one yourself to score predictions from anywhere.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_texts,)
    probabilities : array-like of shape (n_texts, n_classes), optional
        Needed for ROC curves, and to rank mistakes by confidence.
    classes : array-like, optional
        The order of the columns of `probabilities`; by default, the sorted labels.
    texts : iterable of str, optional
    groups : array-like of shape (n_texts,), optional
        Such as authors. Intervals and tests treat each group, and not each text, as independent.
    rows : array-like of int, optional
        Which text each prediction is for, if some have several, as from repeated folds.
    regression : bool, default=False
        Whether the labels are scores rather than classes.

    Examples
    --------
    >>> result = Evaluation(["yes", "yes", "no", "no"], ["yes", "no", "no", "no"])
    >>> result.scores["accuracy"].value, result.confusion().loc["yes", "no"].item()
    (0.75, 1)
    """

    def __init__(
        self,
        y_true: Iterable[Any],
        y_pred: Iterable[Any],
        probabilities: ArrayLike | None = None,
        *,
        classes: Iterable[Any] | None = None,
        texts: Iterable[Any] | None = None,
        groups: Iterable[Any] | None = None,
        rows: ArrayLike | None = None,
        regression: bool = False,
    ) -> None:
        self.y_true, self.y_pred = self._read(y_true), self._read(y_pred)
        self.texts = None if texts is None else as_texts(texts)
        self.probabilities = None if probabilities is None else np.asarray(probabilities, float)
        self.regression = regression
        self.rows = np.arange(len(self.y_true)) if rows is None else np.asarray(rows)
        self.groups = encode_groups(groups, len(self.y_true))
        columns = (self.y_true, self.y_pred, self.probabilities, self.texts, self.rows)
        if (
            len(sizes := {len(column) for column in columns if column is not None}) > 1
            or 0 in sizes
        ):
            raise InputError(
                f"There are {len(self.y_true)} labels and {len(self.y_pred)} predictions. "
                "Pass one label, prediction and text for each row, and at least one row."
            )
        if (self.y_true.dtype.kind in "UT") != (self.y_pred.dtype.kind in "UT"):
            raise InputError(
                f"The labels look like {self.y_true.tolist()[0]!r} and the predictions like "
                f"{self.y_pred.tolist()[0]!r}. Use the labels that the model was trained on."
            )
        self.classes: list[Any] = []
        if not regression:
            self._set_classes(classes)

    _read = staticmethod(as_labels)

    @property
    def _units(self) -> NDArray[Any]:
        """What each prediction is resampled with."""
        return self.rows if self.groups is None else self.groups

    def _set_classes(self, given: Iterable[Any] | None) -> None:
        """Put the model's classes first, and then any that it never saw and so never predicts."""
        seen = np.union1d(self.y_true, self.y_pred).tolist()
        known = seen if given is None else as_labels(given).tolist()
        self.classes = list(dict.fromkeys(known + seen))
        if self.probabilities is not None:
            if self.probabilities.shape[1:] != (len(known),):
                raise InputError(
                    f"probabilities has the shape {self.probabilities.shape}. "
                    f"Pass a column for each of {known}."
                )
            unseen = len(self.classes) - len(known)
            self.probabilities = np.pad(self.probabilities, [(0, 0), (0, unseen)])
        indices = pd.Index(self.classes, dtype=object).get_indexer
        self._true, self._predicted = (
            indices(y.astype(object)) for y in (self.y_true, self.y_pred)
        )

    @cached_property
    def scores(self) -> dict[str, Estimate]:
        """Each score, with its 95% bootstrap interval. The first is the one to rank models by.

        For classes: ``macro_f1``, ``weighted_f1``, ``accuracy``, and with probabilities ``auc``,
        which is the mean over the classes of each against the rest. For a regressor: ``mse``,
        ``mae`` and ``correlation``.
        """
        return {name: bootstrap(*m, groups=self._units) for name, m in self._measures().items()}

    def gain_over(self, other: "Evaluation") -> Estimate:
        """Return the first score minus another model's, with an interval from paired resamples."""
        units = self._paired_units(other)
        metric = _mse if self.regression else self._class_metrics()["macro_f1"]
        return bootstrap(metric, self.y_true, self.y_pred, baseline=other.y_pred, groups=units)

    def p_value(self, other: "Evaluation") -> float:
        """Return the two-sided p-value of the gap to another model in the first score.

        This is the approximate randomisation test: how often the gap is as wide after the two
        models swap their predictions for each text, or each group, at random.
        """
        units = np.unique(self._paired_units(other), return_inverse=True)[1]
        classes = pd.Index(dict.fromkeys(self.classes + other.classes), dtype=object)
        ours, theirs = (result._terms(classes) for result in (self, other))
        swaps = sparse.csr_array((np.ones(len(units)), (units, np.arange(len(units))))) @ (
            theirs - ours
        )
        swaps = swaps[np.flatnonzero(abs(swaps).sum(axis=1))]  # the others change nothing
        totals = ours.sum(axis=0), theirs.sum(axis=0)

        def gap(moved: FloatArray) -> FloatArray:
            sums = totals[0] + moved, totals[1] - moved
            a, b = (s[:, 0] if self.regression else mean_f1(*np.hsplit(s, 2)) for s in sums)
            return abs(a - b)

        seen, rng = gap(np.zeros((1, ours.shape[1]))), np.random.default_rng(0)
        coins = (rng.integers(2, size=(_SHUFFLES, swaps.shape[0])) for _ in range(_SHUFFLES))
        as_wide = sum((gap(swapped @ swaps) >= seen * (1 - 1e-9)).sum() for swapped in coins)
        return float((as_wide + 1) / (_SHUFFLES**2 + 1))

    def _paired_units(self, other: "Evaluation") -> NDArray[Any]:
        if not np.array_equal(self.y_true, other.y_true):
            raise InputError(
                "The two evaluations have different labels. Use the same texts for both."
            )
        return min(self._units, other._units, key=lambda units: len(np.unique(units)))

    def _terms(self, classes: pd.Index) -> sparse.csr_array:
        """What each prediction adds to the sums from which the first score follows."""
        if self.regression:
            return sparse.csr_array(
                np.subtract(self.y_true, self.y_pred, dtype=float)[:, None] ** 2
            )
        true, predicted = (self._indicators(y, classes) for y in (self.y_true, self.y_pred))
        return sparse.hstack([true * predicted, true + predicted], format="csr")

    def _indicators(self, y: NDArray[Any], classes: pd.Index) -> sparse.csr_array:
        return sparse.eye_array(len(classes), format="csr")[classes.get_indexer(y.astype(object))]

    def by_class(self) -> pd.DataFrame:
        """Return each class's ``precision``, ``recall``, ``f1`` and number of ``texts``."""
        labels = self._class_numbers()
        found = precision_recall_fscore_support(
            self._true, self._predicted, labels=labels, zero_division=0
        )
        table = dict(zip(("precision", "recall", "f1", "texts"), found, strict=True))
        return pd.DataFrame(table, pd.Index(self.classes, name="class")).astype({"texts": int})

    def confusion(self) -> pd.DataFrame:
        """Return the number of texts with each true class (rows) and prediction (columns)."""
        labels = self._class_numbers()
        counts = confusion_matrix(self._true, self._predicted, labels=labels)
        rows, columns = (pd.Index(self.classes, name=name) for name in ("label", "prediction"))
        return pd.DataFrame(counts, rows, columns)

    def mistakes(self, n: int | None = 10) -> pd.DataFrame:
        """Return the worst mistakes first, indexed by their rows' positions.

        The columns are ``text``, ``label``, ``prediction``, and either ``probability``, which is
        the wrong class's, or a regressor's ``error``.
        """
        table = self._table(self.y_true, self.y_pred)
        if self.regression:
            table["error"] = self.y_pred - self.y_true.astype(float)
        elif self.probabilities is not None:
            table["probability"] = self.probabilities[np.arange(len(table)), self._predicted]
        worst = [column for column in ("error", "probability") if column in table]
        return self._worst(table[self.y_true != self.y_pred], worst, n)

    def _table(self, labels: Any, predictions: Any) -> pd.DataFrame:
        texts = {} if self.texts is None else {"text": self.texts}
        return pd.DataFrame(texts | {"label": labels, "prediction": predictions}, self.rows)

    @staticmethod
    def _worst(wrong: pd.DataFrame, by: list[str], n: int | None) -> pd.DataFrame:
        wrong = wrong.sort_values(by, ascending=False, key=abs, kind="stable")
        return wrong[~wrong.index.duplicated()].iloc[:n]

    def one_against_rest(self) -> dict[Any, tuple[BoolArray, FloatArray]]:
        """For each class that has a ROC curve: which texts are in it, and their probabilities.

        Of two classes only the second is given, since the first's curve is its mirror image.
        """
        if self.probabilities is None:
            return {}
        indices = [1] if len(self.classes) == 2 else range(len(self.classes))
        return {
            self.classes[index]: (members, self.probabilities[:, index])
            for index in indices
            if 0 < (members := self._true == index).sum() < len(members)
        }

    def __repr__(self) -> str:
        lines = [f"{name:<12} {score}" for name, score in self.scores.items()]
        return "\n".join([f"{len(np.unique(self.rows)):,} texts", *lines])

    def _class_numbers(self) -> NDArray[np.intp]:
        if self.regression:
            raise InputError("A regressor has no classes. See scores and mistakes() instead.")
        return np.arange(len(self.classes))

    def _class_metrics(self) -> dict[str, Metric]:
        return {"macro_f1": macro_f1, "weighted_f1": weighted_f1, "accuracy": _accuracy}

    def _measures(self) -> dict[str, tuple[Metric, Any, Any]]:
        measures: dict[str, tuple[Metric, Any, Any]]
        if self.regression:
            pair = self.y_true.astype(float), self.y_pred
            measures = {"mse": (_mse, *pair), "mae": (_mae, *pair)}
            varies = all(np.ptp(column) for column in pair)
            return measures | ({"correlation": (_correlation, *pair)} if varies else {})
        metrics = self._class_metrics()
        measures = {name: (metric, self._true, self._predicted) for name, metric in metrics.items()}
        if curves := self.one_against_rest().values():
            members = np.column_stack([members for members, _ in curves])
            ranks = np.column_stack([np.unique(p, return_inverse=True)[1] for _, p in curves])
            measures["auc"] = _auc, members, ranks
        return measures


def mean_f1(right: FloatArray, true_and_predicted: FloatArray) -> FloatArray:
    """Macro-F1 from counts along the last axis, over the classes that are true or predicted."""
    f1 = 2 * right / np.maximum(true_and_predicted, 1)
    return f1.sum(axis=-1) / np.maximum(np.count_nonzero(true_and_predicted, axis=-1), 1)


def _accuracy(true: NDArray[Any], predicted: NDArray[Any]) -> float:
    return float(np.mean(true == predicted))


def _mse(true: FloatArray, predicted: FloatArray) -> float:
    return float(np.mean(np.subtract(true, predicted, dtype=float) ** 2))


def _mae(true: FloatArray, predicted: FloatArray) -> float:
    return float(np.mean(abs(true - predicted)))


def _correlation(true: FloatArray, predicted: FloatArray) -> float:
    return (
        float(np.corrcoef(true, predicted)[0, 1]) if np.ptp(true) and np.ptp(predicted) else np.nan
    )


def _auc(members: BoolArray, ranks: NDArray[np.intp]) -> float:
    """Mean AUC over the columns, from ranks worked out once, so that a resample needs no sort."""
    areas = []
    for inside, rank in zip(members.T, ranks.T, strict=True):
        if inside.any() and not inside.all():
            others = np.bincount(rank[~inside], minlength=rank.max() + 1)
            beaten = others.cumsum() - others / 2  # a tie is half a win
            areas.append(beaten[rank[inside]].mean() / others.sum())
    return float(np.mean(areas)) if areas else np.nan
