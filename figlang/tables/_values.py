"""What the readers of numbers, ratings and dates share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from figlang._messages import Notify, counted, option, quoted
from figlang.errors import InputError
from figlang.tables._batches import as_text
from figlang.tables._columns import fold

BLANKS = {"", "-", "–", "?", "n/a", "na", "#n/a", "nan", "nat", "none", "null"}
_MAX_LENGTH = 100

T = TypeVar("T")


class Cells:
    """A column's cells as tidy text, so that each distinct one is read only once."""

    def __init__(self, values: Iterable[Any], column: str) -> None:
        self._written = list(map(as_text, values))
        self._tidy = {text: fold(text).replace("−", "-") for text in dict.fromkeys(self._written)}
        self._column = column
        self.distinct = [
            text for text in self._tidy.values() if text not in BLANKS and len(text) <= _MAX_LENGTH
        ]

    def where(self, text: str) -> str:
        """Name the first cell that holds a tidy text, as the user wrote it."""
        row = [self._tidy[written] for written in self._written].index(text)
        return f"{quoted(self._written[row])} (row {row + 1:,} of {quoted(self._column)})"

    def settle(
        self, styles: Callable[[str], set[str]], question: str, parameter: str
    ) -> str | None:
        """Find the style that the column is written in, or None if it makes no difference.

        `styles` gives a cell's one possible style, or all that would read it differently.
        """
        proofs: dict[str, str] = {}
        doubtful, choices = None, set()
        for text in self.distinct:
            possible = styles(text)
            if len(possible) == 1:
                proofs.setdefault(possible.pop(), text)
            elif possible and not doubtful:
                doubtful, choices = text, possible
        if len(proofs) > 1:
            examples = " and ".join(map(self.where, proofs.values()))
            raise InputError(f"{examples} disagree on {question}. Write them all alike.")
        if doubtful and not proofs:
            fix = " or ".join(option(parameter, choice) for choice in sorted(choices))
            raise InputError(f"{self.where(doubtful)} does not show {question}. Pass {fix}.")
        return next(iter(proofs), None)

    def read(self, parse: Callable[[str], T | None], noun: str, notify: Notify) -> list[T | None]:
        """Parse every cell. A few that fail get None and a notice; if most do, it is an error."""
        parsed = {text: parse(text) for text in self.distinct}
        texts = [self._tidy[written] for written in self._written]
        filled = [text for text in texts if text not in BLANKS]
        failed = [text for text in filled if parsed.get(text) is None]
        if 2 * len(failed) > len(filled):
            raise InputError(
                f"{self.where(failed[0])} is not a {noun}. Choose a column of {noun}s."
            )
        if failed:
            notify(
                f"Left out {counted(len(failed), 'value')} that cannot be read as a {noun}, "
                f"such as {self.where(failed[0])}."
            )
        if blanks := len(texts) - len(filled):
            notify(f"No {noun} in {counted(blanks, 'row')} of {quoted(self._column)}.")
        return [parsed.get(text) for text in texts]
