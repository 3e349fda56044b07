"""The built-in idioms: agreement with people's labels, and precision on ordinary text.

After a change to the lexicon or the rules, ``--unjudged`` prints the sampled matches that
``idioms_verdicts.csv`` lacks.
"""

import argparse
import re
from collections import Counter

import numpy as np

from benchmarks.harness import record
from benchmarks.idioms_matching import find_all
from benchmarks.verdicts import bracketed, digest, verdicts_on
from figlang import datasets
from figlang.idioms import Idiom, IdiomMatcher, load_idioms

GENRES = {"Tweets": ("tweeteval", "vader-tweets"), "Reviews": ("vader-amazon", "sst")}
PER_GENRE = 100

_NOT_KEY = re.compile(r"^(?:an?|the|as|be) |\b(?:some(?:one|body|thing)|one|your)(?:'s)?\b|[^a-z]")


def majorities(idioms: list[Idiom]) -> dict[str, int]:
    """Each idiom's one leading label, under a key that ignores how lists write their slots."""
    return {
        _NOT_KEY.sub("", idiom.name.lower()): int(np.argmax(idiom.triple))
        for idiom in idioms
        if idiom.triple.count(max(idiom.triple)) == 1
    }


def agreement() -> None:
    names = {"Built-in": "builtin", "SLIDE": "slide", "Williams": "williams"}
    labels = {name: majorities(load_idioms(source)) for name, source in names.items()}
    rows = []
    for one, other in [("Built-in", "SLIDE"), ("Built-in", "Williams"), ("SLIDE", "Williams")]:
        pairs = [
            (labels[one][key], label) for key, label in labels[other].items() if key in labels[one]
        ]
        same, opposite = np.mean([(a == b, {a, b} == {0, 1}) for a, b in pairs], axis=0)
        rows.append([f"{one} and {other}", len(pairs), same, opposite])
    record(
        "idioms-3-agreement",
        topic="Idioms",
        title="Agreement of the built-in labels with people's",
        columns=["Lists", "Shared idioms", "Same majority", "Opposite polarity"],
        rows=rows,
        method="Positive, negative or other, for idioms that both lists name and give one leading "
        "label. The built-in labels are model-labelled without sight of the others; one candidate.",
    )


def sample(corpora: tuple[str, ...], split: str) -> dict[str, str]:
    """A random sample of the matches, by their digests."""
    texts = [text for name in corpora for text in datasets.load(name, split)[0]]
    found = {
        digest(span.idiom, text): f"{span.idiom}\t{bracketed(text, span.start, span.end)}"
        for text, spans in zip(texts, find_all(IdiomMatcher(), texts), strict=True)
        for span in spans
    }
    return dict(sorted(found.items())[:PER_GENRE])


def precision(show_unjudged: bool) -> None:
    samples = {genre: sample(corpora, "test") for genre, corpora in GENRES.items()}
    rows = []
    for genre, matches in {**samples, "Both": samples["Tweets"] | samples["Reviews"]}.items():
        counts = Counter(verdicts_on(matches, "idioms", show_unjudged))
        shares = [counts[verdict] / len(matches) for verdict in ("idiom", "literal", "wrong")]
        rows.append([genre, len(matches), *shares])
    record(
        "idioms-4-precision",
        topic="Idioms",
        title="Precision of the built-in lexicon on ordinary text",
        columns=["", "Matches", "The idiom", "Its wording, in another sense", "An accident"],
        rows=rows,
        method="A random sample of the matcher's finds in the test splits of TweetEval, VADER's "
        "tweets and Amazon reviews, and SST, before the encoder judges figurative use. "
        "Model-judged, once, by the model that tuned the patterns on other texts.",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unjudged", action="store_true")
    precision(parser.parse_args().unjudged)
    agreement()
