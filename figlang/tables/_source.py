"""One file as bytes or as lines, compressed or not."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from figlang._messages import inert, listed, option
from figlang.errors import InputError
from figlang.tables._part import Options

MAX_LINE = 2**24  # characters
MAX_IN_MEMORY = 2**30  # bytes of a JSON document or an unpacked workbook
MAX_RATIO = 500  # how far an archive may expand...
FREE_EXPANSION = 2**27  # ...once it is past this many bytes

# What Excel and Notepad write for English. Among all encodings, a lone "é" passes for Czech.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman")
_BLOCK = 2**17
_SAMPLE_LINES = 500
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda file: io.BufferedReader(pa.CompressedInputStream(file, "zstd")),
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
# zipfile raises RuntimeError for a password.
_DAMAGE = (EOFError, OSError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


class Source:
    """A file that can be read more than once: a path, or a nameless copy of a pipe."""

    def __init__(self, file: Path | IO[bytes], name: str, options: Options) -> None:
        self._file, self.name, self._options = file, inert(name), options
        self.path = Path(name)  # of a zip file, its member's
        self._version = self._stat()
        self._unpack: Callable[[Any], Any] | None = None
        with self.open() as raw:
            start, self.size = raw.read(10), raw.seek(0, io.SEEK_END)
            self._stored = self.size
            self._unpack = next((u for key, u in _UNPACKERS.items() if start.startswith(key)), None)
            if start.startswith(b"PK") and zipfile.is_zipfile(raw):
                self._find_member(zipfile.ZipFile(raw).namelist())
        if self._unpack:
            self.size = 0
            try:
                for block in self._blocks():
                    self.size += len(block)
                    self.check_expansion(self.size)
            except _DAMAGE as error:
                raise InputError(
                    f"{self.name} is a damaged, incomplete or locked archive. Copy it again."
                ) from error

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Give the unpacked bytes, and refuse a file that is no longer the one that was checked."""
        self._check_unchanged()
        with ExitStack() as stack:
            file = self._file
            file = file.open("rb") if isinstance(file, Path) else io.BufferedReader(_Cursor(file))
            stack.enter_context(file)
            try:
                yield stack.enter_context(self._unpack(file)) if self._unpack else file
            except Exception:
                self._check_unchanged()
                raise
        self._check_unchanged()

    def lines(self, limit: int = MAX_LINE) -> Iterator[str]:
        """Give the decoded lines, each with its line end."""
        with self.open() as file, io.TextIOWrapper(file, self._encoding, newline="") as text:
            try:
                for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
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
        if unpacked > max(FREE_EXPANSION, MAX_RATIO * self._stored):
            raise InputError(
                f"{self.name} unpacks to more than {MAX_RATIO} times its size, which is the "
                "limit. If you trust it, unpack it or save it as CSV first."
            )

    def _stat(self) -> tuple[int, int] | None:
        found = isinstance(self._file, Path) and self._file.exists() and self._file.stat()
        return (found.st_size, found.st_mtime_ns) if found else None

    def _check_unchanged(self) -> None:
        if self._stat() != self._version:
            raise InputError(
                f"{self.name} changed while it was being read. Run the job again once it is whole."
            )

    def _find_member(self, names: list[str]) -> None:
        if {"[Content_Types].xml", "mimetype"} & set(names):  # a workbook
            return
        files = [n for n in names if not n.endswith(("/", ".DS_Store")) and "__MACOSX" not in n]
        if len(files) != 1:
            raise InputError(f"{self.name} holds several files: {listed(files, 3)}. Unzip it.")
        self.path = Path(files[0])
        self._unpack = lambda file: zipfile.Path(file, files[0]).open("rb")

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

        readings = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_ENCODINGS)
        # Mac Roman is far the rarer, so a near tie, as of "Itís" and "It’s", does not go to it.
        best = max(
            readings, key=lambda r: r["confidence"] / (1.1 if r["encoding"] == "MacRoman" else 1)
        )
        encoding = best["encoding"]
        if encoding is None:
            raise InputError(f"{self.name} does not hold text. Save it as CSV or xlsx.")
        if not encoding.lower().startswith("utf"):
            self._options.notify(
                f"Reading {self.name} as {encoding}. "
                f"If accents look wrong, pass {option('encoding')}."
            )
        return encoding


class _Cursor(io.RawIOBase):
    """A reader's own position in a file that has no name to open it again by."""

    def __init__(self, file: Any) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._file.seek(self._position)
        self._position = self._file.seek(offset, whence)
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._position)
        self._position += (size := self._file.readinto(buffer))
        return int(size)
