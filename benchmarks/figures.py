"""Similes, hyperbole, novelty and domains, and the precision of similes and idioms in prose.

MAGPIE's figures are in ``python -m benchmarks.analysis``.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import accuracy_score

from benchmarks.analysis.run import Run, share
from benchmarks.prose import prose
from benchmarks.verdicts import bracketed, digest, verdicts_on
from figlang import datasets
from figlang._arrays import IntArray
from figlang.analysis import VERDICT
from figlang.analysis._comparisons import find_comparisons
from figlang.encoder import Reading, load_encoder
from figlang.metrics import bootstrap, positive_f1
from figlang.text import TokenBatch
from training.encoder.domains import SCHEMAS

Row = tuple[str, str, Any]
JUDGED = 100
REVIEWS = 150  # of each corpus


def comparisons(run: Run) -> Iterator[Row]:
    table = datasets.load_frame("comparisons", run.split)
    found = np.array(
        [
            any(simile.start < row.end and row.start < simile.end for simile in result.similes)
            for row, result in zip(table.itertuples(), run.analyzer(table["text"]), strict=True)
        ]
    )
    labels, clear = table["label"].to_numpy(), table["clear"].to_numpy(bool)
    f1 = bootstrap(positive_f1, labels[clear], found[clear].astype(int))
    yield "Comparisons", "Figurative F1 from raw text, where the raters agree", f1
    yield "Comparisons", "The same on all", bootstrap(positive_f1, labels, found.astype(int))
    reading, tokens, _ = _read_words(run, table[clear])
    f1 = bootstrap(positive_f1, labels[clear], (reading.simile[tokens] >= VERDICT).astype(int))
    yield "Comparisons", "Where they agree, given the vehicle, as in the paper (0.82)", f1


def hyperbole(run: Run) -> Iterator[Row]:
    texts, labels = datasets.load("hyperbole", run.split)
    found = [int((result.hyperbole or 0) >= VERDICT) for result in run.analyzer(texts)]
    yield "Hyperbole", "Accuracy on the written pairs", bootstrap(accuracy_score, labels, found)
    reviews = [
        text
        for name in ("android", "clothing", "yelp")
        for text in datasets.load_frame(name, run.split)["text"].sample(REVIEWS, random_state=0)
    ]
    flags = [(s.hyperbole or 0) >= VERDICT for one in run.analyzer(reviews) for s in one.sentences]
    yield "Hyperbole", "Sentences of ordinary reviews that are flagged", share(flags)


def novelty(run: Run) -> Iterator[Row]:
    def rho(true: Any, scores: Any) -> float:
        return float(spearmanr(true, scores).statistic)

    table = datasets.load_frame("novelty", run.split)
    reading, tokens, words = _read_words(run, table)
    found = bootstrap(rho, table["label"], reading.novelty[tokens], n_resamples=300)
    yield "Novelty", "Spearman's ρ on VUA's metaphors", found
    batch = TokenBatch([*prose("dev")["text"], *datasets.load_frame("vua", "train")["text"]])
    counts = Counter(batch.spread(batch.words, object).tolist())
    rarity = [-counts[word] for word in words]
    yield "Novelty", "Word frequency alone", bootstrap(rho, table["label"], rarity, n_resamples=300)


def domains(run: Run) -> Iterator[Row]:
    table = datasets.load_frame("source-domains", run.split)
    reading, tokens, _ = _read_words(run, table)
    schemas = {domain: schema for schema, covered in SCHEMAS.items() for domain in covered}
    found = [schemas.get(reading.domains[code], "") for code in reading.domain[tokens].argmax(1)]

    def f1(true: Any, predicted: Any) -> float:
        return float(np.mean([positive_f1(true == s, predicted == s) for s in np.unique(true)]))

    metric = "Macro-F1 on Gordon's schemas, for unseen words; no domain is an error"
    yield "Source domain", metric, bootstrap(f1, table["label"], found, n_resamples=200)


def _read_words(run: Run, table: pd.DataFrame) -> tuple[Reading, IntArray, list[str]]:
    """The model's reading, and each marked span's surest metaphorical token, with its word."""
    codes, texts = pd.factorize(table["text"])
    batch = TokenBatch(list(texts))
    reading = load_encoder(run.model).read(batch, n_jobs=-1)
    tokens = []
    for code, start, end in zip(codes, table["start"], table["end"], strict=True):
        own = np.arange(*batch.text_bounds[code : code + 2])
        inside = (batch.starts[own] < end) & (batch.ends[own] > start)
        tokens.append(own[(reading.metaphor[own] + inside).argmax()])
    return reading, np.array(tokens), [batch.words[form] for form in batch.ids[tokens]]


def finds(run: Run) -> dict[str, dict[str, str]]:
    """A random sample of the similes and of the figurative idioms in prose, by their digests."""
    table = prose(run.split)
    batch = TokenBatch(table["text"].tolist())
    # Only these sentences could hold one, so the model need read no others.
    with_idiom = {match.text_index for match in run.analyzer.matcher.match(batch)}
    with_idiom -= set(np.flatnonzero(table["genre"] == "news").tolist())
    with_simile = {batch.text_ids[comparison.head] for comparison in find_comparisons(batch)}
    samples = {}
    for kind, rows in (("simile", with_simile), ("idiom", with_idiom)):
        found = {
            digest(kind, one["start"], one["end"], result.text): (
                f"{one['lemma']}\t{bracketed(result.text, one['start'], one['end'])}"
            )
            for result in run.analyzer([batch.texts[row] for row in sorted(rows)])
            for one in result.figures()
            if one["kind"] == kind and one["figurative"]
        }
        samples[kind] = dict(sorted(found.items())[:JUDGED])
    return samples


def precision(run: Run, show_unjudged: bool) -> Iterator[Row]:
    sources = {"simile": "fiction, news and speeches", "idiom": "fiction and speeches"}
    for kind, sample in finds(run).items():
        right = [verdict == "yes" for verdict in verdicts_on(sample, "figures", show_unjudged)]
        yield (
            f"{kind.title()}s",
            f"Precision of {len(right)} finds in {sources[kind]}",
            share(right),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a folder made by the recipe; nothing is recorded")
    parser.add_argument("--dev", action="store_true", help="look at no test split, record nothing")
    parser.add_argument("--unjudged", action="store_true", help="list finds that need a verdict")
    options = parser.parse_args()
    run = Run(options.model, "dev" if options.dev else "test")
    judged = [] if options.dev and not options.unjudged else list(precision(run, options.unjudged))
    run.record(
        "7-figures",
        "Similes, hyperbole, novelty and source domains",
        ["Figure", "Metric", "figlang"],
        [*comparisons(run), *hyperbole(run), *novelty(run), *domains(run), *judged],
        f"The {run.split} splits, at the default thresholds. Novelty and domain are read at the "
        "corpus's own metaphors. Word frequency is counted in VUA's training split and half of the "
        "prose. Precision is measured on the other half of that prose (Brown's fiction and news, "
        "and the inaugural addresses), a sentence at a time. A model judged those finds blind, "
        "mixed with candidates that figlang had rejected.",
    )


if __name__ == "__main__":
    main()
