"""Rank models, and test the gaps between them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.evaluation._evaluation import Evaluation


class Comparison(pd.DataFrame):
    """A DataFrame whose ``to_latex`` and ``to_markdown`` are rounded and escaped for a paper."""

    @property
    def _constructor(self) -> type["Comparison"]:
        return Comparison

    def to_latex(self, *args: Any, **options: Any) -> Any:
        """Return a ``tabular`` that needs the booktabs package."""
        layout = {"escape": True, "index": False, "column_format": "l" + "r" * self.shape[1]}
        # A bare < prints as an upside-down exclamation mark in LaTeX's default encoding.
        table = self._rounded().replace("<0.001", "under 0.001").reset_index()
        return table.to_latex(*args, **layout | options)

    def to_markdown(self, *args: Any, **options: Any) -> Any:
        """Return a pipe table."""
        table = self._rounded().rename(index=lambda name: str(name).replace("|", r"\|"))
        layout = {"disable_numparse": True, "colalign": ["left"] + ["right"] * self.shape[1]}
        return table.to_markdown(*args, **layout | options)

    def _rounded(self) -> pd.DataFrame:
        table = pd.DataFrame(self).map(lambda x: f"{x:z.3f}" if isinstance(x, float) else x)
        if "p_value" in table:
            table["p_value"] = table["p_value"].mask(self["p_value"] < 0.001, "<0.001")
        return table.replace("nan", "")


def compare(evaluations: Mapping[str, Evaluation], *, baseline: str | None = None) -> Comparison:
    """Rank several models' evaluations on the same texts, best first.

    Parameters
    ----------
    evaluations : mapping from names to Evaluation
    baseline : str, optional
        The model to measure the others against, in place of the best. Choose it before you see
        the scores.

    Returns
    -------
    Comparison
        A DataFrame with a row a model, and its scores. ``behind_best`` is the gap in the first
        score, and ``behind_low`` and ``behind_high`` are its paired 95% interval. With a baseline
        they are ``change``, ``change_low`` and ``change_high``. ``p_value`` is that of
        `Evaluation.p_value`, with Holm's correction: for every pair of models, since any could have
        come first, or with a baseline for the number of others.

    Examples
    --------
    >>> truth = [0, 1] * 20
    >>> table = compare({"ones": Evaluation(truth, [1] * 40), "right": Evaluation(truth, truth)})
    >>> print(table[["macro_f1", "behind_best", "p_value"]].to_markdown())
    | model   |   macro_f1 |   behind_best |   p_value |
    |:--------|-----------:|--------------:|----------:|
    | right   |      1.000 |         0.000 |           |
    | ones    |      0.333 |         0.667 |    <0.001 |
    """
    if len({result.regression for result in evaluations.values()}) != 1:
        raise InputError("compare needs evaluations, all of classifiers or all of regressors.")
    if baseline is not None and baseline not in evaluations:
        raise InputError(f"There is no model {baseline!r}. Choose from: {list(evaluations)}.")
    table = Comparison(
        [
            {name: metric(*pair) for name, (metric, *pair) in result._measures().items()}
            for result in evaluations.values()
        ],
        pd.Index(evaluations, name="model"),
    )
    lower_is_better = "mse" in table
    table = table.sort_values(table.columns[0], ascending=lower_is_better, kind="stable")
    ranked, count = [evaluations[name] for name in table.index], len(table)
    reference = table.index[0] if baseline is None else baseline
    anchor, others = evaluations[reference], table.index != reference
    if baseline is None:
        gaps = [r.gain_over(anchor) if lower_is_better else anchor.gain_over(r) for r in ranked]
        table[["behind_best", "behind_low", "behind_high"]] = gaps
    else:
        table[["change", "change_low", "change_high"]] = [r.gain_over(anchor) for r in ranked]
    p_values = np.array([anchor.p_value(evaluations[name]) for name in table.index[others]])
    n_tests = count * (count - 1) // 2 if baseline is None else count - 1
    table.loc[others, "p_value"] = holm(p_values, n_tests)
    return table


def holm(p_values: FloatArray, n_tests: int) -> FloatArray:
    """Correct p-values by Holm's method. Tests that were not made count as if they gave 1.

    >>> holm(np.array([0.04, 0.01]), 3).round(2).tolist()
    [0.08, 0.03]
    """
    order = np.argsort(p_values)
    corrected = np.maximum.accumulate(p_values[order] * (n_tests - np.arange(len(order))))
    return np.minimum(corrected, 1)[np.argsort(order)]
