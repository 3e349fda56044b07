"""The dictionary forms of words."""

from functools import lru_cache

from figlang.resources import dictionary_forms
from figlang.text._clean import CleanText
from figlang.text._tagger import CONTENT_TAGS
from figlang.text.english import without_s


@lru_cache(maxsize=50_000)
def lemma(word: str, tag: str) -> str:
    """Find a word's dictionary form.

    Parameters
    ----------
    word : str
    tag : str
        Its part of speech, one of `TAGS`.

    Returns
    -------
    str
        In lower case.

    Examples
    --------
    >>> lemma("Drowning", "VERB"), lemma("wolves", "NOUN")
    ('drown', 'wolf')
    """
    plain = CleanText(word).text.lower().lstrip("#").removesuffix("'s")
    if tag not in CONTENT_TAGS:
        return plain
    if known := dictionary_forms(plain):
        return (known.get(tag) or min(known.values()))[0]  # the tag may be wrong
    is_plural = tag in ("NOUN", "VERB") and not plain.endswith(("ss", "us", "is"))
    return max(without_s(plain), default=plain) if is_plural else plain
