"""Turn a model into JSON and arrays, and back.

A node is a JSON scalar, or a pair of a tag and its content. The tag is a kind of plain data, or a
class's registered name. Arrays, vocabularies and resources each go in a member of their own, which
is written and read once however many nodes point to it.

skops does this job too, but it stores classes by module path, and importing it takes longer than
loading a model and predicting.
"""

import hashlib
import inspect
import io
import json
from collections import UserList
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from figlang.persistence._registry import (
    CONSTANTS,
    RESOURCES,
    UntrustedError,
    check,
    look_up,
    name_of,
)

ROOT = "model.json"
_SEQUENCES = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_FEWEST_WORDS = 20  # in a list or dict that gets a member of its own


class Writer:
    """Collects the members of one model's file, by name."""

    def __init__(self, model: Any) -> None:
        self.members: dict[str, bytes] = {}
        self._written: dict[int, tuple[str, Any]] = {}  # holding a value keeps its id its own
        self.members[ROOT] = _to_json(self._node(model))

    def _node(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (bool, int, float, str):
            return value
        if isinstance(value, PurePath):
            return str(value)
        if kind is np.ndarray and value.dtype == object:
            return ["objects", [value.shape, self._node(value.ravel().tolist())]]
        if kind is np.ndarray:
            return self._member(value, "npy", _to_npy)
        if isinstance(value, np.generic | bytes):
            array = np.frombuffer(value, np.uint8) if kind is bytes else np.asarray(value)
            return ["bytes" if kind is bytes else "scalar", self._node(array)]
        if isinstance(value, UserList):  # a ColumnTransformer's remainder, in scikit-learn 1.6
            return self._node(value.data)
        if kind is slice:
            return ["slice", list(map(self._node, (value.start, value.stop, value.step)))]
        if isinstance(value, np.dtype):
            return ["dtype", value.str]
        if _is_vocabulary(value):
            return self._member(value, "json", lambda words: _to_json(["json", words]))
        if kind in _SEQUENCES.values():
            return [kind.__name__, list(map(self._node, value))]
        if kind is dict:
            return ["dict", [[self._node(key), self._node(item)] for key, item in value.items()]]
        if isinstance(value, type) or inspect.isroutine(value):
            if (name := name_of(value)) not in CONSTANTS:
                raise UntrustedError(f"the class {name}")
            return ["constant", name]
        if name_of(kind) in RESOURCES:
            return self._member(value, "json", lambda part: _to_json(self._object(part)))
        return self._object(value)

    def _object(self, part: Any) -> list[Any]:
        if isinstance(part, tuple | dict):
            state = part._asdict() if hasattr(part, "_asdict") else dict(part)
        else:
            state = dict(getattr(part, "to_data", part.__getstate__)() or {})
        state.pop("_sklearn_version", None)
        check(name := name_of(type(part)), state)
        return [name, self._node(state)]

    def _member(self, value: Any, suffix: str, to_bytes: Callable[[Any], bytes]) -> list[str]:
        if id(value) not in self._written:
            content = to_bytes(value)
            # Lexicons of the same words share them. Equal arrays might be changed apart.
            key = (
                hashlib.sha256(content).hexdigest()[:16] if suffix == "json" else len(self.members)
            )
            self.members[name := f"{key}.{suffix}"] = content
            self._written[id(value)] = name, value
        return ["member", self._written[id(value)][0]]


class Builder:
    """Builds what nodes describe, given a way to read the file's members.

    Attributes
    ----------
    objects : list
        Every object of a registered class that it has built.
    """

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.objects: list[Any] = []
        self._read = read
        self._members: dict[str, Any] = {}

    def build(self, node: Any) -> Any:
        match node:
            case None | bool() | int() | float() | str():
                return node
            case ["json", value]:
                return value
            case ["member", name]:
                if name not in self._members:
                    self._members[name] = self._build_member(name)
                return self._members[name]
            case ["objects", [shape, items]]:
                return np.fromiter(self.build(items), object).reshape(shape)
            case ["scalar", array]:
                return self.build(array)[()]
            case ["bytes", array]:
                return self.build(array).tobytes()
            case ["slice", edges]:
                return slice(*map(self.build, edges))
            case ["dtype", name]:
                return np.dtype(name)
            case ["dict", pairs]:
                return {self.build(key): self.build(item) for key, item in pairs}
            case ["constant", name] if name in CONSTANTS:
                return look_up(name)
            case [tag, items] if tag in _SEQUENCES:
                return _SEQUENCES[tag](map(self.build, items))
            case [name, state] if name not in CONSTANTS | {"constant"}:
                return self._build_object(name, state)
        raise UntrustedError(node[-1])

    def _build_member(self, name: str) -> Any:
        if name.endswith(".npy"):
            return np.lib.format.read_array(io.BytesIO(self._read(name)), allow_pickle=False)
        node = json.loads(self._read(name))
        # If estimators could be shared, a small file could stand for a vast model.
        if node[0] not in ("json", *RESOURCES):
            raise ValueError(f"{name} is not a resource")
        return self.build(node)

    def _build_object(self, name: str, node: Any) -> Any:
        kind = look_up(name)
        check(name, state := self.build(node))
        if issubclass(kind, tuple | dict):
            return kind(**state)
        if hasattr(kind, "from_data"):
            return kind.from_data(state)
        part = kind.__new__(kind)
        if issubclass(kind, BaseEstimator):
            # Another version of scikit-learn, or of figlang, may have had fewer parameters.
            settings = inspect.signature(kind).parameters.values()
            state = {s.name: s.default for s in settings if s.default is not s.empty} | state
        if getattr(kind, "__setstate__", None) in (None, BaseEstimator.__setstate__):
            vars(part).update(state)
        else:
            part.__setstate__(state)
        self.objects.append(part)
        return part


def _is_vocabulary(value: Any) -> bool:
    """Whether this is a long list of strings, or a dict from them to numbers."""
    if type(value) not in (list, dict) or len(value) < _FEWEST_WORDS:
        return False
    numbers = set(map(type, value.values())) if isinstance(value, dict) else set()
    return set(map(type, value)) == {str} and numbers <= {int, np.int32, np.int64}


def _to_json(node: Any) -> bytes:
    return json.dumps(node, default=int, separators=(",", ":")).encode()


def _to_npy(array: np.ndarray) -> bytes:
    np.save(file := io.BytesIO(), array, allow_pickle=False)
    return file.getvalue()
