"""Fiction, news and speeches as running text, for judging what figlang finds in prose.

Every second document is dev, and the rest test.
"""

import io
import re
import zipfile

import pandas as pd

from figlang import datasets
from figlang.resources import read_bytes
from figlang.text import sentences

_BROWN_GENRES = {"news": "abc", "fiction": "klmnpr"}
_TIGHT = re.compile(r" (?=[,.;:!?)]|'')|(?<=\() |(?<=``) ")


def prose(split: str) -> pd.DataFrame:
    """A row a sentence, with its ``genre``: Brown's fiction and news, and inaugural addresses."""
    documents = [("speeches", text) for text in datasets.load("inaugural", "all")[0]]
    with zipfile.ZipFile(io.BytesIO(read_bytes("brown"))) as archive:
        for genre, letters in _BROWN_GENRES.items():
            names = [n for n in archive.namelist() if re.fullmatch(rf"brown/c[{letters}]\d\d", n)]
            documents += [(genre, _untagged(archive.read(name).decode())) for name in sorted(names)]
    rows = [
        (genre, " ".join(text[start:end].split()))
        for genre, text in documents[split == "test" :: 2]
        for start, end in sentences(text)
    ]
    return pd.DataFrame(rows, columns=["genre", "text"])


def _untagged(tagged: str) -> str:
    text = _TIGHT.sub("", " ".join(token.rpartition("/")[0] for token in tagged.split()))
    return re.sub(r"([;!?])\1", r"\1", re.sub("``|''", '"', text))  # Brown doubles these marks
