"""Metaphor: word by word, and as a density over documents."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.analysis.run import Run
from figlang import Analyzer, datasets
from figlang.metrics import bootstrap, token_f1
from training.encoder.pool import detokenize

_CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}


def words(run: Run) -> Iterator[tuple[str, str, Any, str | None]]:
    vua = datasets.load_frame("vua", run.split)
    found = _tagged(run, vua)
    yield "VUA", "F1, all words", bootstrap(token_f1, vua["label"], found), "0.792 (MiceCL)"
    if run.split == "test":
        verbs = [
            [label if place in targets else -1 for place, label in enumerate(labels)]
            for labels, targets in zip(vua["label"], vua["verb_targets"], strict=True)
        ]
        yield "VUA", "F1, verbs", bootstrap(token_f1, verbs, found), "0.765 (MiceCL)"
        mohx = datasets.load_frame("mohx")
        yield (
            "MOH-X",
            "F1",
            bootstrap(token_f1, mohx["label"], _tagged(run, mohx)),
            "0.825 (10-fold)",
        )


def density(run: Run) -> None:
    vua = datasets.load_frame("vua", run.split)
    texts = [detokenize(tokens)[0] for tokens in vua["tokens"]]
    pairs = [
        list(zip(*columns, strict=True)) for columns in zip(vua["label"], vua["pos"], strict=True)
    ]
    rows = []
    for name, all_words in [("Content words (default)", False), ("All words", True)]:
        results = Analyzer(run.model, all_words=all_words)(texts)
        counts = vua[["genre", "document"]].assign(
            words=[result.n_words for result in results],
            found=[result.n_metaphors for result in results],
            true=[
                sum(label for label, pos in row if all_words or pos in _CONTENT) for row in pairs
            ],
        )
        totals = counts.groupby(["genre", "document"]).sum()
        rates = 1000 * totals[["true", "found"]].div(totals["words"], axis=0)
        for genre, part in [*rates.groupby("genre"), ("all", rates)]:
            error = (part["found"] - part["true"]).abs().mean()
            r = part["true"].corr(part["found"]) if genre == "all" else None
            rows.append([name, genre, len(part), *(f"{x:.0f}" for x in [*part.mean(), error]), r])
    run.record(
        "5-density",
        "Metaphors per 1,000 words",
        ["Counting", "Genre", "Documents", "VUA", "figlang", "Mean absolute error", "r"],
        rows,
        "VUA's test documents, at the default threshold. Rates are means over documents, and r "
        "is Pearson's, across documents.",
    )


def _tagged(run: Run, corpus: pd.DataFrame) -> list[list[int]]:
    """Whether a metaphor starts within each of the corpus's own tokens."""
    texts, starts = zip(*map(detokenize, corpus["tokens"]), strict=True)
    results = Analyzer(run.model, all_words=True)(texts)
    tagged = []
    for result, places in zip(results, starts, strict=True):
        hit = np.searchsorted(places, [m.start for m in result.metaphors], "right") - 1
        tagged.append(np.isin(np.arange(len(places)), hit).astype(int).tolist())
    return tagged
