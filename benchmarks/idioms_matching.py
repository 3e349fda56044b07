"""How many uses of a given list of idioms the matcher finds, and how exactly.

``python -m benchmarks.idioms_matching`` scores the dev split, and ``--split test`` records.
"""

import argparse
import re
from collections import defaultdict

import numpy as np
import pandas as pd

from benchmarks.harness import record
from figlang import datasets
from figlang.idioms import Idiom, IdiomMatcher, IdiomSpan
from figlang.metrics import token_f1
from figlang.text import TokenBatch

_CLITIC = re.compile(r"(?i)n't|'(?:s|re|ve|ll|d|m)?")


def find_all(matcher: IdiomMatcher, texts: list[str]) -> list[list[IdiomSpan]]:
    batch = TokenBatch(texts)
    spans = defaultdict(list)
    for match in matcher.match(batch):
        spans[match.text_index].append(match.span(batch))
    return [spans[index] for index in range(len(texts))]


def williams_found(split: str, lexicon: str, loose: bool) -> pd.DataFrame:
    rows = datasets.load_frame("williams", split)
    spans = find_all(IdiomMatcher(lexicon, loose=loose), rows["text"].tolist())
    return rows.assign(found=[bool(found) for found in spans])


def magpie_found(split: str, loose: bool) -> pd.DataFrame:
    """A use is found when its own idiom is, with all 1,727 idioms competing."""
    names = datasets.load_frame("magpie", "all")["idiom"].unique()
    rows = datasets.load_frame("magpie", split)
    texts = rows["text"].str.replace(" - ", "-")  # this copy sets hyphens apart as tokens
    spans = find_all(IdiomMatcher(map(Idiom, names), loose=loose), texts.tolist())
    pairs = zip(rows["idiom"], spans, strict=True)
    return rows.assign(found=[name in {span.idiom for span in found} for name, found in pairs])


def epie_found(split: str, loose: bool) -> pd.DataFrame:
    """Tag each sentence with the first match of its own idiom, as EPIE marks one use a sentence."""
    names = datasets.load_frame("epie", "all")["idiom"].unique()
    matcher = IdiomMatcher(
        [Idiom(name, pattern=_epie_pattern(name)) for name in names], loose=loose
    )
    rows = datasets.load_frame("epie", split)
    texts, offsets = zip(*map(_join, rows["tokens"]), strict=True)
    tagged = []
    for name, starts, spans in zip(
        rows["idiom"], offsets, find_all(matcher, [*texts]), strict=True
    ):
        own = [span for span in spans if span.idiom == name][:1]
        tagged.append([int(any(s.start <= at < s.end for s in own)) for at in starts])
    return rows.assign(tagged=tagged, found=rows["label"] == pd.Series(tagged))


def _epie_pattern(name: str) -> str:
    """EPIE writes ``[pron]`` for any article, possessive or object, or for none."""
    name = name.removeprefix("to ")
    if name.startswith("[pron]"):
        return name.replace("[pron]", "(a/the/someone's)")
    return name.replace("[pron]", "(a/the/someone's/someone)")


def _join(tokens: list[str]) -> tuple[str, list[int]]:
    """Running text from a corpus's tokens, and where each token starts in it."""
    text, starts = "", []
    for token in tokens:
        text += "" if _CLITIC.fullmatch(token) else " "
        starts.append(len(text))
        text += token
    return text, starts


def _exact_f1(rows: pd.DataFrame) -> float:
    return float(2 * rows["found"].sum() / (len(rows) + rows["tagged"].map(any).sum()))


def scores(split: str, loose: bool) -> dict[str, float]:
    magpie, epie = magpie_found(split, loose), epie_found(split, loose)
    return {
        "Williams's sentences with an idiom found, given that list": williams_found(
            split, "williams", loose
        )["found"].mean(),
        "The same with the built-in lexicon": williams_found(split, "builtin", loose)[
            "found"
        ].mean(),
        "MAGPIE uses found, given its list": magpie["found"].mean(),
        "MAGPIE figurative uses found": np.mean(magpie["found"][magpie["figurative"]]),
        "EPIE token F1, given its list": token_f1(epie["label"].tolist(), epie["tagged"].tolist()),
        "EPIE exact-span F1": _exact_f1(epie),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev", "test"], default="dev")
    split = parser.parse_args().split
    default, loose = scores(split, loose=False), scores(split, loose=True)
    record(
        "idioms-1-matching",
        topic="Idioms",
        title="Finding idioms",
        columns=["", "Default", "`loose=True`"],
        rows=[[name, default[name], loose[name]] for name in default],
        method=f"The {split} split. The rules were tuned on train and dev, and two candidates were "
        "scored on test. Every pattern is derived from the list's own dictionary form, and a "
        "corpus's whole list competes for each sentence. MAGPIE's test idioms are unseen, and its "
        "uses include literal ones. EPIE marks one use a sentence, so the first match of that "
        "sentence's idiom is scored, and finds of other idioms are not.",
        save=split == "test",
    )


if __name__ == "__main__":
    main()
