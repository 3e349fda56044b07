"""Run an encoder: pieces in, named outputs out."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from tokenizers import Tokenizer

from figlang._arrays import FloatArray, IntArray, run_means, run_sums
from figlang._cores import count_workers
from figlang.encoder._folders import read_folder, write_folder
from figlang.encoder._graph import Graph
from figlang.encoder._manifest import Arrays, Manifest
from figlang.encoder._pieces import Pieces, cut, cut_words, equal_batches, frame, passage_bounds
from figlang.encoder._reading import Logits, Reading, pool
from figlang.errors import InputError
from figlang.text import TokenBatch

FIRST_MODEL = Path(__file__).parent / "models" / "first"
"""The folder of the first built-in model, which files saved in format 1 rely on."""

_BUILTIN = FIRST_MODEL.with_name("second")
_PIECES_A_TASK = 256  # More no longer fit in a core's cache.


class Encoder:
    """A small BERT network with named outputs, in 8-bit integers.

    Get one from `load_encoder`. It never changes, and is safe to share between threads. A text's
    scores do not depend on the texts read with it.

    Parameters
    ----------
    manifest : Manifest
    arrays : dict of str to array
        The weights that the manifest calls for.
    tokenizer : str
        The content of a ``tokenizer.json``.

    Attributes
    ----------
    version : str
        The model's name and the start of its digest.
    width : int
        The length of its vectors.
    outputs : dict of str to Output
    tokenizer : tokenizers.Tokenizer

    Examples
    --------
    >>> reading = load_encoder().read(TokenBatch(["Oh great, another delay."]))
    >>> bool(reading.sarcasm[0] > 0.5)
    True
    """

    def __init__(self, manifest: Manifest, arrays: Arrays, tokenizer: str) -> None:
        manifest.check(arrays)
        self.manifest, self.arrays, self._tokenizer_json = manifest, dict(arrays), tokenizer
        self.version, self.width, self.outputs = manifest.version, manifest.width, manifest.outputs
        self.tokenizer = Tokenizer.from_str(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        if self.tokenizer.get_vocab_size() > manifest.vocabulary:
            raise ValueError("its tokenizer has more pieces than its weights")
        if len(self.tokenizer.encode("").ids) != 2:
            raise ValueError("its tokenizer does not add one start and one end piece")

    def __repr__(self) -> str:
        return f"<Encoder {self.version}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_data, (self.to_data(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def to_data(self) -> dict[str, Any]:
        """The whole encoder: a ``manifest`` of plain data, its ``tokenizer`` and its ``arrays``."""
        manifest, arrays = self.manifest.to_data(), dict(self.arrays)
        return {"manifest": manifest, "tokenizer": self._tokenizer_json, "arrays": arrays}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Undo `to_data`, refusing parts that do not fit together with an `InputError`."""
        try:
            return cls(Manifest.from_data(data["manifest"]), data["arrays"], data["tokenizer"])
        except Exception as error:  # tokenizers raises plain Exception
            raise InputError(f"The encoder is damaged: {_cause(error)}.") from error

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a folder that `load_encoder` opens."""
        write_folder(Path(folder), self.to_data())

    def revised(self, name: str | None = None, /, **outputs: Mapping[str, Any]) -> Self:
        """A copy with other calibration, as in ``revised(irony={"scale": 0.5})``.

        Its version is `name`, or the present name, and a digest of all that it holds.
        """
        changed = {key: replace(self.outputs[key], **fields) for key, fields in outputs.items()}
        manifest = replace(self.manifest, version="", outputs={**self.outputs, **changed})
        digest = hashlib.sha256(json.dumps([manifest.to_data(), self._tokenizer_json]).encode())
        for key in sorted(self.arrays):
            digest.update(self.arrays[key].tobytes())
        version = f"{name or self.version.rsplit('-', 1)[0]}-{digest.hexdigest()[:8]}"
        return type(self)(replace(manifest, version=version), self.arrays, self._tokenizer_json)

    def require(self, *outputs: str) -> Self:
        """This encoder, if it has all these outputs; otherwise raise an `InputError`."""
        if missing := [name for name in outputs if name not in self.outputs]:
            raise InputError(
                f"The encoder {self.version} has no output for {', '.join(missing)}. "
                "Use the built-in one, or one made by the training recipe."
            )
        return self

    def read(
        self, batch: TokenBatch, *, vectors: bool = False, n_jobs: int | None = None
    ) -> Reading:
        """Score a batch's texts, sentences and words on `n_jobs` threads, with vectors if asked."""
        logits = self.logits(batch, vectors=vectors, n_jobs=n_jobs)
        reading = pool(logits, self.outputs)
        if vectors and "topic" in self.outputs:
            texts, sentences = map(self._topic, (logits.vectors, logits.sentence_vectors))
            return replace(reading, topic=texts, sentence_topic=sentences)
        return reading

    def logits(
        self, batch: TokenBatch, *, vectors: bool = False, n_jobs: int | None = None
    ) -> Logits:
        """As `read`, but each output is left at its own level, as calibrated logits."""
        return self.piece_logits(cut(self.tokenizer, batch), vectors=vectors, n_jobs=n_jobs)

    def piece_logits(
        self, pieces: Pieces, *, vectors: bool = False, n_jobs: int | None = None
    ) -> Logits:
        """As `logits`, for texts that are already cut into pieces."""
        passages = passage_bounds(pieces, self.manifest.packed_pieces)
        # Hidden states are summed over stretches that cross neither a sentence nor a passage.
        stretches = np.union1d(passages, pieces.sentence_bounds)
        sums = np.empty((len(stretches) - 1, self.width * vectors), np.float32)
        products = np.empty((len(pieces.ids), self._heads.shape[1]), np.float32)

        def keep(start: int, hidden: FloatArray, scores: FloatArray) -> None:
            products[start : start + len(scores)] = scores
            if vectors:
                inside = slice(*stretches.searchsorted([start, start + len(hidden)]))
                sums[inside] = np.add.reduceat(hidden, stretches[inside] - start)

        def means(bounds: IntArray) -> FloatArray:
            return run_sums(sums, stretches.searchsorted(bounds)) / np.diff(bounds).clip(1)[:, None]

        self._run(pieces, passages, keep, n_jobs)
        levels = {"sentence": pieces.sentence_bounds, "passage": passages}
        outputs, start = {}, 0
        for name in self._scored:
            output = self.outputs[name]
            values = products[:, start : start + output.size]
            if output.level == "word":
                values = values[pieces.token_bounds[:-1]].astype(float)
            else:
                values = run_means(values, levels[output.level])
            values = (values + self.arrays[f"outputs.{name}.bias"]) * output.scale
            values += output.shift or 0
            outputs[name] = values if output.classes else values[:, 0]
            start += output.size
        return Logits(
            outputs,
            pieces.sentence_bounds.searchsorted(pieces.text_bounds),
            passages.searchsorted(pieces.text_bounds),
            np.diff(passages),
            *(map(means, (pieces.sentence_bounds, pieces.text_bounds)) if vectors else ()),
        )

    def word_vectors(
        self, sentences: Sequence[Sequence[str]], n_jobs: int | None = None
    ) -> list[FloatArray]:
        """Each token's vector in its context: a (n_tokens, width) array a sentence."""
        pieces = cut_words(self.tokenizer, sentences)
        firsts = pieces.token_bounds[:-1]
        found = np.empty((len(firsts), self.width), np.float32)

        def keep(start: int, hidden: FloatArray, _: FloatArray) -> None:
            tokens = slice(*firsts.searchsorted([start, start + len(hidden)]))
            found[tokens] = hidden[firsts[tokens] - start]

        self._run(pieces, passage_bounds(pieces, self.manifest.packed_pieces), keep, n_jobs)
        return [found[a:b] for a, b in pairwise(firsts.searchsorted(pieces.text_bounds))]

    def static_vectors(self, words: Sequence[str], n_jobs: int | None = None) -> FloatArray:
        """Each word's vector when it stands alone: (n_words, width)."""
        alone = self.word_vectors([[word] for word in words], n_jobs)
        return np.array(alone, np.float32).reshape(len(words), self.width)

    @cached_property
    def _scored(self) -> list[str]:
        return [name for name, output in self.outputs.items() if output.level != "vector"]

    @cached_property
    def _heads(self) -> FloatArray:
        """The weights of the scored outputs side by side, or one unused column."""
        weights = [self.arrays[f"outputs.{name}.weight"] for name in self._scored]
        return np.hstack(weights or [np.zeros((self.width, 1), np.float32)])

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self.manifest, self.arrays, self._heads)

    def _topic(self, means: FloatArray) -> FloatArray:
        # One product a row: that of a whole matrix is rounded according to its height.
        topic = (means[:, None].astype(np.float32) @ self.arrays["outputs.topic.weight"])[:, 0]
        topic += self.arrays["outputs.topic.bias"] * means.any(axis=1, keepdims=True)
        return topic / np.linalg.norm(topic, axis=1, keepdims=True).clip(1e-12)

    def _run(
        self,
        pieces: Pieces,
        passages: IntArray,
        keep: Callable[[int, FloatArray, FloatArray], None],
        n_jobs: int | None,
    ) -> None:
        """Hand each passage's start, hidden states and head products to `keep`.

        Only passages of one length share a batch, so none is padded. Without fixed scales each
        goes alone: a batch would be quantised as a whole, and a text depend on its neighbours.
        """
        graph, ends = self._graph, self.tokenizer.encode("").ids
        tasks = equal_batches(passages[:-1], np.diff(passages), _PIECES_A_TASK)

        def run(task: tuple[IntArray, int]) -> None:
            starts, size = task
            ids, marks = frame(pieces, starts, size, ends)
            step = len(starts) if self.manifest.fixed_scales else 1
            for first in range(0, len(starts), step):
                rows = slice(first, first + step)
                hidden, products = graph.run(ids[rows], marks[rows])
                for row, start in enumerate(starts[rows].tolist()):
                    keep(start, hidden[row, 1:-1], products[row, 1:-1])

        workers = min(count_workers(n_jobs), len(tasks))
        if workers > 1:
            with ThreadPoolExecutor(workers) as threads:
                list(threads.map(run, tasks))
        else:
            list(map(run, tasks))


