"""The model-written, model-labelled texts in ``training/written/``, as rows of the pool."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from figlang.encoder import SENTIMENTS
from figlang.idioms import load_idioms
from figlang.text import TAGS, TokenBatch
from training.encoder import domains, patterns
from training.encoder.codes import MIXED, decode

FOLDER = Path(__file__).parents[1] / "written"

_CODED_SENTENCE = re.compile(r"\{([1-5m][sqh]*)\}")
_MARKED_WORD = re.compile(r"\[([^]:]+)(?::(\w+):(\d))?\]")


class Kind(NamedTuple):
    """A kind of text, which fixes its labels. Sentiment is 0 negative, 1 neutral or 2 positive."""

    name: str
    sentiment: int | None
    polarity: float | None
    sarcasm: int = 0
    irony: int = 0
    irony_type: int | None = 0


KINDS = {
    "sar": Kind("sarcastic", 0, -2.5, sarcasm=1, irony=1, irony_type=None),
    "sit": Kind("situational irony", None, None, irony=1, irony_type=2),
    "pol": Kind("polite complaint", 0, -1.7),
    "fac": Kind("factual complaint", 0, -1.8),
    "ang": Kind("blunt complaint", 0, -2.8),
    "sin": Kind("sincere, in sarcasm's words", 2, 2.7),
    "gus": Kind("gushing or thanks", 2, 3.5),
    "sol": Kind("problem solved", 2, 2.0),
    "fpo": Kind("factual praise", 2, 1.8),
    "req": Kind("neutral request", 1, 0.0),
    "pla": Kind("plain statement", 1, 0.0),
}


def read(pattern: str) -> pd.DataFrame:
    """The texts of the files that match, with their ``kind``, ``subject`` and labels."""
    labels = pd.DataFrame(list(KINDS.values()), index=list(KINDS))
    return _table(pattern, "kind", "subject", "text").join(labels, on="kind")


def misread(split: str) -> pd.DataFrame:
    """Hard texts of each ``kind``, with the sentiments that are ``right``: "dev" or "test"."""
    return pd.read_json(FOLDER / f"hard-{split}.jsonl", lines=True, dtype=False)


def rows() -> pd.DataFrame:
    """Every written row for training and for dev."""
    short = _table("short-*.txt", "code", "kind", "text")
    sources = {
        "written": read("train-*.txt"),
        "written-short": short[["text"]].join(decode(short["code"])),
        "written-reviews": _reviews(),
        "written-metaphors": _metaphors(),
        "written-comparisons": _uses("comparisons.txt", "simile"),
        "written-idioms": _uses("idioms.txt", "idiom"),
        "patterns": patterns.rows(read("train-*.txt").query("kind == 'pla'")["text"].tolist()),
        "verdicts": patterns.verdicts(),
        "idiom": _idioms(),
    }
    tables = [unseen(table).assign(source=name, split="train") for name, table in sources.items()]
    tables.append(read("dev.txt").assign(source="written", split="dev"))
    hard = misread("dev")
    classes = hard["right"].str[0].map({name: code for code, name in enumerate(SENTIMENTS)})
    tables.append(
        hard[["text"]].assign(sentiment=classes, source="written-hard", split="dev").dropna()
    )
    return pd.concat(tables).drop(columns=["name", "subject"])


def unseen(table: pd.DataFrame) -> pd.DataFrame:
    """Drop the rows that happen to be among the hard texts, as "Two stars" might."""
    held_out = pd.concat([misread("dev"), misread("test")])["text"]
    plain = [texts.str.lower().str.strip(" .!") for texts in (table["text"], held_out)]
    return table[~plain[0].isin(plain[1])]


def _table(pattern: str, *columns: str) -> pd.DataFrame:
    lines = [
        line.split("|", len(columns) - 1)
        for path in sorted(FOLDER.glob(pattern))
        for line in path.read_text("utf-8").splitlines()
    ]
    return pd.DataFrame(lines, columns=columns)


def _reviews() -> pd.DataFrame:
    table = _table("reviews-*.txt", "stars", "subject", "text")
    parts = table["text"].map(_CODED_SENTENCE.split)
    codes = parts.str[1::2]
    labels = decode(codes.explode()).groupby(level=0)
    # The stars of a parody are part of the joke.
    meant = table["stars"].map({"1": 0, "2": 0, "3": MIXED, "4": 2, "5": 2})
    meant = meant.mask((meant == 2) & (labels["sarcasm"].max() > 0))
    return (
        labels[["irony", "sarcasm", "hyperbole"]]
        .max()
        .assign(
            text=parts.str[::2].str.join(""),
            sentiment=meant,
            sentence_start=[
                np.cumsum([len(part) for part in row[:-1:2]]).tolist() for row in parts
            ],
            sentence_code=codes,
        )
    )


def _unmarked(line: str) -> tuple[str, dict[int, re.Match[str]]]:
    """A line without its brackets, and each marked word by its offset."""
    marks = _MARKED_WORD.finditer(line)
    offsets = {len(_MARKED_WORD.sub(r"\1", line[: mark.start()])): mark for mark in marks}
    return _MARKED_WORD.sub(r"\1", line), offsets


def _metaphors() -> pd.DataFrame:
    """Of the unmarked words only nouns count as literal, since VUA would mark some of the rest."""
    texts, marks = zip(*map(_unmarked, _table("metaphors.txt", "text")["text"]), strict=True)
    batch = TokenBatch(texts)
    words = pd.DataFrame({"word_start": batch.starts, "word_length": batch.ends - batch.starts})
    found = [marks[row].get(start) for row, start in zip(batch.text_ids, batch.starts, strict=True)]
    unmarked = np.where(batch.tags == TAGS.index("NOUN"), 0, -1)
    words["metaphor"] = np.where(list(map(bool, found)), 1, unmarked)
    words["domain"] = [domains.CODES[mark[2]] if mark else -1 for mark in found]
    words["novelty"] = [0.05 + int(mark[3]) / 10 if mark else -1 for mark in found]
    return words.groupby(batch.text_ids).agg(list).assign(text=texts)


def _uses(pattern: str, label: str) -> pd.DataFrame:
    """Lines whose marked words are used figuratively (``f``) or literally (``l``)."""
    found = []
    for use, line in _table(pattern, "use", "text").to_numpy():
        text, marks = _unmarked(line)
        sizes = [len(mark[1]) for mark in marks.values()]
        found.append((text, list(marks), sizes, [int(use == "f")] * len(marks)))
    return pd.DataFrame(found, columns=["text", "word_start", "word_length", label])


def _idioms() -> pd.DataFrame:
    """The built-in lexicon's idioms, each as a text with the sentiment of its triple."""
    idioms = load_idioms()
    positive, negative, other = np.array([idiom.triple for idiom in idioms]).T
    return pd.DataFrame(
        {
            "text": [re.sub(r"\b(some)?one's", "their", idiom.name) for idiom in idioms],
            "teacher_sentiment": list(
                np.log(np.column_stack([negative, other, positive]) + 0.03).astype(np.float32)
            ),
            "polarity": 2.2 * (positive - negative),
            "irony": 0,
            "sarcasm": 0,
        }
    )
