"""What can be fetched, from where, and under which terms."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Literal

from figlang.errors import InputError


@dataclass(frozen=True)
class PinnedFile:
    """One file of a public repository, fixed by its commit and its content's digest."""

    repository: str
    commit: str
    path: str
    sha256: str
    size: int
    #: The ``.tar.gz`` in the repository that holds the file, if it is not there by itself.
    archive: str | None = None
    #: If not 0, the file is ``0.tsv``, ``1.tsv``... of its folder, joined by line breaks.
    pieces: int = 0

    @property
    def piece_paths(self) -> list[str]:
        """The paths in the repository that make up the file."""
        numbered = [str(PurePosixPath(self.path).with_stem(str(n))) for n in range(self.pieces)]
        return numbered or [self.path]


@dataclass(frozen=True)
class Resource:
    """A published corpus or lexicon.

    Attributes
    ----------
    name : str
        What `fetch` takes.
    kind : {"corpus", "lexicon"}
    description, credit, terms : str
        What it holds, whose work it is, and what its source says about its use.
    files : dict
        Its pinned files, by the part names that `read_bytes` takes.
    """

    name: str
    kind: Literal["corpus", "lexicon"]
    description: str
    credit: str
    terms: str
    files: dict[str, PinnedFile]

    @property
    def size(self) -> int:
        """Bytes on disk, once fetched."""
        return sum(file.size for file in self.files.values())


@cache
def catalogue() -> dict[str, Resource]:
    """Return every published resource by name. Nothing is downloaded.

    Returns
    -------
    dict of str to Resource

    Examples
    --------
    >>> catalogue()["sentiwordnet"].terms
    'CC BY-SA 3.0'
    """
    entries = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    for entry in entries.values():
        entry["files"] = {part: PinnedFile(**pin) for part, pin in entry["files"].items()}
    return {name: Resource(name, **entry) for name, entry in entries.items()}


def find_resource(name: str) -> Resource:
    """Return the named resource, or say which there are."""
    if name not in catalogue():
        raise InputError(f'There is no resource "{name}". Choose from: {", ".join(catalogue())}.')
    return catalogue()[name]
