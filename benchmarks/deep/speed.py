"""Time an epoch against the same network, padded to the corpus's longest text in plain Keras."""

import time
from functools import partial
from typing import Any

import numpy as np

from benchmarks import harness
from benchmarks.deep.cells import NOT_MEASURED, Cell, Run, Scores
from figlang._arrays import lengths
from figlang.deep import BiLSTMClassifier, HiddenGloveTagger
from figlang.deep._backend import keras
from figlang.deep._tagged import token_lists
from figlang.text import TokenBatch

CELLS = (Cell("vua", "speed"), Cell("semeval2018", "speed"))
_NETWORKS = {"vua": "RNN_HG on VUA", "semeval2018": "BiLSTM on SemEval-2018"}
_EPOCHS = 3


def measure(run: Run, cell: Cell) -> Scores:
    table = run.frame(cell.corpus, "train")
    settings = {"embeddings": run.static(), "encoder": None, "units": 64, "validation_fraction": 0}
    model: Any
    if cell.corpus == "vua":
        model, X = HiddenGloveTagger(epochs=_EPOCHS, **settings), table["tokens"].tolist()
        sentences = X
        labels = keras.utils.pad_sequences(table["label"].tolist(), padding="post")
    else:
        model, X = BiLSTMClassifier(epochs=_EPOCHS, **settings), table["text"].tolist()
        batch = TokenBatch(X)
        sentences, labels = token_lists(batch, batch.text_bounds), table["label"].to_numpy()
    fit = partial(model.fit, X, table["label"])

    plain = fit().to_keras()
    plain.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    sizes, embedded = lengths(sentences), model.inputs_.parts_[0].embed(sentences)
    present = np.arange(sizes.max()) < sizes[:, None]
    vectors = np.zeros((*present.shape, model.inputs_.width_), np.float32)
    vectors[present] = embedded.table[embedded.rows]
    costs = present.astype(np.float32) if labels.ndim == 2 else None
    fit_plain = partial(plain.fit, [vectors, present], labels, sample_weight=costs, verbose=0)
    fit_plain()

    rivals = {"figlang": fit, "plain": partial(fit_plain, epochs=_EPOCHS)}
    seconds = harness.time_side_by_side(rivals, repeats=2, clock=time.process_time)
    return {name: total / _EPOCHS for name, total in seconds.items()}


def record(run: Run) -> None:
    rows: list[list[Any]] = []
    for corpus, label in _NETWORKS.items():
        if results := run.found(corpus, "speed"):
            ours, plain = results[0]["figlang"], results[0]["plain"]
            rows.append([label, ours, plain, f"{plain / ours:.1f}×"])
        else:
            rows.append([label, None, None, NOT_MEASURED])
    run.record(
        "speed-keras",
        topic="Speed",
        title="A training epoch of the Keras models",
        columns=["Network", "figlang, s", "Padded to the longest text, s", "As fast"],
        rows=rows,
        method=(
            "CPU seconds an epoch on one core, after compiling: the best of two runs of three "
            "epochs, with GloVe, 64 units and batches of 32. figlang's time is the whole of `fit`, "
            "with tokenising and looking up vectors; plain Keras gets ready arrays."
        ),
    )
