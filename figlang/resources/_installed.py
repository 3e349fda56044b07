"""Read other packages' data files without importing them.

textstat takes 0.7 s to import, and lemminflect imports spaCy wherever that is installed.
"""

import gzip
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def package_lines(package: str, path: str) -> list[str]:
    """The lines of an installed package's file that are not blank."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    data = (Path(spec.origin).parent / path).read_bytes()
    text = (gzip.decompress(data) if path.endswith(".gz") else data).decode()
    return list(filter(None, map(str.strip, text.splitlines())))


def dictionary_forms(word: str) -> dict[str, list[str]]:
    """Look a word up in lemminflect's dictionary.

    Parameters
    ----------
    word : str

    Returns
    -------
    dict
        For each part of speech that the word can have, its lemmas, likeliest first.

    Examples
    --------
    >>> dictionary_forms("saw")
    {'NOUN': ['saw'], 'VERB': ['see', 'saw']}
    """
    found = {}
    for lines in _lemma_tables():
        first, stop = (bisect_left(lines, word.lower() + mark) for mark in ",-")  # "-" follows ","
        for line in lines[first:stop]:
            _, tag, lemmas = line.split(",")
            found[tag.upper()] = lemmas.lower().split("/")
    return found


@cache
def _lemma_tables() -> list[list[str]]:
    """The dictionary and then its corrections, as sorted lines of word, tag and lemmas."""
    names = ("lemma_lu.csv.gz", "lemma_overrides.csv")
    tables = (package_lines("lemminflect", f"resources/{name}") for name in names)
    return [sorted(line for line in lines if line[0] != "#") for lines in tables]
