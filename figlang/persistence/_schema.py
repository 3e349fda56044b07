"""Write and audit skops's description of a model."""

import copy
import io
import json
from pathlib import PurePath
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
import skops.io

from figlang.persistence._trust import UntrustedError, check_node, check_settings, parts

SCHEMA = "schema.json"
_OLDEST_PROTOCOL = 2  # older loaders read other fields than those that are audited
_MANY = 20


class _Json:
    """Stands in for a vocabulary, on each word of which skops would spend a node."""

    def __init__(self, value: Any) -> None:
        self.text = json.dumps(value, default=int)


def serialise(model: Any) -> dict[str, bytes]:
    """Return the members of a skops archive."""
    check_settings(model)
    # deepcopy takes whatever it finds in its memo as a finished copy.
    stand_ins = {id(part): new for part in parts(model) if (new := _stand_in(part)) is not None}
    try:
        data = skops.io.dumps(copy.deepcopy(model, stand_ins))
    except (TypeError, RecursionError, skops.io.exceptions.UnsupportedTypeException) as error:
        raise UntrustedError(f"a part that is not plain data ({error})") from error
    with ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[SCHEMA] = json.dumps(json.loads(members[SCHEMA], object_hook=_inline_json)).encode()
    return members


def _stand_in(part: Any) -> Any:
    if isinstance(part, PurePath):
        return str(part)
    if isinstance(part, np.ndarray):
        return None if part.dtype == object else part  # no need to copy numbers
    if type(part) in (dict, list) and len(part) > _MANY and set(map(type, part)) == {str}:
        values = part.values() if isinstance(part, dict) else ()
        return _Json(part) if set(map(type, values)) <= {int, np.int64, np.int32} else None
    return None


def _inline_json(node: dict[str, Any]) -> dict[str, Any]:
    """Turn a stand-in into the node that skops loads with one call to json."""
    if (node.get("__module__"), node.get("__class__")) != (__name__, _Json.__name__):
        return node
    text = node["content"]["content"]["text"]
    return text | {"content": json.loads(text["content"])}


def audit(schema: bytes) -> None:
    """Raise unless a schema names only trusted types, and takes work in proportion to its size."""
    sizes: dict[Any, int] = {}
    owners: dict[str, Any] = {}

    def check(value: Any) -> int:
        """Check the nodes in a value, and count them."""
        if not isinstance(value, dict | list):
            return 0
        size = 1 + sum(map(check, value.values() if isinstance(value, dict) else value))
        if isinstance(value, dict) and ("__id__" in value or "__loader__" in value):
            check_node(value)
            # By reusing an id or a member, a small file could stand for a vast model.
            identity = value["__id__"]
            if not identity or sizes.setdefault(identity, size) != size:
                raise BadZipFile("different nodes share an id")
            if "file" in value and owners.setdefault(value["file"], identity) != identity:
                raise BadZipFile("different nodes share a member")
        return size

    root = json.loads(schema)
    check(root)
    if root["protocol"] < _OLDEST_PROTOCOL:
        raise BadZipFile("the protocol is older than figlang")
