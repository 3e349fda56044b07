"""Output that appears whole or not at all."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from figlang._messages import inert
from figlang.errors import InputError
from figlang.tables._part import PathLike

_ADVICE = {
    errno.ENOSPC: "the disk is full. Free some space, then run the job again",
    errno.EDQUOT: "your disk quota is used up. Free some space, then run the job again",
    errno.EFBIG: "it is larger than a file may be here. Write it somewhere else",
    errno.EACCES: "permission is denied. Close it if it is open, or write it somewhere else",
    errno.EROFS: "the disk is read-only. Write it somewhere else",
    errno.ENAMETOOLONG: "the name is too long. Choose a shorter one",
}


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse an output that cannot be written or is one of the inputs, before any long work.

    Parameters
    ----------
    path : path
    inputs : iterable of paths
        Files that must not be replaced, under whatever name. ``"-"`` is standard input.

    Examples
    --------
    >>> check_output(".")
    Traceback (most recent call last):
    figlang.errors.InputError: . is a folder. Name a file to write.
    """
    target, name = Path(path), inert(path)
    with disk_errors(path):
        if target.is_dir():
            raise InputError(f"{name} is a folder. Name a file to write.")
        if not target.resolve().parent.is_dir():
            raise InputError(f"The folder of {name} does not exist. Create it first.")
        if not target.exists():
            writable = [target.resolve().parent]
        elif any(_is_same(target, file) for file in inputs):
            raise InputError(f"{name} is one of the inputs. Write to another file.")
        elif not target.is_file():
            raise InputError(f"{name} is not an ordinary file. Name a file to write.")
        else:
            writable = [target, target.resolve().parent]
        if not all(os.access(path, os.W_OK) for path in writable):
            raise PermissionError(errno.EACCES, name)


def _is_same(target: Path, file: PathLike) -> bool:
    with suppress(OSError, ValueError):  # such as no file of that name
        other = os.fstat(sys.stdin.fileno()) if str(file) == "-" else Path(file).stat()
        return os.path.samestat(target.stat(), other)
    return False


@contextmanager
def workspace(output: PathLike) -> Iterator[Path]:
    """Hold the private folder beside an output, which one job at a time may do, in nested blocks.

    Its ``scratch`` is emptied at the end, and also at the start, since a kill may have left some.
    """
    from filelock import FileLock, Timeout

    target = Path(output).resolve()
    folder = target.with_name(f".{target.name[:60]}.figlang")
    lock, scratch = FileLock(folder / "lock", timeout=0, is_singleton=True), folder / "scratch"
    if lock.is_locked:
        yield folder
        return
    with disk_errors(output):
        folder.mkdir(mode=0o700, exist_ok=True)  # it holds the user's texts
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"Another job is writing {inert(output)}. Wait for it, or write to another file."
            ) from None
    try:
        with disk_errors(output):
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
        yield folder
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            (folder / "lock").unlink(missing_ok=True)
            folder.rmdir()  # unless it holds finished batches to go on from


@contextmanager
def atomic_output(
    path: PathLike, *, inputs: Iterable[PathLike] = (), scratch: Path | None = None
) -> Iterator[IO[bytes]]:
    """Open a binary file that takes its name only once it is whole and on the disk.

    A file that is replaced keeps its permissions, and a link keeps pointing to it.

    Parameters
    ----------
    path, inputs
        As in `check_output`.
    scratch : Path, optional
        A folder on the same disk for the unfinished file; by default, a hidden one beside it.

    Yields
    ------
    binary file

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
    with workspace(path) as folder, disk_errors(path):
        draft = (scratch or folder / "scratch") / f".figlang-{os.urandom(8).hex()}.draft"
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
