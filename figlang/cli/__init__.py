"""The ``figlang`` command."""

from figlang.cli._main import main

__all__ = ["main"]
