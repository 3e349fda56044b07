"""The dictionary forms of words."""

from functools import lru_cache

from figlang.text._clean import CleanText

_INFLECTED = ("NOUN", "VERB", "ADJ", "ADV")


@lru_cache(maxsize=50_000)
def lemma(word: str, tag: str) -> str:
    """A word's dictionary form in lower case, given its part of speech.

    >>> lemma("Drowning", "VERB"), lemma("wolves", "NOUN")
    ('drown', 'wolf')
    """
    import lemminflect

    plain = CleanText(word).text.lower().lstrip("#").removesuffix("'s")
    lemmas = lemminflect.getLemma(plain, tag) if tag in _INFLECTED and plain.isalpha() else ()
    return str(lemmas[0]) if lemmas and lemmas[0] else plain
