"""One model on one split."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

from benchmarks import harness
from figlang import Analyzer, datasets
from figlang.metrics import bootstrap

COMPARED = ["Corpus", "Metric", "First model", "Built-in model", "Difference"]
CANDIDATES = "Seed 0; the model card lists the candidates, of which only this was scored on test."


class Measure(NamedTuple):
    """A table's row: ``metric(labels, found)``, and a published figure to read it beside."""

    corpus: str
    name: str
    metric: Callable[[Any, Any], float]
    labels: Any
    found: Any
    reference: str | None = None


class Run:
    """Analyzes each corpus once, and records tables only for the built-in model on test data."""

    def __init__(self, model: str | None, split: str) -> None:
        self.model, self.split = model, split
        self._frames: dict[tuple[str, str], pd.DataFrame] = {}

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer(self.model)

    def frame(self, corpus: str, split: str | None = None) -> pd.DataFrame:
        """A corpus's results and its own columns. A skipped text is neutral, not sarcastic."""
        key = (corpus, split or self.split)
        if key not in self._frames:
            table = datasets.load_frame(*key)
            self._frames[key] = self.results(table["text"]).join(table, rsuffix="_given")
        return self._frames[key]

    def results(self, texts: Sequence[str]) -> pd.DataFrame:
        """The results for some texts, and whether each is ``flagged`` as ironic or sarcastic."""
        frame = self.analyzer(list(texts)).to_frame()
        frame = frame.fillna({"sentiment": "neutral", "polarity": 0, "irony": 0, "sarcasm": 0})
        return frame.assign(flagged=frame[["irony", "sarcasm"]].max(axis=1) >= 0.5)

    def record(self, name: str, title: str, columns: list[str], rows: Any, method: str) -> None:
        harness.record(
            f"analysis-{name}",
            topic="Analysis",
            title=title,
            columns=columns,
            rows=rows,
            method=f"{method} Model `{self.analyzer.method['model']}`. {CANDIDATES}",
            save=self.model is None and self.split == "test",
        )


def compared(ours: Iterable[Measure], first: Iterable[Measure]) -> list[list[Any]]:
    """Rows of corpus, metric, the first model's figure, ours, and the paired difference."""
    return [
        [
            new.corpus,
            new.name,
            float(old.metric(old.labels, old.found)),
            bootstrap(new.metric, new.labels, new.found),
            bootstrap(new.metric, new.labels, new.found, baseline=old.found),
        ]
        for new, old in zip(ours, first, strict=True)
    ]


def mean(_: Any, found: Any) -> float:
    """A share, as a metric."""
    return float(np.mean(found))


def best_threshold(labels: Any, scores: Any) -> float:
    """The threshold with the best F1, smoothed over its neighbours against a small set's noise."""
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    f1 = pd.Series(2 * precision * recall / (precision + recall + 1e-12))[:-1]
    smooth = f1.rolling(len(f1) // 10 + 1, center=True, min_periods=1).mean()
    return float(thresholds[smooth.argmax()])


def share(flags: Any) -> str:
    """A percentage with its interval."""
    return f"{bootstrap(mean, flags, np.asarray(flags, float)):.1%}"
