"""The shared tasks, beside their best published results."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.analysis import metaphor
from benchmarks.analysis.run import Run, best_threshold
from figlang import Analyzer, datasets, metrics
from figlang.encoder import SENTIMENTS, load_encoder
from figlang.idioms import Idiom
from figlang.metrics import bootstrap
from figlang.text import TokenBatch
from training.encoder.pool import detokenize

Row = tuple[str, str, Any, str | None]


def shared_tasks(run: Run) -> None:
    run.record(
        "1-corpora",
        "The built-in model on public corpora",
        ["Corpus", "Metric", "figlang", "Best published"],
        [*_irony(run), *_sentiment(run), *metaphor.words(run), *_idioms(run)],
        "Test splits, through `figlang.Analyzer`. The model has seen these corpora's training "
        "splits, but no part of MOH-X or TweetEval. Irony and sarcasm are far commoner here than "
        "in ordinary text, so their thresholds come from each corpus's dev split. TweetEval is "
        "its test file without our dev bucket, and Williams our test buckets, so the published "
        "figures for those two are on other rows. MAGPIE's test idioms are unseen in training. "
        "SemEval-2018 B's types, and MAGPIE at its keywords, are read from `figlang.encoder` "
        "itself.",
    )


def _irony(run: Run) -> Iterator[Row]:
    def flags(corpus: str, score: str) -> pd.Series:
        dev = run.frame(corpus, "dev")
        return (run.frame(corpus)[score] >= best_threshold(dev["label"], dev[score])).astype(int)

    tweets, ironic = run.frame("semeval2018"), flags("semeval2018", "irony")
    yield (
        "SemEval-2018 A",
        "ironic F1",
        bootstrap(metrics.positive_f1, tweets["label"], ironic),
        "0.71 (THU_NGN)",
    )
    # `irony_type` is None below 0.5, so at another threshold the types come from the encoder.
    reading = load_encoder(run.model).read(TokenBatch(tweets["text"].tolist()))
    types = ironic * (1 + reading.irony_type.argmax(axis=1))
    labels = datasets.load("semeval2018-b", run.split)[1]
    yield (
        "SemEval-2018 B",
        "macro-F1",
        bootstrap(metrics.macro_f1, labels, types),
        "0.51 (task winner)",
    )
    found = bootstrap(
        metrics.positive_f1, run.frame("isarcasm")["label"], flags("isarcasm", "sarcasm")
    )
    yield "iSarcasmEval", "sarcastic F1", found, "0.605 (task winner)"


def _sentiment(run: Run) -> Iterator[Row]:
    for name, corpus, published in [
        ("SemEval-2015", "semeval2015", ("0.82 (DESC)", "2.12 (CLaC)")),
        ("SemEval-2015 without label hashtags", "semeval2015-untagged", (None, None)),
    ]:
        pair = run.frame(corpus)["label"], run.frame(corpus)["polarity"]
        yield name, "cosine", bootstrap(metrics.polarity_cosine, *pair), published[0]
        yield name, "MSE (lower is better)", bootstrap(metrics.polarity_mse, *pair), published[1]

    idioms = run.frame("williams")
    labels = idioms["label"].str.lower().replace("other", "neutral")
    yield (
        "Williams's sentences",
        "weighted F1",
        bootstrap(metrics.weighted_f1, labels, idioms["sentiment"]),
        "0.64",
    )

    def tilted(frame: pd.DataFrame, tilt: tuple[float, float]) -> Any:
        odds = frame.filter(like="probability_").fillna(1).to_numpy() * np.exp(
            [tilt[0], 0, tilt[1]]
        )
        return np.array(SENTIMENTS)[odds.argmax(axis=1)]

    dev, tweets = run.frame("tweeteval", "dev"), run.frame("tweeteval")
    tilts = product(np.arange(-1, 1.1, 0.25).tolist(), repeat=2)
    best = max(
        ((a, b) for a, b in tilts),
        key=lambda tilt: metrics.macro_recall(dev["label"], tilted(dev, tilt)),
    )
    for metric, found in [
        ("as shipped", tweets["sentiment"]),
        ("thresholds from dev", tilted(tweets, best)),
    ]:
        yield (
            "TweetEval",
            f"macro-recall, {metric}",
            bootstrap(metrics.macro_recall, tweets["label"], found),
            "0.737",
        )


def _idioms(run: Run) -> Iterator[Row]:
    uses = datasets.load_frame("magpie", run.split)
    texts, starts = zip(*map(detokenize, uses["tokens"]), strict=True)
    keywords = [
        np.compress(mask, places) for mask, places in zip(uses["mask"], starts, strict=True)
    ]
    marked = np.array([len(places) > 0 for places in keywords])

    batch = TokenBatch(texts)
    reading = load_encoder(run.model).read(batch, n_jobs=-1)
    judged = []
    for row in np.flatnonzero(marked):
        first, last = batch.text_bounds[row : row + 2]
        tokens = first + batch.ends[first:last].searchsorted(keywords[row], "right")
        judged.append(reading.figurative(tokens.clip(max=last - 1).tolist()) >= 0.5)
    labels = uses["figurative"].to_numpy()[marked]
    yield (
        "MAGPIE",
        "macro-F1, at the corpus's keywords",
        bootstrap(metrics.macro_f1, labels, judged),
        None,
    )

    analyzer = Analyzer(run.model, idioms=[Idiom(name) for name in uses["idiom"].unique()])
    found = [
        any(use.figurative and use.idiom == idiom for use in result.idioms)
        for result, idiom in zip(analyzer(texts), uses["idiom"], strict=True)
    ]
    metric = "macro-F1, from raw text; an unmatched use is literal"
    yield "MAGPIE", metric, bootstrap(metrics.macro_f1, uses["figurative"], found), None
