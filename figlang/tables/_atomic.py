"""Output that appears whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from figlang._messages import inert
from figlang.errors import InputError
from figlang.tables._part import PathLike

_ADVICE = {
    errno.ENOSPC: "the disk is full. Free some space, then run the same command again",
    errno.EDQUOT: "your disk quota is used up. Free some space, then run the same command again",
    errno.EFBIG: "it is larger than a file may be here. Write it somewhere else",
    errno.EACCES: "permission is denied. Close it if it is open, or write it somewhere else",
    errno.EROFS: "the disk is read-only. Write it somewhere else",
    errno.ENAMETOOLONG: "the name is too long. Choose a shorter one",
}


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse an output that cannot be written or is one of the inputs, before any long work."""
    target, name = Path(path), inert(path)
    with disk_errors(path):
        if target.is_dir():
            raise InputError(f"{name} is a folder. Name a file to write.")
        if not target.resolve().parent.is_dir():
            raise InputError(f"The folder of {name} does not exist. Create it first.")
        if not target.exists():
            writable = [target.resolve().parent]
        elif any(Path(file).exists() and target.samefile(file) for file in inputs):
            raise InputError(f"{name} is one of the inputs. Write to another file.")
        elif not target.is_file():
            raise InputError(f"{name} is not an ordinary file. Name a file to write.")
        else:
            writable = [target, target.resolve().parent]
        if not all(os.access(place, os.W_OK) for place in writable):
            raise PermissionError(errno.EACCES, name)


@contextmanager
def atomic_output(
    path: PathLike, *, inputs: Iterable[PathLike] = (), scratch: Path | None = None
) -> Iterator[IO[bytes]]:
    """Open a binary file that takes its name only once it is whole and on the disk.

    A file that is replaced keeps its permissions, and a link keeps pointing to it.

    Parameters
    ----------
    path : path
    inputs : iterable of paths
        Files that must not be replaced, under whatever name.
    scratch : Path, optional
        A folder on the same disk for the unfinished file; by default, the output's own.

    Examples
    --------
    >>> import tempfile
    >>> page = Path(tempfile.mkdtemp(), "report.html")
    >>> with atomic_output(page) as file:
    ...     file.write(b"<p>Done"), page.exists()
    (7, False)
    >>> page.read_text()
    '<p>Done'
    """
    check_output(path, inputs)
    target = Path(path).resolve()
    draft = (scratch or target.parent) / f".figlang-{os.urandom(8).hex()}.draft"
    with disk_errors(path):
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
            # Opened again because some writers close the file that they are given.
            with draft.open("r+b") as written:
                os.fsync(written)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def disk_errors(path: object) -> Iterator[None]:
    """Turn a full or forbidden disk into one line about `path`."""
    try:
        yield
    except OSError as error:
        if error.errno not in _ADVICE:
            raise
        raise InputError(f"Cannot write {inert(path)}: {_ADVICE[error.errno]}.") from error
