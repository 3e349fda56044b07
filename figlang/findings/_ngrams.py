"""The phrases of up to three words in a batch of sentences, as numbers."""

import numpy as np
import pandas as pd

from figlang._arrays import IntArray
from figlang.text import TAGS, Kind, TokenBatch, lemma

_CONTENT_TAGS = np.isin(TAGS, ["NOUN", "VERB", "ADJ", "ADV"])
_NEGATIONS = ("no", "not", "never", "cannot")
# Words that say that something is wrong, or when, but not what it is.
_VAGUE = frozenset(
    """
    about absolutely actually after again ago almost along already also always anymore anyone
    anything around away awful back bad be can come could day disappoint disappointed disappointing
    do down else even ever everyone everything far few first get give go good great hate have here
    horrible hour how however just know last least less let like little lol longer look lot love
    make many may might minute month more most much must need nobody nothing now off on once one
    only other out over own people please pretty put quite really same say second see seem shall
    should so someone something soon sorry still such take tell terrible than thank thanks then
    there thing think third time today too totally try twice up use very want way week well when
    where why will worse worst would year yet
    """.split()  # noqa: SIM905
)
_LONGEST_WORD = 40
_MIX = np.uint64(0x9E3779B97F4A7C15)  # odd, so that a word's position changes a phrase's number


def find_phrases(sentences: list[str]) -> pd.DataFrame:
    """A row for each phrase of each sentence: ``key``, ``sentence``, ``start`` and ``end``.

    A phrase ends in a specific content word, and starts with one or with a negation. Its key is a
    hash of its dictionary forms, so "lid leaks" and "lids leaked" share one.
    """
    batch = TokenBatch(sentences)
    pairs, tokens = np.unique(batch.ids * len(TAGS) + batch.tags, return_inverse=True)
    forms, tags = np.divmod(pairs, len(TAGS))
    roots = [_root(batch.words[form], TAGS[tag]) for form, tag in zip(forms, tags, strict=True)]
    hashes = pd.util.hash_array(np.array(roots, dtype=object))[tokens]

    is_word = batch.kinds <= Kind.HASHTAG
    negation = np.array([root == "not" for root in roots], bool)[tokens]
    specific = np.array(list(map(_is_specific, roots)), bool)
    content = _CONTENT_TAGS[batch.tags] | (batch.kinds == Kind.HASHTAG)
    topical = is_word & content & specific[tokens] & ~negation

    found = []
    first: IntArray = np.flatnonzero(topical | negation)
    keys = hashes[first]
    for words in (1, 2, 3):
        last = first + words - 1
        columns = {"key": keys, "sentence": batch.text_ids[first], "start": batch.starts[first]}
        found.append(pd.DataFrame(columns | {"end": batch.ends[last]})[topical[last]])
        longer = last + 1 < batch.text_bounds[batch.text_ids[first] + 1]
        longer[longer] = is_word[last[longer] + 1]
        first, keys = first[longer], keys[longer] * _MIX + hashes[last[longer] + 1]
    return pd.concat(found).drop_duplicates(["key", "sentence"])


def _root(word: str, tag: str) -> str:
    return "not" if word in _NEGATIONS or word.endswith("n't") else lemma(word, tag)


def _is_specific(root: str) -> bool:
    return 1 < len(root) <= _LONGEST_WORD and "'" not in root and root not in _VAGUE
