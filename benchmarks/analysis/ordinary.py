"""The verdicts at 0.5, on text as users bring it: mostly sincere, and of any length."""

import random

import numpy as np

from benchmarks.analysis.run import Run, share
from figlang import datasets
from figlang.encoder import SENTIMENTS
from training.encoder import written


def hard_kinds(run: Run, first: Run) -> None:
    texts = written.misread(run.split)

    def is_right(each: Run) -> list[bool]:
        found = each.results(texts["text"])
        answers = found["sentiment"].where(found["skipped"].isna(), "skipped")
        return [answer in right for answer, right in zip(answers, texts["right"], strict=True)]

    texts = texts.assign(first=is_right(first), ours=is_right(run))
    groups = [*texts.groupby("kind", sort=False), ("all", texts)]
    run.record(
        "3-hard-kinds",
        "Kinds of text that are easily misread",
        ["Kind", "Count", "First model", "Built-in model"],
        [
            [kind, len(x), *(f"{x[name].mean():.0%}" for name in ("first", "ours"))]
            for kind, x in groups
        ],
        "The share with an acceptable sentiment, or rightly skipped, in "
        "`training/written/hard-test.jsonl`: model-written texts, frozen before training. Both "
        "models read only the writer's own words, so mail and markup differ little. "
        "A model also wrote training texts of these kinds, so people's may score lower.",
    )


def false_alarms(run: Run) -> None:
    tweets = run.frame("tweeteval")
    groups = {
        "TweetEval's neutral and positive tweets": tweets[tweets["label"] != "negative"],
        "Amazon review sentences": run.frame("vader-amazon"),
        "Newspaper editorial sentences": run.frame("vader-nyt"),
    }
    sarcastic = ["isarcasm", "riloff"] if run.split == "test" else ["isarcasm", "ghosh"]
    for corpus in sarcastic:
        frame = run.frame(corpus)
        groups[f"Sarcastic tweets of `{corpus}`"] = frame[frame["label"] == 1]
        groups[f"Other tweets of `{corpus}`"] = frame[frame["label"] == 0]
    run.record(
        "6-flags",
        "Flagged as ironic or sarcastic at 0.5",
        ["Texts", "Count", "Flagged", "Skipped as not English"],
        [
            [name, len(part), share(part["flagged"]), int(part["skipped"].eq("not English").sum())]
            for name, part in groups.items()
        ],
        "Test splits. The first three have no irony labels, so a few of their flags are right. "
        "No part of Riloff's corpus was trained or tuned on.",
    )


def customers(run: Run) -> None:
    texts = written.read(f"{run.split}.txt")
    found = run.results(texts["text"])
    texts = texts.assign(
        right=found["sentiment"] == np.array(SENTIMENTS)[texts["sentiment"].astype(int)],
        flagged=found["flagged"],
    )
    groups = [
        *texts.groupby("name", sort=False),
        ("all sincere praise", texts[texts["sentiment"] == 2]),
        ("all", texts),
    ]
    run.record(
        "7-customers",
        "Customers' language",
        ["Kind", "Count", "Right sentiment", "Flagged"],
        [[name, len(part), share(part["right"]), share(part["flagged"])] for name, part in groups],
        "`training/written/test.txt`: short, model-written and model-labelled texts, frozen before "
        "training, on subjects kept out of the training texts. A model wrote those too, so real "
        "customers' texts may score lower.",
    )


def length(run: Run) -> None:
    choose = random.Random(0)
    texts = written.read(f"{run.split}.txt")
    plain = texts.loc[texts["kind"] == "pla", "text"].tolist()
    sarcastic = texts.loc[texts["kind"] == "sar", "text"].tolist()
    sarcastic += [
        text for text, label in zip(*datasets.load("isarcasm", run.split), strict=True) if label
    ]
    alone = run.results(sarcastic)
    flagged = alone.loc[alone["sarcasm"] >= 0.5, "text"].tolist()
    reviews = run.frame("vader-amazon")["text"].tolist()

    def among(text: str, count: int) -> str:
        parts = choose.choices(plain, k=count)
        parts.insert(choose.randrange(count + 1), text)
        return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts)

    rows = []
    for added in (0, 4, 20, 100):
        kept = run.results([among(text, added) for text in flagged])["sarcasm"] >= 0.5
        starts = (choose.randrange(len(reviews) - added) for _ in range(200))
        sincere = run.results([" ".join(reviews[start : start + added + 1]) for start in starts])
        rows.append([added, share(kept), share(sincere["flagged"])])
    run.record(
        "8-length",
        "Sarcasm in longer texts",
        ["Sentences added", "Sarcasm flags kept", "Joined review sentences flagged"],
        rows,
        f"The {len(flagged)} sarcastic texts of the customer and iSarcasmEval test sets that are "
        "flagged alone, set at a random place among plain sentences; and 200 runs of Amazon review "
        "sentences of the same length.",
    )
