"""The model file: a skops archive, with a manifest that gives its format's version."""

import copy
import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import skops.io

from figlang.errors import InputError, MissingExtraError
from figlang.persistence._schema import SCHEMA, audit, serialise
from figlang.persistence._trust import TRUSTED, UntrustedError, check_settings
from figlang.tables import atomic_output

FORMAT = 1
"""Raised whenever an older figlang would misread a new file."""
MAX_MODEL_SIZE = 2_000_000_000
"""Bytes in a model file, unpacked. The ensemble takes a few million."""

_MANIFEST = "figlang.json"
_MAX_JSON_SIZE = 200_000_000  # JSON takes many times its size once parsed
_ZIP_START = b"PK\x03\x04"


def save(model: Any, path: str | PathLike[str]) -> None:
    """Write a model to one file, which appears whole or not at all.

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
        members = {_MANIFEST: json.dumps({"format": FORMAT}).encode(), **serialise(model)}
        audit(members[SCHEMA])
    except UntrustedError as error:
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
            _check_archive(name, file)
            model = skops.io.load(file, trusted=sorted(set().union(*TRUSTED.values())))
        check_settings(model)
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
    except Exception as error:  # a broken archive can fail in zipfile, zlib, json, NumPy or skops
        raise InputError(f"{name} is damaged. Copy it again, or train the model again.") from error
    return model


def _check_archive(name: str, file: IO[bytes]) -> None:
    if file.read(len(_ZIP_START)) != _ZIP_START:
        raise _foreign(name)
    with ZipFile(file) as archive:
        members = archive.infolist()
        if _MANIFEST not in archive.namelist():
            raise _foreign(name)
        _check_size(name, {member.filename: member.file_size for member in members})
        if len(members) != len(set(archive.namelist())):
            raise BadZipFile("members share a name")
        for member in members:
            _check_member(archive, member)
        if json.loads(archive.read(_MANIFEST))["format"] > FORMAT:
            raise InputError(f"{name} was saved by a newer figlang. Upgrade figlang to open it.")
        audit(archive.read(SCHEMA))


def _check_member(archive: ZipFile, member: ZipInfo) -> None:
    """Check that a member is no larger than it claims, which zipfile unpacks it whole to learn."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these unpack piece by piece
        raise BadZipFile("figlang only deflates")
    probe = copy.copy(member)
    probe.file_size += 1
    with archive.open(probe) as stream:
        size = 0
        while piece := stream.read(1 << 20):
            if (size := size + len(piece)) > member.file_size:
                raise BadZipFile("a member is larger than it claims")


def _check_size(name: str, sizes: Mapping[str, int]) -> None:
    described = sizes.get(SCHEMA, 0) + sizes[_MANIFEST]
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
