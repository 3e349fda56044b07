"""What a job works out from each batch of texts."""

import copy
import hashlib
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from figlang._arrays import quantize
from figlang.analysis import Analysis, Analyzer, Results
from figlang.errors import InputError
from figlang.tables import append_columns, make_batch
from figlang.text import as_texts

Texts = Sequence[str | None]

_TOPICS = "sentence_topics"  # for the themes, and not for the output
_ROW = pa.schema({"row": pa.int64()})


class Workers(NamedTuple):
    """Other processes, here or on a cluster."""

    offer: Callable[[Callable[[], Texts]], "Future[Any] | None"]
    """Takes a batch, given as a function that lists its texts, unless all are busy."""
    lookahead: Callable[[], int]
    """How many batches to read ahead, which may change with the number of workers."""


class Task(ABC):
    """Makes new columns from texts. It is pickled once for each worker."""

    batch_characters = 750_000
    """Work is done once for each distinct word of a batch, so a large one is cheaper. This leaves
    room under the size at which transformers and pipelines would split it again."""
    threads = 1
    """How many cores one process can keep busy."""

    @abstractmethod
    def fingerprint(self) -> str:
        """Return what differs whenever the results could."""

    @abstractmethod
    def compute(self, texts: Texts, threads: int = 1) -> pa.RecordBatch:
        """Return the new columns, with the same schema for any texts, or for none."""

    def join(
        self, batch: pa.RecordBatch, new: pa.RecordBatch, column: str, start: int
    ) -> pa.RecordBatch:
        """Return the output for a batch that has texts in `column` and `start` rows before it."""
        return append_columns(batch, new)


class AnalysisTask(Task):
    """The columns of ``figlang analyze``.

    Parameters
    ----------
    analyzer : Analyzer, optional
        Its ``n_jobs`` is not used: the job decides.
    """

    batch_characters = 200_000
    # The model runs outside Python's lock, so threads share one copy of it. With more than a
    # few, they would queue for the Python around it.
    threads = 4

    def __init__(self, analyzer: Analyzer | None = None) -> None:
        self.analyzer = analyzer or Analyzer()
        self._model = self.analyzer.method["model"]

    def fingerprint(self) -> str:
        idioms, tagger = repr(self.analyzer.matcher.idioms), self.analyzer.metaphor_tagger
        digest = hashlib.sha256(idioms.encode() + pickle.dumps(tagger)).hexdigest()
        return f"{self.analyzer.method} {self.analyzer.topics} {digest}"

    def read(self, texts: Texts, threads: int = 1) -> Results:
        """Return the results as objects."""
        analyzer = copy.copy(self.analyzer)
        if (model := analyzer.method["model"]) != self._model:
            raise InputError(
                f"A worker has the model {model}, not {self._model}. "
                "Install the same figlang on every worker."
            )
        analyzer.n_jobs = threads
        return analyzer(texts)

    def compute(self, texts: Texts, threads: int = 1) -> pa.RecordBatch:
        results = self.read(texts, threads)
        if not self.analyzer.topics:
            return results.to_arrow()
        vectors = (result.sentence_topics for result in results)
        packed = [None if rows is None else quantize(rows).tobytes() for rows in vectors]
        return results.to_arrow().append_column(_TOPICS, pa.array(packed, pa.binary()))

    def join(
        self, batch: pa.RecordBatch, new: pa.RecordBatch, column: str, start: int
    ) -> pa.RecordBatch:
        return append_columns(batch, new.drop_columns([_TOPICS] * self.analyzer.topics))

    def restore(self, texts: Texts, new: pa.RecordBatch) -> list[Analysis]:
        """Return the results that `compute` made columns of, with topics in a byte a value."""
        results = list(Results.from_arrow(as_texts(texts), new, self.analyzer.method))
        for row, packed in enumerate(new[_TOPICS].to_pylist() if self.analyzer.topics else ()):
            if packed:
                vectors: Any = np.frombuffer(packed, "i1").reshape(len(results[row].sentences), -1)
                results[row] = replace(results[row], sentence_topics=vectors)
        return results


class SpanTask(AnalysisTask):
    """A row a figure, where ``row`` counts the input's rows from 1.

    The sentence takes the place of the text, which would be repeated for every span in it.
    """

    def compute(self, texts: Texts, threads: int = 1) -> pa.RecordBatch:
        rows, spans = self.read(texts, threads).spans_to_arrow()
        return append_columns(make_batch({"row": rows}, _ROW), spans)

    def join(
        self, batch: pa.RecordBatch, new: pa.RecordBatch, column: str, start: int
    ) -> pa.RecordBatch:
        rows = new["row"]
        numbers = make_batch({"row": [start + row + 1 for row in rows.to_pylist()]}, _ROW)
        others = batch.select([name for name in batch.schema.names if name != column])
        return append_columns(others.take(rows), new.set_column(0, "row", numbers["row"]))
