"""The rule that splits a corpus which has no official dev or test set.

It depends on a text's letters alone, so a tweet that two corpora share, with other mentions or
hashtags, falls on the same side in both.
"""

import hashlib
import re

_NOT_KEY = re.compile(r"https?://\S+|[@#]\w+|[^a-z]")
_HELD_OUT = {0: "dev", 1: "test", 2: "test"}


def split_key(text: str) -> str:
    """Reduce a text to its letters a-z, in lower case, without URLs, @names and #tags.

    Texts with the same key count as the same text, unless the key is empty.

    Examples
    --------
    >>> split_key("@sam Great, 2 hours late! #not")
    'greathourslate'
    """
    return _NOT_KEY.sub("", text.lower())


def split_bucket(text: str) -> int:
    """Return a text's bucket, 0 to 9: the first byte of its key's SHA-1, modulo 10."""
    return hashlib.sha1(split_key(text).encode(), usedforsecurity=False).digest()[0] % 10


def split_of(text: str) -> str:
    """Return ``"dev"`` for bucket 0, ``"test"`` for buckets 1 and 2, and else ``"train"``."""
    return _HELD_OUT.get(split_bucket(text), "train")


def dev_or(split: str, text: str) -> str:
    """Return ``"dev"`` for bucket 0, and else the split that the text came from."""
    return "dev" if split_of(text) == "dev" else split
