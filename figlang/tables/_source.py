"""Finding the files that a user names, and opening them as bytes or text."""

import glob
import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, cast

from figlang._messages import Notify, counted, inert, listed, option, quoted
from figlang.errors import InputError
from figlang.tables._part import Options, format_of

MAX_LINE = 2**24  # characters
MAX_IN_MEMORY = 2**30  # bytes of a JSON document or an unpacked workbook
MAX_RATIO = 500  # how far an archive may expand...
FREE_EXPANSION = 2**27  # ...once it is past this many bytes

# What Excel and Notepad write for English. Among all encodings, a lone "é" passes for Czech.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman")
_BLOCK = 2**17
_SAMPLE_LINES = 500


class Source:
    """One file that can be read more than once, gzipped or not."""

    def __init__(self, path: Path, name: str, options: Options) -> None:
        self.path, self.name, self._options = path, inert(name), options
        with path.open("rb") as file:
            self._gzipped = file.read(2) == b"\x1f\x8b"
        self.size = self._unpacked_size() if self._gzipped else path.stat().st_size

    def open(self) -> IO[bytes]:
        return cast(IO[bytes], gzip.open(self.path)) if self._gzipped else self.path.open("rb")

    def lines(self, limit: int = MAX_LINE) -> Iterator[str]:
        """Give the decoded lines, each with its line end."""
        with io.TextIOWrapper(self.open(), self._encoding, newline="") as file:
            try:
                for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                    if len(line) > limit:
                        raise InputError(
                            f"{self.name}, line {number}, is longer than the limit of "
                            f"{limit:,} characters. Split it into shorter texts."
                        )
                    yield line.removeprefix("\ufeff")  # joined files keep their marks
            except UnicodeError as error:
                raise InputError(
                    f"{self.name} is not all {self._encoding} text. Save it as UTF-8, "
                    f"or name its encoding, as in {option('encoding', 'cp1252')}."
                ) from error

    def check_expansion(self, unpacked: int) -> None:
        """Refuse an archive that expands as no real data does."""
        if unpacked > max(FREE_EXPANSION, MAX_RATIO * self.path.stat().st_size):
            raise InputError(
                f"{self.name} unpacks to more than {MAX_RATIO} times its size, which is the "
                "limit. If you trust it, unpack it or save it as CSV first."
            )

    def _unpacked_size(self) -> int:
        size = 0
        try:
            for block in self._blocks():
                size += len(block)
                self.check_expansion(size)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(
                f"{self.name} is a damaged or incomplete gzip file. Copy it again."
            ) from error
        return size

    def _blocks(self) -> Iterator[bytes]:
        with self.open() as file:
            # Ending on a line keeps a character's bytes together.
            while block := file.read(_BLOCK) + file.readline(MAX_LINE):
                yield block

    def _non_ascii_lines(self) -> bytes:
        """Pick the lines that show an encoding: ASCII does not, and an accent may come late."""
        if b"\0" in (start := next(self._blocks(), b""))[:4]:
            return start[:_BLOCK]  # two bytes to a character, which lines would cut apart
        blocks = (block for block in self._blocks() if not block.isascii())
        lines = (line for block in blocks for line in block.splitlines(keepends=True))
        return b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))

    @cached_property
    def _encoding(self) -> str:
        if self._options.encoding:
            return self._options.encoding
        sample = self._non_ascii_lines()
        if not sample:
            return "utf-8"
        import chardet

        encoding = chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
        if encoding is None:
            raise InputError(f"{self.name} does not hold text. Save it as CSV or xlsx.")
        if not encoding.lower().startswith("utf"):
            self._options.notify(
                f"Reading {self.name} as {encoding}. "
                f"If accents look wrong, pass {option('encoding')}."
            )
        return encoding


def find_files(pattern: str, notify: Notify) -> list[Path]:
    """List the files that a path, a folder or a glob stands for, in a fixed order."""
    path = Path(pattern)
    if path.is_dir():
        return _folder_files(path, notify)
    if path.exists():
        return [path]
    matches = glob.glob(os.path.expanduser(pattern), recursive=True)  # noqa: PTH111, PTH207
    if files := sorted(filter(Path.is_file, map(Path, matches))):
        return files
    raise InputError(f"No file matches {inert(pattern)}. Check the name and the folder.")


def _folder_files(folder: Path, notify: Notify) -> list[Path]:
    name = inert(folder)
    visible = sorted(
        path
        for path in folder.rglob("*")
        # "~$" marks the lock that Office keeps beside an open file.
        if path.is_file()
        and not any(p.startswith((".", "~$")) for p in path.relative_to(folder).parts)
    )
    files = [path for path in visible if format_of(path)]
    if not files:
        raise InputError(f"{name} holds no text files or tables. Save them as .txt or .csv.")
    documents = [path for path in files if format_of(path) == "text"]
    if 0 < len(documents) < len(files):
        example = quoted(folder / "**" / f"*{documents[0].suffix}")
        raise InputError(f"{name} holds both text files and tables. Choose with a glob: {example}.")
    if others := [path.name for path in visible if not format_of(path)]:
        notify(f"Left out {counted(len(others), 'file')} of other kinds: {listed(others, 3)}.")
    return files


def spool(path: Path | None, cleanup: ExitStack) -> Path:
    """Copy a pipe, or standard input, to a private file that can be read twice."""
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="figlang-"))
    copy = Path(folder, "input")
    pipe = cleanup.enter_context(path.open("rb")) if path else sys.stdin.buffer
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return copy
