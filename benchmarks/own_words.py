"""False alarms on real reviews: English that is skipped, and prose that is ignored."""

import argparse
import random
from collections.abc import Iterator
from typing import Any

from benchmarks.harness import record
from benchmarks.verdicts import digest, verdicts_on
from figlang import datasets
from figlang.analysis._language import not_english
from figlang.text import TokenBatch

REVIEWS = ("android", "clothing", "drugs", "employers", "yelp")
SHORT = {"android": "text", "clothing": "title", "employers": "cons", "pros-cons": "text"}
MOST_WORDS = 5


def skipped(texts: list[str]) -> list[str]:
    """What `analyze` would skip, found without running the model."""
    batch = TokenBatch(texts)
    flags = not_english(batch) | (batch.text_bounds[:-1] == batch.text_bounds[1:])
    return [text for text, flag in zip(texts, flags, strict=True) if flag]


def with_a_slip(text: str, rng: random.Random) -> str:
    """Drop, swap or change a letter inside one of the longer words."""
    words = text.split()
    index = rng.choice([at for at, word in enumerate(words) if len(word) > 3] or [0])
    word = words[index]
    at = rng.randrange(1, max(len(word) - 1, 2))
    head, letter, tail = word[:at], word[at : at + 1], word[at + 1 :]
    slips = (tail, tail[:1] + letter + tail[1:], rng.choice("aeiou") + tail)
    return " ".join([*words[:index], head + rng.choice(slips), *words[index + 1 :]])


def rows(split: str, show_unjudged: bool) -> Iterator[list[Any]]:
    def row(name: str, texts: list[str], flagged: int, wrong: int) -> list[Any]:
        return [name, len(texts), flagged, wrong, f"{wrong / len(texts):.2%}"]

    short = {
        name: [
            text
            for text in datasets.load_frame(name, split)[column].dropna()
            if 0 < len(text.split()) <= MOST_WORDS
        ]
        for name, column in SHORT.items()
    }
    short["all four"] = [text for texts in short.values() for text in texts]
    verdicts_on({digest(t): t for t in skipped(short["all four"])}, "own_words", show_unjudged)
    for name, texts in short.items():
        found = [verdicts_on({digest(t): t}, "own_words", False)[0] for t in skipped(texts)]
        yield row(f"Skipped: {name}", texts, len(found), found.count("English"))
    rng = random.Random(0)
    texts = [with_a_slip(text, rng) for text in short["clothing"] + short["pros-cons"]]
    count = len(skipped(texts))
    yield row("Skipped: clothing and pros-cons, each with a slip added", texts, count, count)

    texts = [text for name in REVIEWS for text in datasets.load(name, split)[0]]
    parts = TokenBatch(texts).ignored.values()
    count = sum(any(part.kind != "markup" for part in ignored) for ignored in parts)
    yield row(f"A quote or signature ignored: {', '.join(REVIEWS)}", texts, count, count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--unjudged", action="store_true")
    options = parser.parse_args()
    record(
        "text-own-words",
        topic="Text",
        title="False alarms in finding the writer's own words",
        columns=["", "Texts", "Flagged", "Wrongly", "Share"],
        rows=list(rows(options.split, options.unjudged)),
        method=f"The {options.split} splits; three candidates, tuned on "
        f"training splits. Skipping is measured on texts of up to {MOST_WORDS} words, as they were "
        "typed. A skipped text is wrong if it is in English, however spelt (model-labelled), and "
        "right if it is foreign, gibberish, a bare name or a placeholder. In the last two rows "
        "every flag counts as wrong, real signatures too.",
        save=options.split == "test",
    )
