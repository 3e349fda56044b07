"""The apostrophe that keeps a spreadsheet from running a cell of CSV as a formula."""

import re

_NUMBER = re.compile(r"[+-](?:\d+(?:[.,]\d+)*\.?|\.\d+)(?:[eE][+-]?\d+)?%?", re.ASCII)
_BEFORE = "'\t\r\n "  # a spreadsheet may skip the white space and run what follows


def _is_formula(cell: str) -> bool:
    # Looking past apostrophes gives "'=1" one more, so that `unguard` is an exact inverse.
    cell = cell.lstrip(_BEFORE)
    if cell.startswith("@"):
        return "(" in cell or "|" in cell
    return cell.startswith(("=", "+", "-")) and not _NUMBER.fullmatch(cell)


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run."""
    return f"'{cell}" if cell[:1] in _BEFORE + "=+-@" and _is_formula(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`, and nothing else."""
    return cell[1:] if cell[:1] == "'" and _is_formula(cell) else cell
