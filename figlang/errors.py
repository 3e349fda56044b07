"""The errors that figlang raises for its users' mistakes."""

import importlib
from types import ModuleType


class InputError(ValueError):
    """A mistake in what the user gave: one line naming the input, the cause and the next step."""


class MissingExtraError(ImportError):
    """A feature needs an optional dependency that is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}, which comes with figlang's {extra} extra. "
            f'In the figlang folder, run: pip install ".[{extra}]"'
        ) from error