ModelFolder: TypeAlias = str | os.PathLike[str] | Encoder | None
"""An encoder, its folder, or for the built-in one "builtin" or None."""


def load_encoder(model: ModelFolder = None) -> Encoder:
    """Open an encoder. A folder is read once a process, unless it changes.

    Parameters
    ----------
    model : "builtin", path or Encoder, optional
        The default is the built-in model. An `Encoder` is returned as it is.

    Returns
    -------
    Encoder

    Examples
    --------
    >>> load_encoder().width
    384
    """
    if isinstance(model, Encoder):
        return model
    if not isinstance(model, str | os.PathLike | None):
        raise InputError(
            f"{model!r} is not an encoder. Give the path of a model's folder, or None."
        )
    if model is None or model == "builtin":
        return _load(_BUILTIN, 0)
    folder = Path(model).expanduser().resolve()
    manifest = folder / "manifest.json"
    is_ours = folder.parent == FIRST_MODEL.parent.resolve()
    return _load(folder, manifest.stat().st_mtime_ns if not is_ours and manifest.exists() else 0)


@lru_cache(maxsize=4)
def _load(folder: Path, modified: int) -> Encoder:
    try:
        return Encoder.from_data(read_folder(folder))
    except Exception as error:  # a damaged file can fail in any of its readers
        raise InputError(
            f"{folder} is not a usable model ({_cause(error.__cause__ or error)}). "
            "Pass a folder that python -m training.encoder wrote."
        ) from error


def _cause(error: BaseException) -> str:
    return f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
