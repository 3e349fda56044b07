"""Read checked tables back: how right the machine was, and how far the checkers agree."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from os import PathLike as OsPath
from pathlib import Path

import pandas as pd

from figlang._messages import inert, quoted
from figlang.errors import InputError
from figlang.idioms import majority_labels
from figlang.tables import PathLike, open_table
from figlang.text import as_texts

_KEY = ["left", "word", "right"]
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_ANSWERS = {
    **dict.fromkeys(["yes", "y", "1", "1.0", "true", "m"], True),
    **dict.fromkeys(["no", "n", "0", "0.0", "false"], False),
    **dict.fromkeys(["", "?"]),
}


@dataclass(frozen=True, eq=False)
class Checked:
    """People's verdicts on candidate words, as `read_checked` gives them.

    Attributes
    ----------
    votes : DataFrame
        A row a word, indexed by ``left``, ``word`` and ``right``, and a column a checker: True,
        False or missing.
    machine : Series
        The machine's verdict on each of those words.
    """

    votes: pd.DataFrame
    machine: pd.Series

    @property
    def gold(self) -> pd.Series:
        """The majority's verdict on each word; missing where it is unchecked, or tied."""
        return pd.Series(majority_labels(self.votes.to_numpy(object)), self.votes.index, "boolean")

    def scores(self) -> pd.DataFrame:
        """Measure the machine against each checker, and against their majority.

        Returns
        -------
        DataFrame
            The ``words`` that were checked, and ``precision``, ``recall`` and ``f1`` on those.
        """
        truths = self.votes.assign(majority=self.gold) if self.votes.shape[1] > 1 else self.votes
        checked, true = truths.notna(), truths.fillna(False).astype(bool)
        found, right = (table[self.machine].sum() for table in (checked, true))
        return pd.DataFrame(
            {
                "words": checked.sum(),
                "precision": right / found,
                "recall": right / true.sum(),
                "f1": 2 * right / (found + true.sum()),
            }
        )

    def agreement(self) -> pd.DataFrame:
        """Measure agreement for each pair of checkers, and for all of them if there are more.

        Returns
        -------
        DataFrame
            The ``words`` that they all checked, and on those the ``observed`` agreement, Cohen's
            ``kappa`` (Davies and Fleiss's, for more than two) and Krippendorff's ``alpha``.
        """
        names = tuple(self.votes.columns)
        if len(names) < 2:
            raise InputError("Agreement needs two checkers or more. Pass a file for each.")
        teams = dict.fromkeys([*combinations(names, 2), names])
        rows = {" & ".join(team): _agreement(self.votes[list(team)].dropna()) for team in teams}
        return pd.DataFrame.from_dict(rows, "index").reindex(
            columns=["words", "observed", "kappa", "alpha"]
        )

    def training_data(self) -> tuple[list[list[str]], list[list[int]]]:
        """Give the majority's verdicts as a tagger's ``fit`` takes them.

        Returns
        -------
        X : list of list of str
            The tokens of each sentence that has a verdict.
        y : list of list of int
            For each token, 1 for a metaphor, 0 for a literal word, and -1 if there is no verdict.
        """
        labels: dict[tuple[str, ...], list[int]] = {}
        for (left, word, right), verdict in self.gold.dropna().items():
            tokens = (*left.split(), word, *right.split())
            labels.setdefault(tokens, [-1] * len(tokens))[len(left.split())] = int(verdict)
        return list(map(list, labels)), list(labels.values())


def read_checked(paths: PathLike | Iterable[PathLike] | Mapping[str, PathLike]) -> Checked:
    """Read tables that `export` wrote and people filled in.

    Rows may have been sorted or deleted. A blank or ``?`` is no verdict.

    Parameters
    ----------
    paths : path, list of paths, or dict of name to path
        A file a checker. Checkers may also share a file, in the columns ``metaphor Ana``,
        ``metaphor Ben`` and so on.

    Returns
    -------
    Checked

    Examples
    --------
    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "ana.csv")
    >>> _ = path.write_text("left,word,right,machine,metaphor\\nTime,flies,.,yes,yes\\n")
    >>> read_checked(path).training_data()
    ([['Time', 'flies', '.']], [[-1, 1, -1]])
    """
    votes: dict[str, dict[tuple[str, ...], bool]] = {}
    machine: dict[tuple[str, ...], bool] = {}
    for checker, path in _named(paths):
        with open_table(path) as table:
            own = [name for name in table.schema.names if name.lower().startswith("metaphor")]
            names = [*map(table.find_column, [*_KEY, "machine"]), *own]
            columns = dict(zip(names, map(as_texts, table.read(*names)), strict=True))
        keys = [
            tuple(map(_plain, key)) for key in zip(*(columns[n] for n in names[:3]), strict=True)
        ]
        machine |= _verdicts(path, names[3], keys, columns[names[3]])
        found = {name: _verdicts(path, name, keys, columns[name]) for name in own}
        if not any(found.values()):
            raise InputError(f'{inert(path)} has no verdicts. Write yes or no under "metaphor".')
        for column, verdicts in found.items():
            name = column[len("metaphor") :].strip(" _-:()") or checker
            if verdicts:
                votes[f"{name} in {inert(path)}" if name in votes else name] = verdicts
    if not votes:
        raise InputError("There is no table to read. Pass a path, or a list of them.")
    index = pd.MultiIndex.from_tuples(list(machine), names=_KEY)
    cells = {name: list(map(verdicts.get, machine)) for name, verdicts in votes.items()}
    return Checked(pd.DataFrame(cells, index, dtype="boolean"), pd.Series(machine.values(), index))


def _named(
    paths: PathLike | Iterable[PathLike] | Mapping[str, PathLike],
) -> Iterator[tuple[str, PathLike]]:
    if isinstance(paths, Mapping):
        return ((str(name), path) for name, path in paths.items())
    return (
        (Path(path).stem, path) for path in ([paths] if isinstance(paths, str | OsPath) else paths)
    )


def _plain(cell: str) -> str:
    """A context as it was exported, though a spreadsheet may have curled its quotes."""
    return " ".join(cell.translate(_STRAIGHT).split())


def _verdicts(
    path: PathLike, column: str, keys: list[tuple[str, ...]], cells: list[str]
) -> dict[tuple[str, ...], bool]:
    verdicts = {}
    for key, cell in zip(keys, cells, strict=True):
        answer = cell.strip().lower()
        if answer not in _ANSWERS:
            raise InputError(
                f"{inert(path)} has {quoted(cell)} under {quoted(column)}, beside the word "
                f"{quoted(key[1])}. Write yes or no, or leave it blank."
            )
        if (verdict := _ANSWERS[answer]) is not None:
            verdicts[key] = verdict
    return verdicts


def _agreement(votes: pd.DataFrame) -> dict[str, float]:
    from nltk.metrics.agreement import AnnotationTask

    if votes.stack().nunique() < 2:  # chance agreement is then certain
        return {"words": len(votes)} | ({"observed": 1.0} if len(votes) else {})
    task = AnnotationTask(
        [(name, item, bool(vote)) for name in votes for item, vote in enumerate(votes[name])]
    )
    scores = {"observed": task.avg_Ao(), "kappa": task.multi_kappa(), "alpha": task.alpha()}
    return {"words": len(votes)} | scores
