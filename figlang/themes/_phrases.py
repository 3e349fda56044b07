"""The phrases of up to three words in sentences, and how far each marks some sentences out."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import xlogy

from figlang._arrays import FloatArray, IntArray
from figlang.text import TAGS, Kind, TokenBatch, lemma

_PARTICLES = ("up", "out", "off", "down")
_NEGATIONS = ("no", "not", "never", "cannot")
# Words that greet, or say that something is good or wrong, or when, but not what it is.
_VAGUE = frozenset(
    """
    able about absolutely actually after again ago almost along already also always amazing anymore
    anyone anything anyway appreciate around away awesome awful back bad basically be best better
    bit bitch brilliant can cheer come completely cool could crap damn day dear definitely
    disappoint disappointed disappointing disappointment do down else enough especially even ever
    everyone everything excellent extremely fabulous fantastic far feel few find fine first fuck
    fucking get give glad go gonna good great guy happen happy hate have hello here hey hi highly
    honestly hope horrible hour how however just keep kind know last least less let like literally
    little lol longer look lot love lovely make many may maybe might minute month more morning most
    much must need next nice nobody nothing now off oh ok okay omg on once one only other out
    outstanding over overall own people perfect perfectly please pleased pls pretty probably put
    quite rather really regard same say second see seem seriously shall shit should sincerely so
    someone something soon sorry still stuff such suck super superb sure take tell terrible terrific
    than thank thanks then there thing think third though thx time today tomorrow tonight too
    totally truly try twice up use very wanna want way week well when where why will wish wonderful
    worse worst would wow wtf yeah year yes yesterday yet
    """.split()  # noqa: SIM905
)
_LONGEST_WORD = 40
_MIX = np.uint64(0x9E3779B97F4A7C15)  # odd, so that a word's position changes a phrase's number


def find_phrases(sentences: list[str]) -> pd.DataFrame:
    """List the phrases of one to three words in each sentence.

    A phrase starts with a specific content word or a negation, and ends in such a word, or in one
    and a particle, as "top up" does.

    Parameters
    ----------
    sentences : list of str

    Returns
    -------
    DataFrame
        A row for each phrase of each sentence. ``key`` is a hash of its dictionary forms, so "lid
        leaks" and "lids leaked" share one. ``sentence`` is an index, ``start`` and ``end`` are
        offsets in that sentence, and ``tag`` is the last word's index in `figlang.text.TAGS`.

    Examples
    --------
    >>> find_phrases(["Thanks!", "The lid leaks."])[["sentence", "start", "end"]].values.tolist()
    [[1, 4, 7], [1, 8, 13], [1, 4, 13]]
    """
    batch = TokenBatch(sentences)
    pairs, tokens = np.unique(batch.ids * len(TAGS) + batch.tags, return_inverse=True)
    forms, tags = np.divmod(pairs, len(TAGS))
    roots = [_root(batch.words[form], TAGS[tag]) for form, tag in zip(forms, tags, strict=True)]
    hashes = pd.util.hash_array(np.array(roots, dtype=object))[tokens]

    is_word = batch.kinds <= Kind.HASHTAG
    negation = np.array([root == "not" for root in roots], bool)[tokens]
    specific = np.array(list(map(_is_specific, roots)), bool)
    content = batch.is_content | (batch.kinds == Kind.HASHTAG)
    topical = is_word & content & specific[tokens] & ~negation

    particle = batch.spread([word in _PARTICLES for word in batch.words], bool)

    found = []
    first: IntArray = np.flatnonzero(topical | negation)
    keys = hashes[first]
    for words in (1, 2, 3):
        last = first + words - 1
        columns = {"key": keys, "sentence": batch.text_ids[first], "start": batch.starts[first]}
        columns |= {"end": batch.ends[last], "tag": batch.tags[last]}
        ends_well = topical[last] | (particle[last] & topical[last - 1] if words > 1 else False)
        found.append(pd.DataFrame(columns)[ends_well])
        longer = last + 1 < batch.text_bounds[batch.text_ids[first] + 1]
        longer[longer] = is_word[last[longer] + 1]
        first, keys = first[longer], keys[longer] * _MIX + hashes[last[longer] + 1]
    phrases = pd.concat(found).drop_duplicates(["key", "sentence"], ignore_index=True)
    return phrases.astype({"sentence": "int32", "start": "int32", "end": "int32", "tag": "int8"})


def log_likelihood(inside: Any, total: Any, some: Any, everything: int) -> FloatArray:
    """Say how far phrases are over-represented in some sentences, by Dunning's G².

    Parameters
    ----------
    inside, total : array-like
        For each phrase, the sentences that hold it: of those chosen, and of all.
    some, everything : int
        The number of sentences chosen, and of all.

    Returns
    -------
    array
        0 for a phrase that is no commoner in the chosen sentences than in the rest.

    Examples
    --------
    >>> log_likelihood(np.array([10, 1]), np.array([10, 10]), 50, 100).round(1).tolist()
    [15.0, 0.0]
    """

    def fit(part: Any, whole: Any) -> Any:
        return xlogy(part, part) + xlogy(whole - part, whole - part) - xlogy(whole, whole)

    gain = fit(inside, total) + fit(some - inside, everything - total) - fit(some, everything)
    return np.where(inside * everything > some * total, 2 * gain, 0)


def wording(sentence: str, start: int, end: int) -> str:
    """Write a phrase as it is shown: in lower case, on one line, without a hashtag's sign.

    Parameters
    ----------
    sentence : str
    start, end : int
        As `find_phrases` gives them.

    Returns
    -------
    str

    Examples
    --------
    >>> wording("The #Lid  leaks.", 4, 15)
    'lid leaks'
    """
    return " ".join(sentence[start:end].lower().replace("#", "").split())


def _root(word: str, tag: str) -> str:
    return "not" if word in _NEGATIONS or word.endswith("n't") else lemma(word, tag)


def _is_specific(root: str) -> bool:
    return 1 < len(root) <= _LONGEST_WORD and "'" not in root and root not in _VAGUE
