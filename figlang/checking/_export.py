"""A table of candidate words, for people to check."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from figlang._messages import inert
from figlang.analysis import Analysis, Results, Sentence, sentence_tokens
from figlang.errors import InputError
from figlang.tables import PathLike, make_batch, write_table
from figlang.text import TAGS, Kind, TokenBatch

_COLUMNS = ("text", "left", "word", "right", "pos", "machine", "metaphor")
_SCHEMA = pa.schema(dict.fromkeys(_COLUMNS, pa.string()))


def export(
    results: Results, path: PathLike, *, sentences: int | None = 200, random_state: int = 0
) -> int:
    """Write a row for each word that could be a metaphor, in a random sample of sentences.

    Words that the machine did not mark are there too, or recall could not be measured. A checker
    writes yes or no under ``metaphor``.

    Parameters
    ----------
    results : Results
        From `figlang.analyze`. Its options decide which words are candidates.
    path : path
        A new file, in a format such as ``.xlsx`` or ``.csv``.
    sentences : int or None, default=200
        How many to draw; None takes all.
    random_state : int, default=0

    Returns
    -------
    int
        The number of rows.

    Examples
    --------
    >>> import figlang, tempfile
    >>> results = figlang.analyze(["Inflation devoured our savings."])
    >>> export(results, f"{tempfile.mkdtemp()}/to-check.xlsx")
    3
    """
    if not isinstance(results, Results):
        raise InputError("Expected many results. Pass what figlang.analyze(texts) returns.")
    if sentences is not None and sentences < 1:
        raise InputError(f"sentences is {sentences}. Pass 1 or more, or None for all.")
    if Path(path).expanduser().exists():
        raise InputError(f"{inert(path)} exists, and may hold someone's checks. Choose a new name.")
    names = range(len(results)) if results.labels is None else results.labels
    distinct = {
        sentence.text: (str(name), result, sentence)
        for name, result in zip(names, results, strict=True)
        for sentence in result.sentences
    }
    pool = list(distinct.values())
    drawn = np.sort(np.random.default_rng(random_state).permutation(len(pool))[:sentences])
    rows = list(_rows([pool[index] for index in drawn], results.method["all_words"]))
    columns = {name: [row[at] for row in rows] for at, name in enumerate(_COLUMNS)}
    return write_table([make_batch(columns, _SCHEMA)], path)


def _rows(drawn: list[tuple[str, Analysis, Sentence]], all_words: bool) -> Iterator[list[Any]]:
    batch = TokenBatch([sentence.text for *_, sentence in drawn], "whole_text")
    candidates = (batch.kinds == Kind.WORD) & (batch.is_content | all_words)
    for tokens, first in zip(*sentence_tokens(batch), strict=False):
        name, result, sentence = drawn[batch.text_ids[first]]
        metaphors = [range(one.start, one.end) for one in _within(result.metaphors, sentence)]
        # By default these words are never listed as metaphors, so there is nothing to check.
        others = [range(u.start, u.end) for u in _within(result.idioms, sentence) if u.figurative]
        others += [range(s.end - len(s.vehicle), s.end) for s in _within(result.similes, sentence)]
        for at in np.flatnonzero(candidates[first : first + len(tokens)]):
            offset = int(sentence.start + batch.starts[first + at])
            if all_words or not any(offset in span for span in others):
                machine = "yes" if any(offset in span for span in metaphors) else "no"
                left, right = " ".join(tokens[:at]), " ".join(tokens[at + 1 :])
                yield [name, left, tokens[at], right, TAGS[batch.tags[first + at]], machine, None]


def _within(spans: list[Any], sentence: Sentence) -> list[Any]:
    first, stop = (bisect_left(spans, at, key=attrgetter("start")) for at in sentence[:2])
    return spans[first:stop]
