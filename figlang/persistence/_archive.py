"""The model file: a zip archive of JSON and arrays, and its format's version."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from figlang.errors import InputError, MissingExtraError
from figlang.persistence import _codec, _format1
from figlang.persistence._registry import UntrustedError
from figlang.tables import atomic_output

FORMAT = 2
"""Raised whenever an older figlang would misread a new file."""
MAX_MODEL_SIZE = 2_000_000_000
"""Bytes in a model file, unpacked. The ensemble takes some tens of millions."""

_MANIFEST = "figlang.json"
_MAX_JSON_SIZE = 200_000_000  # JSON takes many times its size once parsed
_ZIP_START = b"PK\x03\x04"


def save(model: Any, path: str | PathLike[str]) -> None:
    """Write a model to one file, which appears whole or not at all.

    The file holds the encoder, lexicons and settings that the model predicts with, so it opens
    in every later figlang, whatever is built in by then.

    Parameters
    ----------
    model : estimator
        A preset, or any pipeline of figlang's estimators and scikit-learn's vectorizers, scalers,
        linear models and naive Bayes. What `load` would refuse is refused here.
    path : path
        By convention it ends in ``.figlang``.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> from figlang.models import BayesNetClassifier
    >>> path = pathlib.Path(tempfile.mkdtemp(), "size.figlang")
    >>> save(BayesNetClassifier().fit([[1], [2], [8], [9]], ["s", "s", "l", "l"]), path)
    >>> load(path).predict([[7]]).tolist()
    ['l']
    """
    if not hasattr(model, "get_params"):
        raise InputError(f"Cannot save a {type(model).__name__}. Call save(model, path).")
    try:
        members = {
            _MANIFEST: json.dumps({"format": FORMAT}).encode(),
            **_codec.Writer(model).members,
        }
    except (UntrustedError, RecursionError) as error:
        raise InputError(
            f"Cannot save this model: it holds {_shown(error)}, which figlang.load cannot open "
            "safely. Replace that part, or use joblib for a file that you will not share."
        ) from error
    _check_size("This model", {name: len(data) for name, data in members.items()})
    with atomic_output(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def load(path: str | PathLike[str]) -> Any:
    """Read a model that `save` wrote. Nothing in the file is unpickled or run.

    Parameters
    ----------
    path : path
        A file from this or any earlier figlang.

    Returns
    -------
    estimator
        See `save` for an example.

    Raises
    ------
    InputError
        If the file is missing, damaged, too large, not a figlang model, from a newer figlang, or
        holds anything outside a fixed list of types.
    """
    name = _shown(path)
    if not Path(path).is_file():
        raise InputError(f"There is no model file {name}. Check the path.")
    try:
        with Path(path).open("rb") as file:
            model = _read_model(name, file)
        if not hasattr(model, "get_params"):
            raise _foreign(name)
    except (InputError, MissingExtraError):
        raise
    except PermissionError as error:
        raise InputError(f"Cannot read {name}. Check its permissions.") from error
    except UntrustedError as error:
        raise InputError(
            f"{name} holds {_shown(error)}, which figlang does not trust, so nothing in it was "
            "run. Upgrade figlang if a newer one saved it; otherwise do not use the file."
        ) from error
    except Exception as error:  # a broken archive can fail in zipfile, zlib, json or NumPy
        raise InputError(f"{name} is damaged. Copy it again, or train the model again.") from error
    return model


def _read_model(name: str, file: IO[bytes]) -> Any:
    if file.read(len(_ZIP_START)) != _ZIP_START:
        raise _foreign(name)
    with ZipFile(file) as archive:
        if _MANIFEST not in archive.namelist():
            raise _foreign(name)
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        _check_size(name, sizes)

        def read(member: str) -> bytes:
            """Unpack no more than the member's stated size, which only deflate can be held to."""
            if archive.getinfo(member).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("figlang only deflates")
            with archive.open(member) as stream:
                return stream.read(sizes[member])

        version, builder = json.loads(read(_MANIFEST))["format"], _codec.Builder(read)
        if version > FORMAT:
            raise InputError(f"{name} was saved by a newer figlang. Upgrade figlang to open it.")
        if version == 1:
            return _format1.migrate(read(_format1.ROOT), builder)
        return builder.build(json.loads(read(_codec.ROOT)))


def _check_size(name: str, sizes: Mapping[str, int]) -> None:
    described = sum(size for member, size in sizes.items() if not member.endswith(".npy"))
    for size, limit in (sum(sizes.values()), MAX_MODEL_SIZE), (described, _MAX_JSON_SIZE):
        if size > limit:
            raise InputError(
                f"{name} unpacks to {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB. "
                "Train a model with fewer features."
            )


def _foreign(name: str) -> InputError:
    return InputError(
        f"{name} is not a figlang model. Make one with figlang train or figlang.save."
    )


def _shown(value: object) -> str:
    """Text from a file or about one, cut to a line that cannot drive the terminal."""
    return repr(str(value)[:300])[1:-1]
