"""Import Keras, on JAX unless the user has chosen another backend."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from figlang.errors import import_extra


def _backend() -> str:
    """The backend in keras.json if it is installed: Keras writes "tensorflow" there unasked."""
    settings = Path(os.environ.get("KERAS_HOME", "~/.keras")).expanduser() / "keras.json"
    try:
        named = json.loads(settings.read_bytes())["backend"]
    except (OSError, ValueError, KeyError):
        return "jax"
    return named if find_spec(named) else "jax"


if "keras" not in sys.modules and not os.environ.get("KERAS_BACKEND"):
    os.environ["KERAS_BACKEND"] = _backend()

if TYPE_CHECKING:
    import keras
else:
    keras = import_extra("keras", "deep")

__all__ = ["keras"]
