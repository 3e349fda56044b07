"""ROC curves and confusion matrices, as matplotlib figures that need no display."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.metrics import auc, roc_curve

from figlang.errors import InputError
from figlang.evaluation._evaluation import Evaluation

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_LINES = ("-", "--", ":", "-.")
_LONGEST_LABEL = 24
_MOST_NUMBERED = 15  # classes, beyond which counts no longer fit in their cells


def plot_roc(
    evaluations: Evaluation | Mapping[str, Evaluation], ax: "Axes | None" = None
) -> "Figure":
    """Draw ROC curves: of the second class if there are two, and otherwise of each.

    Parameters
    ----------
    evaluations : Evaluation, or a mapping from models' names to theirs
    ax : matplotlib Axes, optional
        By default a new figure is made, without pyplot. Save it with ``savefig``.

    Returns
    -------
    matplotlib Figure

    Examples
    --------
    >>> result = Evaluation([0, 1], [0, 1], [[0.9, 0.1], [0.2, 0.8]])
    >>> plot_roc(result).axes[0].get_title()
    'ROC for the class 1'
    """
    named = evaluations if isinstance(evaluations, Mapping) else {"": evaluations}
    curves = [
        (name, label, roc_curve(*truth_and_scores)[:2])
        for name, result in named.items()
        for label, truth_and_scores in result.one_against_rest().items()
    ]
    if not curves:
        raise InputError(
            "A ROC curve needs probabilities, and texts of two classes or more. "
            "Evaluate a classifier that has predict_proba."
        )
    ax = ax or _new_axes(5.2, 5.2)
    ax.plot([0, 1], [0, 1], color="0.75", linewidth=1)
    one_class = len({label for _, label, _ in curves}) == 1
    lines, legend = [], []
    for number, (name, label, points) in enumerate(curves):
        style, colour = divmod(number, len(_COLOURS))
        lines += ax.plot(*points, color=_COLOURS[colour], linestyle=_LINES[style % len(_LINES)])
        words = [name] if name and one_class else [name, label] if name else [label]
        legend.append(f"{', '.join(map(_plain, words))} (AUC {auc(*points):.3f})")
    ax.legend(lines, legend, loc="lower right", frameon=False)
    ax.set_title(f"ROC for the class {_plain(curves[0][1])}" if one_class else "ROC for each class")
    ax.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")
    ax.set(xlim=(-0.01, 1), ylim=(0, 1.01))
    ax.spines[["top", "right"]].set_visible(False)
    return _figure_of(ax)


def plot_confusion(evaluation: Evaluation, ax: "Axes | None" = None) -> "Figure":
    """Draw the confusion matrix, shaded by each cell's share of its true class.

    Shares keep a rare class's mistakes as visible as a common one's.

    Parameters
    ----------
    evaluation : Evaluation
    ax : matplotlib Axes, optional
        By default a new figure is made, without pyplot. Save it with ``savefig``.

    Returns
    -------
    matplotlib Figure

    Examples
    --------
    >>> plot_confusion(Evaluation([0, 1], [0, 0])).axes[0].get_xlabel()
    'Prediction'
    """
    counts = evaluation.confusion().to_numpy()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    labels = list(map(_plain, evaluation.classes))
    longest = max(map(len, labels))
    side = min(2.6 + 0.6 * len(labels) + 0.06 * longest, 14)
    ax = ax or _new_axes(side, side)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts) if len(labels) <= _MOST_NUMBERED else ():
        share = shares[row, column]
        colour = "white" if share > 0.6 else "black" if count else "0.6"
        words = f"{count:,}\n{share:.0%}" if count else "0"
        ax.text(column, row, words, ha="center", va="center", color=colour)
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(labels)), labels, **(slant if longest * len(labels) > 30 else {}))
    ax.set_yticks(range(len(labels)), labels)
    ax.set(xlabel="Prediction", ylabel="True label")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return _figure_of(ax)


def _plain(label: object) -> str:
    """A label on one short line, which matplotlib will not read as mathematics."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(label)).split())
    short = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
    return short.replace("$", r"\$")


def _new_axes(width: float, height: float) -> "Axes":
    from matplotlib.figure import Figure

    return Figure((width, height), layout="constrained").subplots()


def _figure_of(ax: "Axes") -> "Figure":
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure
