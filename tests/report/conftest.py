import datetime as dt
import re

import pandas as pd
import pytest

from figlang.analysis import Analysis, IdiomUse, Metaphor, Results, Sentence

POLARITY = {"negative": -3.0, "neutral": 0.0, "positive": 3.0}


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
        metaphors=[Metaphor(*re.search(w, text).span(), w, 0.9, "VERB") for w in metaphors],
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
    }
