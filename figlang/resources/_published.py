"""The published lexicons that the papers use, as word-to-values tables."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from figlang.resources._fetch import read_bytes, read_lines, read_rows
from figlang.resources._lexicon import Lexicon
from figlang.resources._packaged import POLARITY_COLUMNS

# Content words that scikit-learn's list of stop words is known to hold.
_NOT_STOP_WORDS = {
    *("alone", "amount", "bill", "bottom", "call", "cry", "describe", "detail", "empty", "fill"),
    *("find", "fire", "found", "front", "full", "interest", "mill", "move", "name", "serious"),
    *("show", "side", "sincere", "system", "thick", "thin", "top"),
}


@cache
def sentiwordnet() -> Lexicon:
    """Average each word's senses, weighting the n-th commonest by 1/n as its authors do."""
    senses = []
    for line in read_lines("sentiwordnet"):
        if not line.startswith(("#", "\t")):
            _pos, _id, positive, negative, terms, _gloss = line.split("\t")
            for term in terms.split():
                word, rank = term.rsplit("#", 1)
                senses.append((word.replace("_", " "), 1 / int(rank), (positive, negative)))
    return _average("sentiwordnet", POLARITY_COLUMNS, senses)


@cache
def depechemood() -> Lexicon:
    """Average each lemma's parts of speech."""
    header, *rows = (line.split("\t") for line in read_lines("depechemood"))
    moods = [mood.lower().replace("dont_care", "indifferent") for mood in header[1:]]
    return _average("depechemood", moods, ((key.rsplit("#", 1)[0], 1, row) for key, *row in rows))


@cache
def brysbaert() -> Lexicon:
    ratings = {row["Word"].lower(): row["Conc.M"] for row in read_rows("brysbaert", delimiter="\t")}
    return Lexicon.from_mapping("brysbaert", ["concreteness"], ratings, inflects=True)


@cache
def visual_words() -> Lexicon:
    """Give 1 to the words of vision corpora, -1 to Brown's other words, and 0 to stop words."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    rule = dict.fromkeys(_brown_words(), -1) | dict.fromkeys(_vision_words(), 1)
    entries = {word: rule[word] for word in sorted(rule) if word[:1].isalpha()}
    stop_words = ENGLISH_STOP_WORDS - _NOT_STOP_WORDS
    contractions = {w for w in entries if w.endswith("n't") or w.partition("'")[0] in stop_words}
    entries |= dict.fromkeys(sorted(stop_words | contractions), 0)
    return Lexicon.from_mapping("visual_words", ["visibility"], entries)


def _vision_words() -> set[str]:
    terms: list[str] = []
    for part in ("coco", "flickr30k"):
        terms += json.loads(read_bytes("visual-words", part))["idx2word"].values()
    for part in ("genome-objects", "genome-attributes", "genome-relations", "imagenet"):
        for line in read_lines("visual-words", part):
            terms += line.rpartition("\t")[2].split(",")
    return {term.strip().lower() for term in terms if " " not in term.strip()}


def _brown_words() -> set[str]:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(read_bytes("brown"))) as archive:
        names = [name for name in archive.namelist() if re.fullmatch(r"brown/c[a-r]\d\d", name)]
        tagged = {token for name in names for token in archive.read(name).decode().split()}
    return {token.rpartition("/")[0].lower() for token in tagged}


def _average(
    name: str, columns: Sequence[str], entries: Iterable[tuple[str, float, Sequence[str]]]
) -> Lexicon:
    """Merge (word, weight, values) entries into a weighted mean a word."""
    words, weights, values = zip(*entries, strict=True)
    index: dict[str, int] = defaultdict(lambda: len(index))
    rows = [index[word.lower()] for word in words]
    sums = [np.bincount(rows, column * weights) for column in np.array(values, dtype=float).T]
    means = np.column_stack(sums) / np.bincount(rows, weights)[:, None]
    return Lexicon(name, list(columns), dict(index), means, inflects=True)
