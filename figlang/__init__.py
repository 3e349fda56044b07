"""Irony, sarcasm, metaphor, idioms, and the sentiment that a writer really means."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported when it is first used, so that `import figlang` is instant.
_HOMES = {
    "Analyzer": "figlang.analysis",
    "analyze": "figlang.analysis",
    "checking": "figlang.checking",
    "datasets": "figlang.datasets",
    "evaluation": "figlang.evaluation",
    "explain": "figlang.models",
    "features": "figlang.features",
    "idioms": "figlang.idioms",
    "load": "figlang.persistence",
    "make_model": "figlang.presets",
    "metrics": "figlang.metrics",
    "models": "figlang.models",
    "report": "figlang.report",
    "save": "figlang.persistence",
    "themes": "figlang.themes",
}

__all__ = [
    "Analyzer",
    "analyze",
    "checking",
    "datasets",
    "evaluation",
    "explain",
    "features",
    "idioms",
    "load",
    "make_model",
    "metrics",
    "models",
    "report",
    "save",
    "themes",
]

if TYPE_CHECKING:
    from figlang import (
        checking,
        datasets,
        evaluation,
        features,
        idioms,
        metrics,
        models,
        report,
        themes,
    )
    from figlang.analysis import Analyzer, analyze
    from figlang.models import explain
    from figlang.persistence import load, save
    from figlang.presets import make_model

    __version__: str
else:  # hidden from type checkers, which would otherwise accept any name

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("figlang")
        if name not in _HOMES:
            raise AttributeError(f"module 'figlang' has no attribute {name!r}")
        home = import_module(_HOMES[name])
        return home if home.__name__ == f"figlang.{name}" else getattr(home, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
