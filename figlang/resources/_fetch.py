"""The one way that published files reach figlang: a checked download, or a checked mirror."""

import csv
import hashlib
import io
import os
import shutil
from pathlib import Path, PurePosixPath

from figlang.errors import InputError
from figlang.resources._catalogue import PinnedFile, find_resource

_ORIGIN = "https://raw.githubusercontent.com"
_CONNECTIONS = 8
_RETRIES = 5
_BUSY = (429, 500, 502, 503, 504)
_PATIENCE = 30  # seconds without a byte


def fetch(name: str) -> Path:
    """Make a published resource available offline, and return the folder that holds it.

    Files go to the user's cache folder, or to the one that ``FIGLANG_CACHE`` names, as
    ``<owner>/<repository>/<path>``. If ``FIGLANG_DATA`` names a mirror with that layout, they
    are read from there and nothing is downloaded. Either way each file's SHA-256 is checked.

    Parameters
    ----------
    name : str
        A key of `catalogue`.

    Returns
    -------
    Path

    Examples
    --------
    >>> fetch("sentiwordnet")  # doctest: +SKIP
    """
    for part in find_resource(name).files:
        read_bytes(name, part)
    return _mirror_folder() or _cache_folder()


def read_bytes(name: str, part: str = "all") -> bytes:
    """Return the content of one file of a published resource, fetching it if need be.

    Parameters
    ----------
    name : str
        A key of `catalogue`.
    part : str, default="all"
        A key of the resource's ``files``. A resource's only file is called ``"all"``.

    Returns
    -------
    bytes

    Examples
    --------
    >>> read_bytes("brown")[:2]  # doctest: +SKIP
    b'PK'
    """
    file = find_resource(name).files[part]
    mirror = _mirror_folder()
    return _from_mirror(name, file, mirror) if mirror else _from_cache(name, file)


def read_lines(name: str, part: str = "all", encoding: str = "utf-8") -> list[str]:
    """Return the lines of a published text file. See `read_bytes`.

    Parameters
    ----------
    name, part : str
    encoding : str, default="utf-8"

    Returns
    -------
    list of str

    Examples
    --------
    >>> read_lines("depechemood")[0]  # doctest: +SKIP
    """
    # Tweets hold characters at which `str.splitlines` would also break.
    return [line.decode(encoding) for line in read_bytes(name, part).splitlines()]


def read_rows(name: str, part: str = "all", delimiter: str = ",") -> list[dict[str, str]]:
    """Return the rows of a published table with a header, as strings. See `read_bytes`.

    Parameters
    ----------
    name, part : str
    delimiter : str, default=","

    Returns
    -------
    list of dict

    Examples
    --------
    >>> read_rows("williams", "idioms")[0]["idiom"]  # doctest: +SKIP
    """
    return list(csv.DictReader(read_lines(name, part), delimiter=delimiter))


def _mirror_folder() -> Path | None:
    folder = os.environ.get("FIGLANG_DATA")
    return Path(folder).expanduser() if folder else None


def _cache_folder() -> Path:
    import pooch

    return Path(os.environ.get("FIGLANG_CACHE") or pooch.os_cache("figlang")).expanduser()


def _from_mirror(name: str, file: PinnedFile, mirror: Path) -> bytes:
    folder = mirror / file.repository
    # A copy of the cache holds a file of many pieces joined, and a checkout holds the pieces.
    paths = [file.path] if (folder / file.path).exists() else file.piece_paths
    advice = f"Copy {name} into that mirror, or unset FIGLANG_DATA to download it."
    try:
        content = b"\n".join((folder / path).read_bytes() for path in paths)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. {advice}") from error
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise InputError(f"{folder / file.path} differs from the published file. {advice}")
    return content


def _from_cache(name: str, file: PinnedFile) -> bytes:
    import tarfile

    import pooch

    target = _cache_folder() / file.repository / file.path
    pieces = target.with_name(f"{target.name}.pieces")
    try:
        # pooch hands over a temporary path, and keeps the file only if its digest is right.
        pooch.retrieve(
            _url(file, file.archive or file.path),
            known_hash=f"sha256:{file.sha256}",
            fname=target.name,
            path=target.parent,
            downloader=lambda _url, output, _pooch: Path(output).write_bytes(
                _download(file, pieces)
            ),
        )
    except OSError as error:
        raise InputError(
            f"Could not download {name}: {error}. "
            "Check the connection and try again to resume, or set FIGLANG_DATA to a local mirror."
        ) from error
    except (ValueError, EOFError, tarfile.TarError) as error:
        raise InputError(
            f"The download of {name} differs from the published file, and was discarded. "
            "Try again, or set FIGLANG_DATA to a local mirror."
        ) from error
    return target.read_bytes()


def _url(file: PinnedFile, path: str) -> str:
    return f"{_ORIGIN}/{file.repository}/{file.commit}/{path}"


def _download(file: PinnedFile, pieces: Path) -> bytes:
    """Download a file. If it has many pieces, a folder keeps them until the last has come."""
    from concurrent.futures import ThreadPoolExecutor

    import requests
    from requests.adapters import HTTPAdapter, Retry

    def get(path: str) -> bytes:
        response = session.get(_url(file, path), timeout=_PATIENCE)
        response.raise_for_status()
        return response.content

    def get_piece(path: str) -> bytes:
        if not (kept := pieces / PurePosixPath(path).name).exists():
            kept.write_bytes(get(path))
        return kept.read_bytes()

    retry = Retry(_RETRIES, connect=1, backoff_factor=0.5, status_forcelist=_BUSY)
    with requests.Session() as session:
        session.mount(_ORIGIN, HTTPAdapter(max_retries=retry))
        if not file.pieces:
            return _archive_member(get(file.archive), file) if file.archive else get(file.path)
        pieces.mkdir(exist_ok=True)
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            content = b"\n".join(pool.map(get_piece, file.piece_paths))
    shutil.rmtree(pieces)  # even if one is damaged, so that the next try fetches it again
    return content


def _archive_member(archive: bytes, file: PinnedFile) -> bytes:
    """Read one member in memory: the archive is not pinned, so none of it may reach the disk."""
    import tarfile

    wanted = PurePosixPath(file.path).name
    with tarfile.open(fileobj=io.BytesIO(archive)) as members:
        for member in members:
            named = PurePosixPath(member.name).name == wanted
            if named and member.size == file.size and (content := members.extractfile(member)):
                return content.read()
    raise ValueError(f"{file.archive} does not hold {wanted}")
