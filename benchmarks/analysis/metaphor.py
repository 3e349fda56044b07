"""Metaphor: word by word, and as a density over documents."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.analysis.run import Measure, Run
from figlang import Analyzer, datasets
from figlang.datasets import detokenize
from figlang.metrics import token_f1

_CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}


def words(run: Run) -> Iterator[Measure]:
    vua = datasets.load_frame("vua", run.split)
    found = _tagged(run, vua)
    yield Measure("VUA", "F1, all words", token_f1, vua["label"], found, "0.792 (MiceCL)")
    if run.split == "test":
        verbs = [
            [label if index in targets else -1 for index, label in enumerate(labels)]
            for labels, targets in zip(vua["label"], vua["verb_targets"], strict=True)
        ]
        yield Measure("VUA", "F1, verbs", token_f1, verbs, found, "0.765 (MiceCL)")
        mohx = datasets.load_frame("mohx")
        reference = "0.825 (trained on it, 10-fold)"
        yield Measure("MOH-X", "F1", token_f1, mohx["label"], _tagged(run, mohx), reference)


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
        "9-density",
        "Metaphors per 1,000 words",
        ["Counting", "Genre", "Documents", "VUA", "figlang", "Mean absolute error", "r"],
        rows,
        "VUA's test documents, at the default threshold. Rates are means over documents, and r "
        "is Pearson's, across documents.",
    )


def _tagged(run: Run, corpus: pd.DataFrame) -> list[list[int]]:
    """Whether a metaphorical word starts within each of the corpus's own tokens."""
    texts, starts = zip(*map(detokenize, corpus["tokens"]), strict=True)
    results = Analyzer(run.model, all_words=True)(texts)
    tagged = []
    for result, offsets in zip(results, starts, strict=True):
        hit = np.zeros(len(offsets), int)
        for span in result.metaphors:
            last_word = span.start + span.text.rfind(" ") + 1
            first, last = np.searchsorted(offsets, [span.start, last_word], "right") - 1
            hit[first : last + 1] = 1
        tagged.append(hit.tolist())
    return tagged
