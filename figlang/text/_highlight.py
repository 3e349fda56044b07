"""Cut a text at the edges of spans that may overlap, ready to be styled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

Label = TypeVar("Label")

NOT_MATHS = 'class="tex2jax_ignore mathjax_ignore"'
"""The attribute that stops Jupyter from typesetting whatever stands between two dollar signs."""


def segments(
    text: str, spans: Iterable[tuple[int, int, Label]]
) -> Iterator[tuple[str, list[Label]]]:
    """Cut a text wherever a span starts or ends.

    Parameters
    ----------
    text : str
    spans : iterable of (start, end, label)

    Returns
    -------
    iterator of (str, list)
        The whole text, piece by piece, each with the labels of the spans that cover it.

    Examples
    --------
    >>> list(segments("so very nice", [(0, 7, "a"), (3, 12, "b")]))
    [('so ', ['a']), ('very', ['a', 'b']), (' nice', ['b'])]
    """
    opening = defaultdict(list)
    edges = {0, len(text)}
    for start, end, label in spans:
        opening[start].append((end, label))
        edges.update((start, end))
    covering: list[tuple[int, Label]] = []
    for start, stop in pairwise(sorted(edges)):
        covering = [(end, label) for end, label in covering + opening[start] if end > start]
        yield text[start:stop], [label for _, label in covering]
