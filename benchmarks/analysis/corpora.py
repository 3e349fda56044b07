"""The shared tasks, beside published results."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.analysis import metaphor
from benchmarks.analysis.run import COMPARED, Measure, Run, best_threshold, compared
from figlang import Analyzer, datasets, metrics
from figlang.datasets import detokenize
from figlang.encoder import load_encoder
from figlang.idioms import Idiom
from figlang.text import TokenBatch


def shared_tasks(run: Run, first: Run) -> None:
    ours, theirs = (
        [*_irony(each), *_sentiment(each), *metaphor.words(each), *_idioms(each)]
        for each in (run, first)
    )
    rows = zip(compared(ours, theirs), ours, strict=True)
    run.record(
        "5-corpora",
        "Shared tasks",
        [*COMPARED, "Published"],
        [[*row, measure.reference] for row, measure in rows],
        "Test splits, through `figlang.Analyzer`. Both models have seen these corpora's training "
        "splits, but no part of Riloff or MOH-X, and no TweetEval test tweet. *At 0.5* is what a "
        "user gets. Irony and sarcasm are far commoner here than in ordinary text, so *tuned* rows "
        "take their threshold from the corpus's dev split. A task's winner is its best entry in "
        "that year; later large models score well above it. TweetEval is its test file without "
        "our dev bucket, and Williams our test buckets, so the published figures for those two "
        "are on other rows. MAGPIE's test idioms are unseen in training. SemEval-2018 B's types, "
        "and MAGPIE at its keywords, are read from `figlang.encoder` itself.",
    )


def _irony(run: Run) -> Iterator[Measure]:
    def tuned(corpus: str, score: str) -> pd.Series:
        dev = run.frame(corpus, "dev")
        return (run.frame(corpus)[score] >= best_threshold(dev["label"], dev[score])).astype(int)

    for name, corpus, score, winner in [
        ("SemEval-2018 A", "semeval2018", "irony", "0.71 (the 2018 task's winner)"),
        ("iSarcasmEval", "isarcasm", "sarcasm", "0.605 (the 2022 task's winner)"),
    ]:
        labels, found = run.frame(corpus)["label"], (run.frame(corpus)[score] >= 0.5).astype(int)
        yield Measure(name, "F1 at 0.5", metrics.positive_f1, labels, found, winner)
        yield Measure(name, "F1, tuned", metrics.positive_f1, labels, tuned(corpus, score), winner)

    # `irony_type` is None below 0.5, so at another threshold the types come from the encoder.
    tweets = run.frame("semeval2018")
    reading = load_encoder(run.model).read(TokenBatch(tweets["text"].tolist()))
    types = tuned("semeval2018", "irony") * (1 + reading.irony_type.argmax(axis=1))
    labels, winner = datasets.load("semeval2018-b", run.split)[1], "0.51 (the 2018 task's winner)"
    yield Measure("SemEval-2018 B", "macro-F1, tuned", metrics.macro_f1, labels, types, winner)
    if run.split == "test":
        tweets = run.frame("riloff")
        found = tweets["flagged"].astype(int)
        yield Measure("Riloff", "F1 at 0.5", metrics.positive_f1, tweets["label"], found)


def _sentiment(run: Run) -> Iterator[Measure]:
    for name, corpus, (cosine, mse) in [
        ("SemEval-2015", "semeval2015", ("0.82 (DESC)", "2.12 (the 2015 task's winner)")),
        ("SemEval-2015 without label hashtags", "semeval2015-untagged", (None, None)),
    ]:
        pair = run.frame(corpus)["label"], run.frame(corpus)["polarity"]
        yield Measure(name, "cosine", metrics.polarity_cosine, *pair, cosine)
        yield Measure(name, "MSE (lower is better)", metrics.polarity_mse, *pair, mse)

    idioms = run.frame("williams")
    pair = idioms["label"].str.lower().replace("other", "neutral"), idioms["sentiment"]
    yield Measure(
        "Williams's sentences", "weighted F1", metrics.weighted_f1, *pair, "0.64 (Williams et al.)"
    )
    pair = run.frame("tweeteval")["label"], run.frame("tweeteval")["sentiment"]
    yield Measure(
        "TweetEval", "macro-recall", metrics.macro_recall, *pair, "0.737 (a RoBERTa for tweets)"
    )


def _idioms(run: Run) -> Iterator[Measure]:
    uses = datasets.load_frame("magpie", run.split)
    texts, starts = zip(*map(detokenize, uses["tokens"]), strict=True)
    keywords = [
        np.compress(mask, offsets) for mask, offsets in zip(uses["mask"], starts, strict=True)
    ]
    marked = np.array([len(offsets) > 0 for offsets in keywords])

    batch = TokenBatch(texts)
    reading = load_encoder(run.model).read(batch, n_jobs=-1)
    judged = []
    for row in np.flatnonzero(marked):
        first, last = batch.text_bounds[row : row + 2]
        tokens = first + batch.ends[first:last].searchsorted(keywords[row], "right")
        judged.append(reading.figurative(tokens.clip(max=last - 1).tolist()) >= 0.5)
    labels = uses["figurative"].to_numpy()[marked]
    yield Measure("MAGPIE", "macro-F1, at the corpus's keywords", metrics.macro_f1, labels, judged)

    analyzer = Analyzer(run.model, idioms=[Idiom(name) for name in uses["idiom"].unique()])
    found = [
        any(use.figurative and use.idiom == idiom for use in result.idioms)
        for result, idiom in zip(analyzer(texts), uses["idiom"], strict=True)
    ]
    metric = "macro-F1, from raw text; an unmatched use is literal"
    yield Measure("MAGPIE", metric, metrics.macro_f1, uses["figurative"], found)
