"""Let the members of a model share one matrix, and find their columns in it by name."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from figlang.errors import InputError

GROUPS = ("named", "encoder", "ngrams")
# A union or a ColumnTransformer puts its own prefix before each name.
_PREFIX = re.compile(r"(?:\w+__)?(?:(?P<ngrams>(?:word|char|shape):)|(?P<encoder>encoder[:_]))")


class GroupedMatrix(sparse.csr_array):
    """Training features that know each column's group, which a choice of rows keeps."""

    groups: NDArray[np.str_]

    @classmethod
    def of(cls, X: Any, groups: NDArray[np.str_]) -> Self:
        matrix = cls(X)
        matrix.groups = groups
        return matrix

    def __getitem__(self, key: Any) -> Any:
        part = sparse.csr_array(self)[key]
        whole_rows = np.ndim(part) == 2 and part.shape[1] == self.shape[1]
        return self.of(part, self.groups) if whole_rows and hasattr(self, "groups") else part


def column_groups(names: Iterable[str]) -> NDArray[np.str_]:
    """Return each column's group.

    >>> column_groups(["pos_noun", "encoder:0", "review__word:late"]).tolist()
    ['named', 'encoder', 'ngrams']
    """
    return np.array([found.lastgroup if found else "named" for found in map(_PREFIX.match, names)])


def columns_in(X: Any, groups: str | Collection[str]) -> NDArray[np.bool_]:
    """Mark the columns of training features that are in these groups."""
    wanted = [groups] if isinstance(groups, str) else list(groups)
    if not set(wanted) <= set(GROUPS):
        raise InputError(f"There is no group of columns {groups!r}. Choose from: {GROUPS}.")
    if not hasattr(X, "groups"):
        raise InputError(
            "These features have no names, so a preset's model cannot find its columns. "
            "Fit it in a TextPipeline, after a step that has get_feature_names_out."
        )
    return np.isin(X.groups, wanted)


class Columns(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Keep some of the columns that the earlier steps of a `TextPipeline` made.

    Parameters
    ----------
    keep : {"named", "encoder", "ngrams"}, a tuple of those, or a slice
        The groups to keep: `EncoderFeatures`' columns, `TextFeatures`' n-grams, or all the others.

    Examples
    --------
    >>> Columns(slice(1, None)).fit_transform(np.eye(2)).tolist()
    [[0.0], [1.0]]
    """

    def __init__(self, keep: str | Collection[str] | slice) -> None:
        self.keep = keep

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the columns."""
        self.columns_: Any = self.keep
        if not isinstance(self.keep, slice):
            if not len(found := np.flatnonzero(columns_in(X, self.keep))):
                raise InputError(f"This model reads {self.keep!r} columns, and there are none.")
            together = found[-1] - found[0] == len(found) - 1  # a slice is far quicker to take
            self.columns_ = slice(int(found[0]), int(found[-1]) + 1) if together else found
        return self

    def transform(self, X: Any) -> Any:
        """Return those columns."""
        kept = X[:, self.columns_]
        return GroupedMatrix.of(kept, X.groups[self.columns_]) if hasattr(X, "groups") else kept


def active_members(members: Sequence[tuple[str, Any]], X: Any) -> dict[str, Any]:
    """Return the members of a vote that are not "drop", and whose `Columns` X has."""

    def has_columns(member: Any) -> bool:
        steps = (step for _, step in getattr(member, "steps", ()) if isinstance(step, Columns))
        return all(isinstance(s.keep, slice) or columns_in(X, s.keep).any() for s in steps)

    if active := {name: m for name, m in members if m != "drop" and has_columns(m)}:
        return active
    raise InputError("No member of the vote is left. Keep one, and the features that it reads.")
