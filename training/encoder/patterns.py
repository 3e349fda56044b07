"""Rows made from patterns: ratings, emoji, brief verdicts, and statements of who someone is."""

from collections.abc import Iterator
from random import Random

import pandas as pd

from training.encoder.codes import decode
from training.encoder.twins import TERMS

_ROWS_OF_EACH = 1500
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_CODES = {5: "112345", 10: "11122334455"}  # for each rating on a scale, from zero up
_EMOJI = {"happy_emoji": "4", "unhappy_emoji": "2", "plain_emoji": "3"}


def rows(plain: list[str]) -> pd.DataFrame:
    """The rows, some of them built on ``plain`` texts, which have no sentiment of their own."""
    random = Random(0)
    pairs = [pair for _ in range(_ROWS_OF_EACH) for pair in _one_of_each(random, plain)]
    pairs += [(sign_off, "3") for sign_off in TERMS["sign_offs"] if "thank" not in sign_off.lower()]
    return _decoded(pairs)


def verdicts() -> pd.DataFrame:
    """Reviews of a word or two, whose twins teach the ways in which such words are misspelt."""
    random = Random(0)
    pairs = [
        (frame.format(word), code)
        for kind, code in [("praise", "4"), ("blame", "2")]
        for word in TERMS[kind]
        for frame in ("{}", random.choice(TERMS["verdicts"]))
    ]
    return _decoded(pairs)


def _decoded(pairs: list[tuple[str, str]]) -> pd.DataFrame:
    table = pd.DataFrame(pairs, columns=["text", "code"]).drop_duplicates()
    return table[["text"]].join(decode(table["code"]))


def _one_of_each(random: Random, plain: list[str]) -> Iterator[tuple[str, str]]:
    terms = {kind: random.choice(choices) for kind, choices in TERMS.items()}
    yield terms["statements"].format(**terms), "3"

    top = 5 if "star" in terms["ratings"] else random.choice([5, 10])
    stars, numbers = random.randint(0, top), random.choice([range(11), range(11), _NUMBERS])
    rating = terms["ratings"].format(n=numbers[stars], top=numbers[top])
    yield random.choice(["", "", f"{random.choice(plain)} "]) + rating, _CODES[top][stars]

    score = random.randrange(101)
    yield random.choice(["{}/100", "Score: {} out of 100"]).format(score), _CODES[10][score // 10]

    kind = random.choice(list(_EMOJI))
    words = random.choice(plain).split()[: random.choice([0, 2, 3, 5, 20])]
    yield " ".join([*words, terms[kind] * random.choice([1, 1, 1, 2, 3])]), _EMOJI[kind]
