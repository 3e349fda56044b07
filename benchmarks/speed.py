"""Every public entry point, on one text, 1,000, 100,000, and long reviews."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import StandardScaler

import figlang
from benchmarks.harness import pinned, record
from benchmarks.workloads import reviews, run_figlang, tweets, write_csv
from figlang import datasets, features
from figlang.idioms import IdiomMatcher
from figlang.presets import PRESETS

Entry = Callable[[Sequence[str]], object]

FAMILIES = (
    *("Figurative", "Syntactic", "Demonstrative", "Sentiment", "Mood", "Readability"),
    *("Concreteness", "Idiom", "Encoder"),
)
SECONDS_A_CELL = 0.4
TRAINING_TWEETS = 1000
REVIEWS = 40


def entries(texts: list[str], labels: Any) -> Iterator[tuple[str, Entry]]:
    yield "`analyze`", figlang.analyze
    yield "`analyze`, `to_frame` and `spans`", _analyze_to_tables
    find = IdiomMatcher().find
    yield "`IdiomMatcher.find`, a text a call", lambda texts: list(map(find, texts))
    for name in FAMILIES:
        yield f"`{name}Features`", getattr(features, f"{name}Features")().transform
    union = make_union(features.FigurativeFeatures(), features.ConcretenessFeatures())
    pipeline = make_pipeline(union, StandardScaler(), LogisticRegression()).fit(texts, labels)
    yield "A Pipeline: two families, logistic regression", pipeline.predict
    for preset in PRESETS:
        if preset not in ("desc", "finetuned"):  # they have their own tables
            model = figlang.make_model(preset).fit(texts, labels)
            yield f"`{preset}`, `predict`", model.predict
            if preset == "ensemble":
                yield "`explain` of `ensemble`, a text a call", partial(_explain_each, model)


def _analyze_to_tables(texts: Sequence[str]) -> object:
    results = figlang.analyze(texts)
    return results.to_frame(), results.spans()


def _explain_each(model: Any, texts: Sequence[str]) -> object:
    return [figlang.explain(model, text) for text in texts]


def seconds(entry: Entry, texts: Sequence[str]) -> float:
    start = time.perf_counter()
    entry(texts)
    return time.perf_counter() - start


def measure(entry: Entry, short: list[str], long: list[str], budget: float) -> list[str]:
    """Milliseconds for one text, and then texts a second for each collection."""

    def rate(texts: list[str], expected: float) -> tuple[float, str]:
        some = texts[: max(int(expected * budget), 3)]
        found = len(some) / seconds(entry, some)
        return found, f"{found:,.{int(found < 10)}f}" + (
            f" (on {len(some):,})" if some != texts else ""
        )

    entry(short[-1:])  # loads lexicons and models
    one = statistics.median(seconds(entry, [text]) for text in short[-21:-1])
    few, few_cell = rate(short[:1000], 20 / seconds(entry, short[-41:-21]))
    many, many_cell = rate(short[1000:], few * 2)
    return [f"{1000 * one:.1f}", few_cell, many_cell, rate(long, many / 15)[1]]


def commands(folder: Path, texts: list[str], labels: Any, long: list[str]) -> Iterator[list[str]]:
    labelled, model = folder / "labelled.csv", folder / "model.figlang"
    pd.DataFrame({"text": texts, "label": labels}).to_csv(labelled, index=False)
    inputs = tweets(1), tweets(len(texts)), long
    files = [write_csv(some, folder / f"{number}.csv") for number, some in enumerate(inputs)]

    def cell(*words: object) -> str:
        return f"{run_figlang(*words).seconds:.2f}"

    yield ["`--help`", cell("--help"), "–", "–"]
    yield ["`demo`", cell("demo"), "–", "–"]
    yield ["`analyze --text`", cell("analyze", "--text", inputs[0][0]), "–", "–"]
    yield ["`train`", "–", cell("train", labelled, "--label", "label", "-o", model), "–"]
    yield ["`evaluate`", "–", cell("evaluate", model, labelled, "--label", "label"), "–"]
    for name, words, output in (
        ("`analyze`", ["analyze"], "out.csv"),
        ("`analyze -o report.html`", ["analyze"], "report.html"),
        ("`features`", ["features"], "out.csv"),
        ("`predict`", ["predict", str(model)], "out.csv"),
    ):
        yield [name, *(cell(*words, file, "-o", folder / output) for file in files)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="few texts; saves nothing")
    quick = parser.parse_args().quick
    shrink = 20 if quick else 1
    texts, labels = (part[: TRAINING_TWEETS // shrink] for part in datasets.load("semeval2018"))
    short, long = tweets(101_000), reviews(REVIEWS // shrink)
    words = statistics.mean(len(text.split()) for text in long)
    inputs = (
        f"A review is a run of real reviews' sentences, {words:.0f} words on average. Models are "
        f"fitted on {len(texts):,} of SemEval-2018's tweets, with the presets' default encoder."
    )
    with pinned(2):
        rows = [
            [name, *measure(entry, short, long, SECONDS_A_CELL / shrink)]
            for name, entry in entries(texts, labels)
        ]
    record(
        "speed-entry-points",
        topic="Speed",
        title="Entry points in Python",
        columns=[
            *("", "One tweet, ms", "1,000 tweets, a second", "100,000 tweets, a second"),
            f"{len(long)} reviews, a second",
        ],
        rows=rows,
        method="Wall-clock time on two cores, with models and lexicons loaded: the median of 20 "
        "different tweets, and one pass for the rest. Where a pass would take much over "
        f"{SECONDS_A_CELL} seconds, it reads only the number of texts in brackets. {inputs}",
        save=not quick,
    )
    with TemporaryDirectory() as folder:
        record(
            "speed-entry-points-commands",
            topic="Speed",
            title="Commands, from a cold start",
            columns=["", "One tweet, or none", f"{len(texts):,} tweets", f"{len(long)} reviews"],
            rows=list(commands(Path(folder), texts, labels, long)),
            method=f"Seconds of wall-clock time for one run on two cores, from CSV. {inputs}",
            save=not quick,
        )


if __name__ == "__main__":
    main()
