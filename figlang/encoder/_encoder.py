"""Run the ONNX model."""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from figlang._arrays import FloatArray, IntArray, bounds, factorize, lengths
from figlang._cores import count_workers
from figlang.encoder._heads import N_SCORES
from figlang.encoder._pieces import Pieces, cut, cut_tokens, passage_bounds
from figlang.encoder._reading import Reading, pool
from figlang.errors import InputError
from figlang.text import TokenBatch, kind_of

ModelFolder = str | os.PathLike[str] | None
"""A folder that the training recipe wrote, or None for the built-in model."""

FORMAT = 1
_BUILTIN = Path(__file__).parent / "model"
_PASSAGES_PER_TASK = 8


class Encoder:
    """A model made by the recipe in ``training/``. It is safe to share between threads.

    Attributes
    ----------
    version : str
        The model's name and the start of its weights' digest.
    width : int
        The length of its vectors.
    """

    def __init__(self, folder: Path) -> None:
        # onnxruntime reports usage to Microsoft unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # in case the caller imported it first
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is already fused where that pays, and the optimiser's own fusions are slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 4
        try:
            settings = json.loads((folder / "model.json").read_text("utf-8"))
            if settings["format"] != FORMAT:
                raise ValueError(f"it has format {settings['format']}, not {FORMAT}")
            self.version: str = settings["version"]
            self.width: int = settings["width"]
            self._scale, self._shift = np.array(settings["scale"]), np.array(settings["shift"])
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(
                folder / "model.onnx", options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # both libraries raise plain Exception
            cause = " ".join(str(error).split())
            raise InputError(
                f"{folder} is not a usable model ({cause}). "
                "Pass a folder that python -m training.encoder wrote."
            ) from error
        self._start, self._end = self._tokenizer.encode("").ids

    def read(
        self, batch: TokenBatch, *, vectors: bool = False, n_jobs: int | None = None
    ) -> Reading:
        """Score a batch's texts, sentences and words, on ``n_jobs`` threads."""
        pieces = cut(self._tokenizer, batch)
        passages = passage_bounds(pieces, batch.text_bounds, batch.sentence_bounds)
        scores = np.empty((len(pieces.ids), N_SCORES))
        means = np.empty((len(passages) - 1, self.width if vectors else 0), np.float32)

        def keep(passage: int, place: slice, outputs: list[FloatArray]) -> None:
            scores[place] = outputs[0]
            if vectors:
                means[passage] = outputs[1].mean(axis=0)

        self._run(pieces, passages, ["scores", "vectors"][: 1 + vectors], keep, n_jobs)
        return pool(batch, pieces, passages, scores * self._scale + self._shift, means)

    def word_vectors(
        self, sentences: Sequence[Sequence[str]], n_jobs: int | None = None
    ) -> list[FloatArray]:
        """Each token's vector in its context: a (n_tokens, width) array a sentence."""
        forms, ids = factorize(list(chain(*sentences)))
        edges = bounds(lengths(sentences))
        kinds = np.array([kind_of(form) for form in forms], np.intp)
        pieces = cut_tokens(self._tokenizer, forms, kinds, ids, np.unique(edges))
        firsts = pieces.token_bounds[:-1]
        found = np.empty((len(ids), self.width), np.float32)

        def keep(_: int, place: slice, outputs: list[FloatArray]) -> None:
            tokens = slice(*firsts.searchsorted([place.start, place.stop]))
            found[tokens] = outputs[0][firsts[tokens] - place.start]

        self._run(pieces, passage_bounds(pieces, edges, edges), ["vectors"], keep, n_jobs)
        return [found[start:end] for start, end in pairwise(edges)]

    def static_vectors(self, words: Sequence[str], n_jobs: int | None = None) -> FloatArray:
        """Each word's vector when it stands alone: (n_words, width)."""
        alone = self.word_vectors([[word] for word in words], n_jobs)
        return np.array(alone, np.float32).reshape(len(words), self.width)

    def _run(
        self,
        pieces: Pieces,
        passages: IntArray,
        outputs: list[str],
        keep: Callable[[int, slice, list[FloatArray]], None],
        n_jobs: int | None,
    ) -> None:
        """Pass each passage through the model alone, and hand its outputs to ``keep``.

        Activations are quantised on the scale of the whole input, so in a batch a text's scores
        would depend on its neighbours. Single passes also spend nothing on padding.
        """
        count = len(passages) - 1
        around = np.column_stack([passages[:-1], passages[1:]]).ravel()
        ids = np.insert(pieces.ids, around, np.tile([self._start, self._end], count))[None]
        marks = np.insert(pieces.marks, around, 0)[None]
        edges = passages.tolist()

        def run_some(first: int) -> None:
            for passage in range(first, min(first + _PASSAGES_PER_TASK, count)):
                start, end = edges[passage : passage + 2]
                framed = slice(start + 2 * passage, end + 2 * passage + 2)
                inputs = {"pieces": ids[:, framed], "marks": marks[:, framed]}
                found: Any = self._session.run(outputs, inputs)
                keep(passage, slice(start, end), [output[0, 1:-1] for output in found])

        tasks = range(0, count, _PASSAGES_PER_TASK)
        workers = min(count_workers(n_jobs), len(tasks))
        if workers > 1:
            with ThreadPoolExecutor(workers) as threads:
                list(threads.map(run_some, tasks))
        else:
            list(map(run_some, tasks))


def load_encoder(model: ModelFolder = None) -> Encoder:
    """The built-in model, or the one in a folder. Each is loaded once a process."""
    if not isinstance(model, str | os.PathLike | None):
        raise InputError(
            f"{model!r} is not an encoder. Give the path of a model's folder, or None."
        )
    return _load(_BUILTIN if model is None else Path(model).expanduser().resolve())


@lru_cache(maxsize=4)
def _load(folder: Path) -> Encoder:
    return Encoder(folder)
