"""A cell is one system on one corpus with one seed: the unit of work that a run can resume."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from benchmarks import harness
from benchmarks.deep import vectors
from figlang import datasets
from figlang._arrays import IntArray
from figlang.deep import Embedding, TrainedVectors

SEEDS = (0, 1, 2)
NOT_MEASURED = "not measured"

#: A cell's figures by name. An ensemble's cell also holds its members', under their names.
Scores = dict[str, Any]


class Cell(NamedTuple):
    corpus: str
    system: str
    seed: int = 0

    def __str__(self) -> str:
        return "/".join(map(str, self))


class _MissingCellError(Exception):
    pass


@dataclass
class Run:
    """The data and settings of a full run, or of a quick one that only shows the code to work."""

    quick: bool = False
    complete: bool = False
    _finished: dict[Cell, Scores] = field(default_factory=dict)

    def frame(self, corpus: str, split: str) -> pd.DataFrame:
        table = datasets.load_frame(corpus, split)
        if not self.quick:
            return table
        short = table[table["text"].str.count(" ").between(9, 13)]
        return short.sample(min(60, len(short)), random_state=0).reset_index(drop=True)

    def folds(self, labels: Sequence[int]) -> Iterator[tuple[IntArray, IntArray]]:
        splitter = StratifiedKFold(2 if self.quick else 10, shuffle=True, random_state=0)
        return splitter.split(labels, labels)

    def static(self) -> Embedding:
        return TrainedVectors(size=8, epochs=1) if self.quick else vectors.glove()

    def contextual(self, encoder: Embedding) -> Embedding:
        return self.static() if self.quick else encoder

    def training(self, seed: int) -> dict[str, Any]:
        return {"random_state": seed} | ({"epochs": 1} if self.quick else {})

    def measure(self, cell: Cell, compute: Callable[["Run", Cell], Scores]) -> Scores:
        """Return a cell's figures and its ``cpu_seconds``, computing them if need be."""

        def timed() -> Scores:
            start = time.process_time()
            return compute(self, cell) | {"cpu_seconds": time.process_time() - start}

        if cell not in self._finished:
            self._finished[cell] = timed() if self.quick else harness.cached("deep", cell, timed)
        return self._finished[cell]

    def finished(self, cell: Cell) -> Scores | None:
        """Return a cell's figures if it has been measured."""

        def refuse(run: Run, cell: Cell) -> Scores:
            raise _MissingCellError

        with suppress(_MissingCellError):
            return self.measure(cell, refuse)
        return None

    def found(self, corpus: str, system: str) -> list[Scores]:
        """Return the figures of each seed that has been measured."""
        return list(filter(None, (self.finished(Cell(corpus, system, seed)) for seed in SEEDS)))

    def record(self, name: str, **table: Any) -> None:
        command = "python -m benchmarks.deep"
        harness.record(name, **table, command=command, save=self.complete)


def mean(results: Sequence[Scores], *path: str) -> float:
    """The mean over seeds of the figure that `path` leads to."""
    return float(np.array([reduce(getitem, path, scores) for scores in results]).mean())


def figures(results: Sequence[Scores], *paths: Sequence[str]) -> list[Any]:
    """A row's figures, with their deviation where there are several seeds; dashes if none."""
    if len(results) < 2:
        return [mean(results, *path) if results else None for path in paths]
    values = ([mean([scores], *path) for scores in results] for path in paths)
    return [f"{np.mean(seeds):.3f} ± {np.std(seeds, ddof=1):.3f}" for seeds in values]


def seeds(results: Sequence[Scores]) -> int | str:
    """What a row's Seeds column says."""
    return len(results) or NOT_MEASURED
