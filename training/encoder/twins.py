"""Copies of training rows, changed in ways that must not move a verdict.

A twin is trained beside the row that its ``original`` column names, and their scores are drawn
together. The lists of terms are in ``training/written/terms.toml``.
"""

import re
import string
import tomllib
from collections.abc import Callable
from pathlib import Path
from random import Random

import pandas as pd

TERMS = tomllib.loads((Path(__file__).parents[1] / "written" / "terms.toml").read_text("utf-8"))

_LONGEST = 240  # characters
_LABELS = ["source", "split", "sentiment", "polarity", "irony", "sarcasm"]
_SOUND_ALIKES = [
    ("oo", "u"), ("c", "s"), ("c", "k"), ("ph", "f"), ("ea", "ee"), ("ie", "ei"), ("y", "i"),
    ("s", "z"), ("ou", "o"), ("e", "a"), ("i", "e"), ("ing", "in"), ("ight", "ite"), ("w", "v"),
]  # fmt: skip


def _any_of(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, TERMS[kind]))})(?!\w)")


_PATTERNS = {kind: _any_of(kind) for kind in ("identities", "people", "names", "places")}


def _swap(kind: str) -> Callable[[str, Random], str]:
    return lambda text, random: _PATTERNS[kind].sub(lambda _: random.choice(TERMS[kind]), text)


def _describe_person(text: str, random: Random) -> str:
    return _PATTERNS["people"].sub(rf"{random.choice(TERMS['identities'])} \g<0>", text, count=1)


def _introduce(text: str, random: Random) -> str:
    terms = {kind: random.choice(TERMS[kind]) for kind in _PATTERNS}
    return random.choice(TERMS["introductions"]).format(text=text, **terms)


def _be_courteous(text: str, random: Random) -> str:
    greet, sign = random.choice([(True, False), (False, True), (True, True)])
    greeting, sign_off = random.choice(TERMS["greetings"]), random.choice(TERMS["sign_offs"])
    return f"{greet * greeting} {text} {sign * sign_off}".strip()


def _misspell(text: str, random: Random) -> str:
    def slip(match: re.Match[str]) -> str:
        word, at = match[0], random.randrange(1, len(match[0]) - 1)
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        typed = [head + tail, head + tail[0] + letter + tail[1:], head + 2 * letter + tail]
        typed += [head + tail, head + random.choice(string.ascii_lowercase) + tail]
        typed += [word.replace(*pair, 1) for pair in _SOUND_ALIKES if pair[0] in word]
        typed += {re.sub(r"(.)\1", r"\1", word)} - {word}
        return random.choice(typed) if random.random() < 2 / (2 + text.count(" ")) else word

    return re.sub(r"[A-Za-z]{4,}", slip, text)


def _type_hastily(text: str, _: Random) -> str:
    return re.sub(r"[',]|\.$", "", text.lower())


def make(pool: pd.DataFrame) -> pd.DataFrame:
    """The twins of a pool's training rows."""
    size = pool["text"].str.len()
    rows = pool[(pool["split"] == "train") & (size < _LONGEST)]
    labelled = rows[rows["sentiment"].notna()]
    brief = labelled[size[labelled.index] < 30]
    verdicts = rows[rows["source"] == "verdicts"]
    # Each change, the rows that it is tried on, and the most twins that it makes for each of them.
    changes = [
        (_swap("identities"), pd.concat([rows] * 2), 0.02),
        (_swap("names"), rows, 0.05),
        (_swap("places"), pd.concat([rows] * 2), 0.02),
        (_describe_person, pd.concat([rows] * 2), 0.03),
        (_introduce, labelled, 0.05),
        (_be_courteous, labelled[labelled["source"].str.startswith("written")], 0.3),
        (_misspell, labelled, 0.04),
        (_misspell, brief, 0.5),
        (_misspell, pd.concat([verdicts] * 16), 1),
        (_type_hastily, labelled, 0.03),
    ]
    random, made = Random(0), []
    for seed, (change, originals, share) in enumerate(changes):
        originals = originals.sample(frac=1, random_state=seed)
        texts = [change(text, random) for text in originals["text"]]
        twins = originals[_LABELS].assign(text=texts, original=originals.index)
        made.append(twins[originals["text"].to_numpy() != texts].head(int(share * len(twins))))
    return pd.concat(made)
