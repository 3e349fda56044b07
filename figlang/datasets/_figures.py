"""Corpora of hyperbole, comparisons, and metaphors' novelty and source domains.

Where a label is about one word, ``start`` and ``end`` are its offsets in the text.
"""

import json
from collections import Counter

import numpy as np
import pandas as pd

from figlang.datasets._detokenize import detokenize
from figlang.datasets._metaphor import vua
from figlang.datasets._splits import split_of
from figlang.datasets._tables import OFFICIAL_SPLITS, read_csv, read_zipped, with_splits
from figlang.resources import read_lines

_WELL_ALIGNED = 0.6  # the share of a text's scores that must fall on metaphors
_STEM_LETTERS = 4


def hyperbole() -> pd.DataFrame:
    rows = [
        (text, label, split)
        for split in OFFICIAL_SPLITS
        for label in (0, 1)
        for text in read_lines("hyperbole", f"{split}-{label}")
    ]
    return with_splits(pd.DataFrame(rows, columns=["text", "label", "split"]))


def comparisons() -> pd.DataFrame:
    """Three people rated each from 1 (literal) to 4; a case is clear if they took the same side."""
    files = read_zipped("comparisons", "amazon") | read_zipped("comparisons", "wacky")
    rows = []
    for block in b"\n\n".join(files.values()).decode("latin-1").split("\n\n"):
        if block.strip():
            about, *lines = block.strip().split("\n")
            ratings = np.array(json.loads(about[1:])["figurativeness"])
            tokens, roles = zip(
                *((line.split("\t")[0], line.split()[-1]) for line in lines), strict=True
            )
            clear = len(set(ratings > 2)) == 1
            rows.append((*_word(tokens, roles.index("VEHICLE")), int(ratings.mean() > 2.5), clear))
    return with_splits(pd.DataFrame(rows, columns=["text", "start", "end", "label", "clear"]))


def novelty() -> pd.DataFrame:
    """The scores name words by position alone, and number each text's sentences differently."""
    scores = read_csv("novelty", header=0, names=["document", "sentence", "token", "score"])
    rows = []
    for rank, (_, document) in enumerate(vua().groupby("document")):
        numbered = document[document["sentence_id"].str.isdigit()]
        sentences = {int(row.sentence_id): row for row in numbered.itertuples()}
        metaphors = {
            (number, int(token))
            for number, row in sentences.items()
            for token in np.flatnonzero(row.label)
        }
        scored = scores[scores["document"] == rank].drop(columns="document").to_numpy(object)
        offsets = Counter(
            number - sentence
            for sentence, token, _ in scored
            for number in sentences
            if (number, token) in metaphors
        )
        for offset, hits in offsets.most_common(1):
            for sentence, token, score in scored if hits >= _WELL_ALIGNED * len(scored) else ():
                if (sentence + offset, token) in metaphors:
                    row = sentences[sentence + offset]
                    rows.append((*_word(row.tokens, token), score, row.split))
    return pd.DataFrame(rows, columns=["text", "start", "end", "label", "split"])


def source_domains() -> pd.DataFrame:
    """Split by the first letters of the metaphorical word, so that test words are unseen."""
    table = read_csv("source-domains", encoding_errors="replace")
    rows = []
    for text, schema, source in table[["Sentence", "Schema", "Source LM"]].to_numpy():
        word = source.strip().lower()
        if word and (start := text.lower().find(word)) >= 0:
            split = split_of(max(word.split(), key=len)[:_STEM_LETTERS])
            rows.append((text, start, start + len(word), schema[3:].partition(":")[0], split))
    return pd.DataFrame(rows, columns=["text", "start", "end", "label", "split"])


def _word(tokens: list[str] | tuple[str, ...], index: int) -> tuple[str, int, int]:
    text, starts = detokenize(tokens)
    return text, starts[index], starts[index] + len(tokens[index])
