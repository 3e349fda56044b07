"""Charts as inline SVG, whose text is text: the browser sets it, in whatever script it is."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from itertools import accumulate, cycle, pairwise
from typing import TYPE_CHECKING
from xml.etree import ElementTree

import numpy as np
from markupsafe import Markup
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from figlang.findings._groups import START_OF, Group, Period, Shift

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from figlang.evaluation import Evaluation

_INK, _MUTED, _RULE, _NEGATIVE = "#1f2429", "#5b646d", "#e2e0db", "#b4432a"
_STYLE = {
    "svg.fonttype": "none",
    "font.size": 9.5,
    "text.color": _INK,
    "axes.edgecolor": _MUTED,
    "axes.labelcolor": _MUTED,
    "axes.titlesize": "medium",
    "xtick.color": _MUTED,
    "ytick.color": _MUTED,
}
_INCHES_A_LABEL = 0.95
_FEWEST_A_PERIOD = 3  # texts, on average


def worth_following(groups: Sequence[Group], shifts: Sequence[Shift]) -> list[Group]:
    """The groups that get a chart: with a text or two a period, one would show only noise."""
    shifted = {shift.group for shift in shifts}
    return [
        group
        for group in (groups if len(groups) > 1 else ())
        if group.name in shifted
        or 0 < _FEWEST_A_PERIOD * len(group.periods) <= group.negative.whole
    ]


def trend(
    name: str,
    periods: Sequence[Period],
    timeline: Sequence[Period],
    shift: Shift | None,
    size: tuple[float, float],
    top: float,
) -> Markup:
    """The negative share of each period with its interval, placed along `timeline`."""

    def draw() -> Figure:
        figure = Figure(size, layout="constrained")
        ax = figure.subplots()
        positions = _positions(timeline)
        end = max(positions.values())
        x = np.array([positions[period.start] for period in periods])
        value, low, high = np.array([(s.value, s.low, s.high) for *_, s in periods]).T
        ax.vlines(x, low, high, _NEGATIVE, alpha=0.2, linewidth=min(size[0] * 26 / end, 7))
        gaps = np.flatnonzero(np.diff(x) > 1) + 1
        line = np.insert(np.array([x, value]), gaps, np.nan, axis=1)
        ax.plot(*line, "o-", color=_NEGATIVE, linewidth=1.4, markersize=3.5, clip_on=False)
        if shift:
            ax.axvline(positions[shift.since.start] - 0.5, color=_INK, linewidth=0.9, dashes=(3, 3))
        spacing = end * _INCHES_A_LABEL / (size[0] - 0.5)
        labelled = {1: timeline[0].label}
        for period in timeline:
            if positions[period.start] >= max(labelled) + spacing:
                labelled[positions[period.start]] = period.label
        ax.set_xticks(list(labelled), list(labelled.values()))
        ax.set(xlim=(0.4, end + 0.6), ylim=(0, min(top * 1.1, 1)), axisbelow=True)
        ax.yaxis.set_major_locator(MaxNLocator(4 if size[1] > 2 else 2, steps=[1, 2, 2.5, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.grid(axis="y", color=_RULE)
        ax.tick_params(axis="y", length=0)
        ax.spines[["top", "left", "right"]].set_visible(False)
        return figure

    return _svg(name, draw)


def roc(evaluations: "Evaluation | Mapping[str, Evaluation]") -> Markup:
    from figlang.evaluation import plot_roc

    def draw() -> Figure:
        figure = plot_roc(evaluations, ax := _square())
        # The curves differ in their dashes too, for readers and printers without colour.
        keys = ax.get_legend().get_lines()  # type: ignore[union-attr]
        for curve, key, dashes in zip(ax.lines[1:], keys, cycle(("-", "--", ":", "-."))):
            curve.set(linestyle=dashes)
            key.set(linestyle=dashes)
        return figure

    return _svg("roc", draw)


def confusion(evaluation: "Evaluation") -> Markup:
    from figlang.evaluation import plot_confusion

    few = len(evaluation.classes) <= 4
    return _svg("confusion", lambda: plot_confusion(evaluation, _square() if few else None))


def _square() -> "Axes":
    return Figure((4.2, 4.2), layout="constrained").subplots()


def _positions(timeline: Sequence[Period]) -> dict[date, int]:
    """Each period's place, from 1. A stretch with no texts takes one place, however long it is."""
    steps = [
        1 if START_OF[later.unit](later.start - timedelta(days=1)) == earlier.start else 2
        for earlier, later in pairwise(timeline)
    ]
    return dict(zip((p.start for p in timeline), accumulate(steps, initial=1), strict=True))


def _svg(name: str, draw: Callable[[], Figure]) -> Markup:
    """Draw a figure, whatever the user's matplotlib settings. `name` keeps its ids apart."""
    file = io.BytesIO()
    with style.context(["default", _STYLE | {"svg.hashsalt": name}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        draw().savefig(file, format="svg", transparent=True)
    root = ElementTree.fromstring(file.getvalue())
    for element in root.iter():
        # HTML needs no namespaces, and the page's policy allows no style but its own sheet.
        element.tag = _local(element.tag)
        element[:] = [child for child in element if _local(child.tag) not in ("metadata", "style")]
        element.attrib = {_local(key): value for key, value in element.attrib.items()}
        for rule in filter(str.strip, element.attrib.pop("style", "").split(";")):
            key, value = map(str.strip, rule.split(":", 1))
            if key != "font-family":
                element.set(key, value)
        if element.tag == "g":
            element.attrib.pop("id", None)
    root.attrib = {"viewBox": root.attrib["viewBox"], "class": "chart", "aria-hidden": "true"}
    return Markup(ElementTree.tostring(root, "unicode"))


def _local(name: str) -> str:
    return name.rpartition("}")[2]
