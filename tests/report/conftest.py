import datetime as dt
import itertools
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from figlang.analysis import Analysis, IdiomUse, Metaphor, Results, Sentence
from figlang.themes import ThemeModel

POLARITY = {"negative": -3.0, "neutral": 0.0, "positive": 3.0}
METAPHORS = {"devours": (0.8, "food"), "takes": (0.1, None)}  # novelty and domain


def _read(text, sentiment="neutral", *, sarcasm=0.1, sure=0.9, idiom=None, metaphors=(), **more):
    """What a model that is always right would say of a text of one sentence."""
    polarity = POLARITY[sentiment]
    idioms = []
    if idiom:
        start, figurative = text.index(idiom), more.pop("figurative", True)
        place = (start, start + len(idiom), idiom)
        idioms = [IdiomUse(*place, idiom, "a meaning", (0, 1, 0), figurative, 0.9, False)]
    return Analysis(
        text,
        sentiment,
        polarity,
        sarcasm,
        sarcasm,
        probabilities={sentiment: sure},
        n_words=len(re.findall(r"\w+", text)),
        idioms=idioms,
        metaphors=[
            Metaphor(*re.search(word, text).span(), word, 0.9, "VERB", *METAPHORS.get(word, ()))
            for word in metaphors
        ],
        sentences=[Sentence(0, len(text), text, sarcasm, polarity, sentiment)],
        **more,
    )


@pytest.fixture(scope="session")
def read():
    return _read


@pytest.fixture(scope="session")
def shop():
    """A year of reviews, with two of headphones and two of a lamp each month, and six oddities.

    From July the headphones' batteries fail. Of 53 texts that are read, 16 are negative.
    """
    rows = []
    for month in range(1, 13):
        day = dt.date(2026, month, 9)
        if month < 7:
            pair = [_read(f"The sound is lovely on track {month}{n}.", "positive") for n in "01"]
        else:
            texts = (f"The battery died on day {month}.", f"Both batteries died in week {month}.")
            pair = [_read(text, "negative") for text in texts]
        rows += [(result, "Headphones", day, "5" if month < 7 else "1") for result in pair]
        rows += [
            (_read(f"A nice lamp for room {month}{n}.", "positive"), "Lamp", day, "4") for n in "01"
        ]
    odd = [
        (_read("Wonderful, it exploded.", "negative", sarcasm=0.97), "Fryer", "1"),
        (_read("That was the last straw.", "negative", idiom="last straw"), "Fryer", "2"),
        (
            _read("It devours oil and takes ages.", "negative", metaphors=["devours", "takes"]),
            "Fryer",
            "five stars",
        ),
        (_read("A smart shade but a nasty cord.", "negative", mixed=True), "lamp ", "3"),
        (_read("It has a switch."), "Lamp", ""),
        (Analysis("", skipped="empty"), "Lamp", "5"),
    ]
    rows += [(result, product, None, stars) for result, product, stars in odd]
    frame = pd.DataFrame(rows, columns=["result", "product", "created", "stars"])
    method = {"model": "test-1", "verdict_threshold": 0.5, "metaphor_threshold": 0.65}
    return {
        "results": Results(list(frame["result"]), method | {"all_words": False}),
        "by": frame["product"],
        "dates": frame["created"],
        "ratings": frame["stars"],
        "themes": None,
    }


@pytest.fixture(scope="session")
def depot(tiny_encoder):
    """A year of 1,200 reviews of two sentences, whose topic vectors are given.

    Every review praises the fit. Of each month's 100, the North's first 10 complain of the
    delivery, 20 of the price in March alone, and 15 of the zip from September on.
    """
    subjects = {"fit": 0, "delivery": 1, "price": 2, "zip": 3, "colour": 4}
    noise, rows = np.random.default_rng(0), []
    for month, n in itertools.product(range(1, 13), range(100)):
        subject = "delivery" if n < 10 else "colour"
        subject = "price" if month == 3 and 40 <= n < 60 else subject
        subject = "zip" if month >= 9 and 43 <= n < 58 else subject
        side = "positive" if subject == "colour" else "negative"
        first, second = (
            f"Good fit for {month * 100 + n}.",
            f"Such a {subject} on {month * 100 + n}.",
        )
        text = f"{first} {second}"
        sentences = [
            Sentence(0, len(first), first, 0.1, 3.0, "positive"),
            Sentence(len(first) + 1, len(text), second, 0.1, POLARITY[side], side),
        ]
        vectors = np.eye(32)[[0, subjects[subject]]] + noise.normal(0, 0.02, (2, 32))
        result = replace(_read(text, side), sentences=sentences, sentence_topics=vectors)
        rows.append((result, "North" if n < 50 else "South", "ab"[n % 2], dt.date(2026, month, 9)))
    frame = pd.DataFrame(rows, columns=["result", "shop", "till", "created"])
    return {
        "results": list(frame["result"]),
        "by": frame[["shop", "till"]],
        "dates": frame["created"],
        "themes": ThemeModel(n_themes=5, encoder=tiny_encoder),
    }
