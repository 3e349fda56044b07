"""Find the dictionary words behind hashtags, stretched letters and decorated emoji."""

import math
import re
from functools import lru_cache
from itertools import product

from figlang.resources import Lexicon

Costs = dict[str, float]

STRETCH = re.compile(r"([^\W\d_])\1\1+")
"""A letter three times running, which English spelling never has."""

_REPEAT = re.compile(r"(.)\1+")
_DECORATION = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")  # presentation and skin tone
_HASHTAG_PART = re.compile(r"\d+|[A-Z]?[a-z]+(?![^\W\dA-Z_])|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_]+")
_LONGEST = 60  # a longer hashtag is left whole, which keeps time linear
_MOST_REPEATS = 6  # each doubles the spellings to try


@lru_cache(maxsize=4)
def word_costs(dictionary: Lexicon, vader: Lexicon, afinn: Lexicon, easy: Lexicon) -> Costs:
    """Known words, cheaper if likelier. Any one word is cheaper than any two."""
    # Nearly every string of three letters is some name, and would make junk readable.
    costs = {word: 1.9 for word in dictionary.index if len(word) > 3}
    costs |= {word: 1.3 for word in vader.index.keys() | afinn.index.keys() if len(word) > 2}
    costs |= {word + "s": 1.2 for word in easy.index if len(word) > 2}
    return costs | {word.replace("'", ""): 1.0 for word in easy.index}


def unstretch(word: str, costs: Costs) -> str:
    """Shorten a stretched word's repeats to one letter or two, whichever is the likelier word.

    >>> unstretch("gooood", {"good": 1.0, "god": 1.3}), unstretch("loooovee", {"love": 1.0})
    ('good', 'love')
    """
    if not STRETCH.search(word):
        return word
    parts = _REPEAT.split(word)  # text and repeated letters alternate
    if len(parts) // 2 > _MOST_REPEATS:
        return word
    choices = [(part * 2, part) if index % 2 else (part,) for index, part in enumerate(parts)]
    return min(map("".join, product(*choices)), key=lambda plain: costs.get(plain, math.inf))


def split_hashtag(hashtag: str, costs: Costs) -> list[str]:
    """Split a hashtag at capitals, digits and underscores, and then into known words.

    >>> split_hashtag("#SoooTired2dayagain", dict.fromkeys(["so", "day", "again"], 1.0))
    ['so', 'tired', '2', 'day', 'again']
    """
    whole = hashtag[1:].lower()
    if whole in costs:
        return [whole]
    parts = (unstretch(part.lower(), costs) for part in _HASHTAG_PART.findall(hashtag))
    return [word for part in parts for word in _segment(part, costs)] or [whole]


def _segment(letters: str, costs: Costs) -> list[str]:
    """The cheapest known words that spell the letters, or else the letters whole."""
    if letters in costs or len(letters) > _LONGEST:
        return [letters]
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for start in range(len(letters)):
        if start in best:
            spent, words = best[start]
            for end in range(start + 1, len(letters) + 1):
                cost = costs.get(word := letters[start:end])
                if cost and (end not in best or spent + cost < best[end][0]):
                    best[end] = spent + cost, [*words, word]
    return best[len(letters)][1] if len(letters) in best else [letters]


def undecorate(picture: str) -> str:
    """Drop an emoji's skin tone and style, or an emoticon's repeats.

    >>> undecorate("👍🏽"), undecorate(":))))")
    ('👍', ':)')
    """
    return _REPEAT.sub(r"\1", picture) if picture.isascii() else _DECORATION.sub("", picture)
