"""Generate docs/api.md from the docstrings: ``python docs/api.py``."""

import ast
import inspect
import re
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

PAGE = Path(__file__).with_suffix(".md")

#: The packages in the page's order: those that users call, and then those that they build on.
PACKAGES = (
    *("analysis", "features", "models", "deep", "idioms", "evaluation", "metrics", "datasets"),
    *("themes", "report", "findings", "checking", "spacy", "distributed", "persistence", "errors"),
    *("text", "encoder", "resources", "tables", "cli"),
)
_SCIKIT_LEARN_METHODS = {
    *("fit", "transform", "fit_transform", "get_feature_names_out"),
    *("predict", "predict_proba", "decision_function", "score", "get_params", "set_params"),
}
_INTRODUCTION = """\
# API reference

Every public name, with the first line of its docstring; `help(name)` has the rest. Estimators also
have scikit-learn's usual methods. `python docs/api.py` generates this page.
"""


def render() -> str:
    """Return the page: a section a package."""
    parts = [_INTRODUCTION]
    for name in ("figlang", *(f"figlang.{package}" for package in PACKAGES)):
        module = import_module(name)
        parts += [f"## {name}\n", f"{_summary(module.__doc__)}\n", "".join(_entries(module))]
    return "\n".join(parts)


def _entries(module: ModuleType) -> Iterator[str]:
    defined = [
        name
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__
    ]
    for name in sorted(getattr(module, "__all__", defined), key=str.lower):
        value = getattr(module, name)
        if inspect.isclass(value) and _is_ours(value):
            yield _entry(name + _signature(value), value.__doc__)
            yield from (f"  {member}" for member in _members(value))
        elif inspect.isfunction(inspect.unwrap(value)):
            yield _entry(name + _signature(value), value.__doc__)
        elif not inspect.ismodule(value):
            yield _entry(name, _constant_doc(module, name))


def _members(owner: type) -> Iterator[str]:
    for name, member in sorted(vars(owner).items()):
        if name.startswith("_") or name in _SCIKIT_LEARN_METHODS:
            continue
        function = getattr(member, "fget", None) or getattr(member, "func", None)  # of a property
        method = function or getattr(owner, name, None)
        if inspect.isroutine(method) and _is_ours(method):
            shown = "" if function else _signature(method)
            yield _entry(f".{name}{shown}", inspect.getdoc(method))


def _signature(value: Any) -> str:
    """The parameters and their defaults, without the types, which would treble the page."""
    if inspect.isclass(value) and issubclass(value, Enum | Exception):
        return ""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(value).parameters.values()
        if parameter.name != "self"
    ]
    return re.sub(r"<function (\S+) at \w+>", r"\1", str(inspect.Signature(parameters)))


def _is_ours(value: Any) -> bool:
    return value.__module__.startswith("figlang")


def _constant_doc(package: ModuleType, name: str) -> str:
    """A constant has no ``__doc__``: read the string after it, or the ``#:`` comment before."""
    for path in sorted(Path(package.__path__[0]).glob("*.py")):
        source = path.read_text("utf-8")
        if comment := re.search(rf"((?:^#:.*\n)+){name}\b", source, re.MULTILINE):
            return comment[1].replace("#:", "")
        for statement, following in pairwise(ast.parse(source).body):
            match statement, following:
                case (
                    ast.Assign([ast.Name(target)]) | ast.AnnAssign(ast.Name(target)),
                    ast.Expr(ast.Constant(str(doc))),
                ) if target == name:
                    return doc
    return ""


def _entry(code: str, doc: str | None) -> str:
    return f"- `{code}`: {_summary(doc)}\n"


def _summary(doc: str | None) -> str:
    paragraph = inspect.cleandoc(doc or "").partition("\n\n")[0]
    return re.sub(r"(?::\w+:)?`+", "`", " ".join(paragraph.split()))  # reST's code as Markdown's


if __name__ == "__main__":
    PAGE.write_text(render(), "utf-8")
