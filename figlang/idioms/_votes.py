"""From annotators' votes to triples, a gold standard, and a measure of agreement."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from figlang._arrays import FloatArray
from figlang.errors import InputError
from figlang.idioms._lexicon import POLARITIES
from figlang.text import as_texts

Votes: TypeAlias = Iterable[Iterable[Any]]
"""A row an item, with its votes in any order. None, NaN and blanks are missing votes."""

_OTHER = ("other", "neutral", "ambiguous")
_FEWEST_NAMES = 5  # an annotator might give fewer items a label each that nobody else uses


def triples_from_votes(votes: Votes) -> FloatArray:
    """Each item's shares of positive, negative and other votes.

    Parameters
    ----------
    votes : DataFrame, array or list of lists
        A row an item. Votes are "positive", "negative", and "other", "neutral" or "ambiguous".

    Returns
    -------
    array of shape (n_items, 3)

    Examples
    --------
    >>> triples_from_votes([["positive", "neutral", "neutral", "ambiguous", "neutral"]]).tolist()
    [[0.2, 0.0, 0.8]]
    """
    triples = []
    for row, tally in enumerate(_tallies(votes), start=1):
        unknown = [vote for vote in tally if vote not in (*POLARITIES, *_OTHER)]
        if unknown or not tally:
            fault = f"the vote {unknown[0]!r}" if unknown else "no votes"
            raise InputError(
                f"Item {row} has {fault}. Vote positive, negative, {', '.join(_OTHER)}."
            )
        counts = tally["positive"], tally["negative"], sum(tally[vote] for vote in _OTHER)
        triples.append([count / tally.total() for count in counts])
    return np.array(triples).reshape(-1, len(POLARITIES))


def majority_labels(votes: Votes) -> list[Any]:
    """The gold standard of Williams et al.: the one leading vote, if it has at least half.

    Parameters
    ----------
    votes : DataFrame, array or list of lists
        A row an item, with any labels. Text is read in lower case.

    Returns
    -------
    list
        A label an item, or None where there is no such majority.

    Examples
    --------
    >>> majority_labels([["yes", "yes", "no"], ["yes", "no", None]])
    ['yes', None]
    """
    labels = []
    for tally in _tallies(votes):
        (label, most), (_, second) = [*tally.most_common(2), (None, 0), (None, 0)][:2]
        labels.append(label if most > second and 2 * most >= tally.total() else None)
    return labels


def krippendorff_alpha(votes: Votes) -> float:
    """Krippendorff's alpha for categories: 1 is full agreement, and 0 is chance.

    Parameters
    ----------
    votes : DataFrame, array or list of lists
        A row an item, and a column an annotator. Items with fewer than two votes are left out.

    Returns
    -------
    float

    Examples
    --------
    >>> round(krippendorff_alpha([["a", "a", None], ["b", "b", "b"], ["a", "b", None]]), 3)
    0.5
    """
    paired = [tally for tally in _tallies(votes) if tally.total() > 1]
    pooled = Counter(vote for tally in paired for vote in tally.elements())
    if len(pooled) < 2:
        raise InputError(
            "Alpha is undefined for these votes. It needs items with two votes or more, "
            "and two different labels among them."
        )
    return 1 - sum(map(_disagreement, paired)) / _disagreement(pooled)


def _disagreement(tally: Counter[Hashable]) -> float:
    """The ordered pairs of unlike votes, over the partners that each vote has."""
    total = tally.total()
    return (total**2 - sum(count**2 for count in tally.values())) / (total - 1)


def _tallies(votes: Votes) -> list[Counter[Hashable]]:
    if hasattr(votes, "columns"):
        _refuse_names(votes)
    # A table iterates over its columns.
    rows = np.asarray(votes, dtype=object).tolist() if hasattr(votes, "shape") else list(votes)
    if any(isinstance(row, str | Mapping) or not isinstance(row, Iterable) for row in rows):
        raise InputError('Expected a row of votes for each item, as in [["yes", "no"], ...].')
    return [
        Counter(
            vote.strip().lower() if isinstance(vote, str) else vote
            for vote, shown in zip(row, as_texts(row), strict=True)
            if shown.strip()
        )
        for row in map(list, rows)
    ]


def _refuse_names(table: Any) -> None:
    """A column of the items' names or texts would count as an annotator who never agrees."""
    columns = [as_texts(cells) for cells in np.asarray(table, dtype=object).T]
    seen = Counter(cell for cells in columns for cell in cells)
    for name, cells in zip(table.columns, columns, strict=True):
        if len(cells) >= _FEWEST_NAMES and all(seen[cell] == 1 for cell in cells):
            raise InputError(
                f'The column "{name}" differs in every row, so it names items and holds no votes. '
                "Drop it, or make it the index."
            )
