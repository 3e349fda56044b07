"""Read GloVe, word2vec and fastText files."""

import codecs
import gzip
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from figlang._arrays import FloatArray
from figlang.errors import InputError, import_extra

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


def read_vectors(path: str | Path) -> tuple[list[str], Any]:
    """Return a file's words in order, and its vectors, which answer ``in`` and ``[word]``."""
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise InputError(
            f'There is no file of word vectors at {path}. Give "builtin", "train", or the path of '
            "a GloVe, word2vec or fastText file."
        )
    try:
        return _read(file, file.stat().st_mtime_ns)
    except (ValueError, EOFError, gzip.BadGzipFile) as error:
        raise InputError(
            f"{path} cannot be read as word vectors ({error}). Give a GloVe, word2vec or fastText "
            "file, whose name ends in .bin if it is binary."
        ) from error


@lru_cache(maxsize=2)
def _read(file: Path, _modified: int) -> tuple[list[str], Any]:
    with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as stream:
        if not file.name.endswith((".bin", ".bin.gz")):
            return _read_text(stream)
        is_fasttext = stream.read(4) == _FASTTEXT_MAGIC
    models = import_extra("gensim.models", "deep")
    if is_fasttext:
        vectors = models.fasttext.load_facebook_vectors(str(file))
    else:
        vectors = models.KeyedVectors.load_word2vec_format(
            str(file), binary=True, unicode_errors="replace"
        )
    return vectors.index_to_key, vectors


def _read_text(stream: gzip.GzipFile | IO[bytes]) -> tuple[list[str], dict[str, FloatArray]]:
    """Read from the right of each line. gensim fails on GloVe's tokens that hold spaces."""
    first = stream.readline().removeprefix(codecs.BOM_UTF8)
    fields = first.split()
    has_header = len(fields) == 2 and all(map(bytes.isdigit, fields))
    width = int(fields[1]) if has_header else len(fields) - 1
    if width < 1:
        raise ValueError("line 1 holds no vector")
    vectors: dict[str, FloatArray] = {}
    for number, line in enumerate(chain([b"" if has_header else first], stream), start=1):
        if line.strip():
            word, *values = line.rstrip().rsplit(b" ", width)
            if len(values) < width:
                raise ValueError(f"line {number} has fewer than {width} numbers")
            vectors.setdefault(word.decode(errors="replace"), np.array(values, np.float32))
    if not vectors:
        raise ValueError("it lists no word")
    return list(vectors), vectors
