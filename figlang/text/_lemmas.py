"""The dictionary forms of words."""

from functools import lru_cache

from figlang.text._clean import CleanText
from figlang.text._tagger import CONTENT_TAGS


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
    import lemminflect

    plain = CleanText(word).text.lower().lstrip("#").removesuffix("'s")
    lemmas = lemminflect.getLemma(plain, tag) if tag in CONTENT_TAGS and plain.isalpha() else ()
    return str(lemmas[0]) if lemmas and lemmas[0] else plain
