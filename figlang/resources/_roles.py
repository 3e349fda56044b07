"""The four roles that a lexicon can play, and how ``lexicons=`` fills each."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from figlang.errors import InputError
from figlang.resources import _published
from figlang.resources._files import read_builtin, read_lexicon
from figlang.resources._lexicon import Lexicon
from figlang.resources._packaged import POLARITY_COLUMNS

#: ``"builtin"``; ``"published"``; a file, which fills each role whose columns it has; or a mapping
#: from roles to any of those. Roles that are left over are built in.
LexiconChoice: TypeAlias = str | Path | Mapping[str, str | Path]

MOODS = ("afraid", "amused", "angry", "annoyed", "indifferent", "happy", "inspired", "sad")
"""The columns of a mood lexicon."""
POSITIVE_MOODS = ("amused", "happy", "inspired")
"""The moods that count as positive sentiment."""
NEGATIVE_MOODS = ("afraid", "angry", "annoyed", "sad")
"""The moods that count as negative sentiment."""


class _Role(NamedTuple):
    columns: tuple[str, ...]
    builtin_file: str
    published: Callable[[], Lexicon]


_ROLES = {
    "polarity": _Role(POLARITY_COLUMNS, "polarity", _published.sentiwordnet),
    "mood": _Role(MOODS, "mood", _published.depechemood),
    "concreteness": _Role(("concreteness",), "concreteness", _published.brysbaert),
    "visibility": _Role(("visibility",), "concreteness", _published.visual_words),
}


def polarity_lexicon(lexicons: LexiconChoice = "builtin") -> Lexicon:
    """Return words' ``positive`` and ``negative`` strengths, 0 to 1. Published: SentiWordNet.

    Parameters
    ----------
    lexicons : "builtin", "published", path or mapping, default="builtin"

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> polarity_lexicon().column_names
    ['positive', 'negative']
    """
    return _choose("polarity", lexicons)


def mood_lexicon(lexicons: LexiconChoice = "builtin") -> Lexicon:
    """Return words' strengths in the eight `MOODS`, 0 to 1. Published: DepecheMood.

    Parameters
    ----------
    lexicons : "builtin", "published", path or mapping, default="builtin"

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> MOODS[mood_lexicon().look_up(["terrified"]).argmax()]
    'afraid'
    """
    return _choose("mood", lexicons)


def mood_polarity_lexicon(lexicons: LexiconChoice = "builtin") -> Lexicon:
    """Return the mood lexicon as the sums of its `POSITIVE_MOODS` and of its `NEGATIVE_MOODS`.

    Parameters
    ----------
    lexicons : "builtin", "published", path or mapping, default="builtin"

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> mood_polarity_lexicon().column_names
    ['positive', 'negative']
    """
    moods = mood_lexicon(lexicons)
    sides = np.array([[mood in POSITIVE_MOODS, mood in NEGATIVE_MOODS] for mood in MOODS])
    return replace(moods, column_names=list(POLARITY_COLUMNS), values=moods.values @ sides)


def concreteness_lexicon(lexicons: LexiconChoice = "builtin") -> Lexicon:
    """Return words' ``concreteness``, 1 (abstract) to 5. Published: Brysbaert et al.

    Parameters
    ----------
    lexicons : "builtin", "published", path or mapping, default="builtin"

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> concreteness_lexicon().look_up(["banana", "pride"]).argmax().item()
    0
    """
    return _choose("concreteness", lexicons)


def visibility_lexicon(lexicons: LexiconChoice = "builtin") -> Lexicon:
    """Return words' ``visibility``, -1 to 1, with 0 for stop words. Published: the paper's rule.

    Parameters
    ----------
    lexicons : "builtin", "published", path or mapping, default="builtin"

    Returns
    -------
    Lexicon

    Examples
    --------
    >>> visibility_lexicon().look_up(["the"]).tolist()
    [[0.0]]
    """
    return _choose("visibility", lexicons)


def _choose(role: str, lexicons: LexiconChoice) -> Lexicon:
    columns, builtin_file, published = _ROLES[role]
    source = _source(role, lexicons)
    if source == "published":
        return published()
    if source == "builtin":
        return read_builtin(builtin_file).select(columns, f"builtin_{role}")
    own = read_lexicon(source)
    if missing := [column for column in columns if column not in own.column_names]:
        raise InputError(
            f"{source} has no column {missing[0]!r}; it has {', '.join(own.column_names)}. "
            f"A {role} lexicon needs: {', '.join(columns)}."
        )
    lexicon = own.select(columns, f"{own.name}_{role}")
    # Only visibility has a sign. A "negative" of -0.8 would make the word count as praise.
    if role != "visibility" and len(rows := np.flatnonzero((lexicon.values < 0).any(axis=1))):
        raise InputError(
            f"{source} gives {list(lexicon.index)[rows[0]]!r} a value below 0. "
            f"Give {', '.join(columns)} as strengths, without a minus sign."
        )
    return lexicon


def _source(role: str, lexicons: LexiconChoice) -> str | Path:
    """Return "builtin", "published" or the file that fills a role."""
    if isinstance(lexicons, Mapping):
        if unknown := [name for name in lexicons if name not in _ROLES]:
            raise InputError(
                f"lexicons has no role {unknown[0]!r}. Choose from: {', '.join(_ROLES)}."
            )
        return lexicons.get(role, "builtin")
    if not isinstance(lexicons, str | PathLike):
        raise InputError(
            f'lexicons is {lexicons!r}. Give "builtin", "published", a path, or a mapping of roles.'
        )
    if lexicons in ("builtin", "published"):
        return lexicons
    columns = set(read_lexicon(lexicons).column_names)
    filled = [name for name, needs in _ROLES.items() if columns.intersection(needs.columns)]
    if not filled:
        wanted = "; ".join(", ".join(needs.columns) for needs in _ROLES.values())
        raise InputError(f"{lexicons} has no column that figlang reads. Name them: {wanted}.")
    return lexicons if role in filled else "builtin"
