"""The published lists of idioms with sentiment triples."""

from typing import NamedTuple

from figlang.errors import InputError
from figlang.resources._fetch import read_rows

PUBLISHED_IDIOM_LISTS = ("williams", "slide")
"""The names that `published_idioms` takes."""


class PublishedIdiom(NamedTuple):
    """An idiom as its list spells it, its meaning, and its (positive, negative, other) shares."""

    idiom: str
    meaning: str
    triple: tuple[float, float, float]


def published_idioms(name: str) -> list[PublishedIdiom]:
    """Read a published list of idioms, fetching it if need be.

    Parameters
    ----------
    name : {"williams", "slide"}
        SLIDE gives no meanings. Its neutral and "inappropriate" votes both count as other.

    Returns
    -------
    list of PublishedIdiom
        Each triple sums to 1.

    Examples
    --------
    >>> published_idioms("williams")[0].triple  # doctest: +SKIP
    """
    if name == "williams":
        return [
            _idiom(row["idiom"], row["definition"], row["positive"], row["negative"], total="100")
            for row in read_rows(name, "idioms")
        ]
    if name == "slide":
        return [
            _idiom(row["Idiom"], "", row["Pos"], row["Neg"], total=row["Total"])
            for row in read_rows(name, delimiter="\t")
        ]
    raise InputError(
        f'There is no published idiom list "{name}". '
        f"Choose from: {', '.join(PUBLISHED_IDIOM_LISTS)}."
    )


def _idiom(idiom: str, meaning: str, positive: str, negative: str, total: str) -> PublishedIdiom:
    pos, neg, votes = int(positive), int(negative), int(total)
    triple = (pos / votes, neg / votes, (votes - pos - neg) / votes)
    return PublishedIdiom(idiom.strip(), meaning.strip(), triple)
