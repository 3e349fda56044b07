"""One model on one split."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

from benchmarks import harness
from figlang import Analyzer, datasets
from figlang.metrics import Estimate, bootstrap

CANDIDATES = "One training run (seed 0), chosen on dev data among the candidates in the model card."


class Run:
    """Analyzes each corpus once, and records tables only for the built-in model on test data."""

    def __init__(self, model: str | None, split: str) -> None:
        self.model, self.split = model, split
        self._frames: dict[tuple[str, str], pd.DataFrame] = {}

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer(self.model)

    def frame(self, corpus: str, split: str | None = None) -> pd.DataFrame:
        """A corpus's results with its ``label``. A skipped text is neutral and not sarcastic."""
        key = (corpus, split or self.split)
        if key not in self._frames:
            texts, labels = datasets.load(*key)
            self._frames[key] = self.results(texts).assign(label=labels)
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


def best_threshold(labels: Any, scores: Any) -> float:
    """The threshold with the best F1, smoothed over its neighbours against a small set's noise."""
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    f1 = pd.Series(2 * precision * recall / (precision + recall + 1e-12))[:-1]
    smooth = f1.rolling(len(f1) // 10 + 1, center=True, min_periods=1).mean()
    return float(thresholds[smooth.argmax()])


def share(flags: Any) -> str:
    """A percentage with its interval."""
    found: Estimate = bootstrap(lambda true, _: np.mean(true), np.asarray(flags, float), flags)
    return f"{found:.1%}"
