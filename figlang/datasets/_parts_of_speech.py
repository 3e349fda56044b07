"""Corpora of parts of speech, each with its own tags."""

from itertools import groupby

import pandas as pd

from figlang.datasets._tables import OFFICIAL_SPLITS, stack
from figlang.resources import read_lines


def treebank(name: str) -> pd.DataFrame:
    """Read CoNLL-U files, with their 17 Universal Dependencies tags."""

    def read(part: str) -> pd.DataFrame:
        # Comments, contractions ("3-4") and elided words ("8.1") have no plain number.
        return _table(
            [
                [(cells[1], cells[3]) for cells in block if cells[0].isdigit()]
                for block in _blocks(name, part)
            ]
        )

    return stack(read, OFFICIAL_SPLITS)


def ark() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        return _table([[(token, tag) for token, tag in block] for block in _blocks("ark", part)])

    table = stack(read, [*OFFICIAL_SPLITS, "daily547"], "file")
    return table.assign(split=table["file"].replace("daily547", "test"))


def _blocks(name: str, part: str) -> list[list[list[str]]]:
    """Return the cells of each line, grouped into sentences at blank lines."""
    runs = groupby(read_lines(name, part), key=bool)
    return [[line.split("\t") for line in lines] for filled, lines in runs if filled]


def _table(sentences: list[list[tuple[str, str]]]) -> pd.DataFrame:
    tokens = [[token for token, _ in sentence] for sentence in sentences]
    tags = [[tag for _, tag in sentence] for sentence in sentences]
    return pd.DataFrame({"text": map(" ".join, tokens), "tokens": tokens, "label": tags})
