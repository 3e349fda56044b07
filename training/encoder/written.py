"""The model-written, model-labelled texts in ``training/written/``, as rows of the pool."""

import random
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from figlang.idioms import load_idioms

FOLDER = Path(__file__).parents[1] / "written"


class Kind(NamedTuple):
    """A kind of text, which fixes its labels. Sentiment is 0 negative, 1 neutral or 2 positive."""

    name: str
    sentiment: int | None
    polarity: float | None
    sarcasm: int = 0
    irony: int = 0
    irony_type: int | None = 0


KINDS = {
    "sar": Kind("sarcastic", 0, -2.5, sarcasm=1, irony=1, irony_type=None),
    "sit": Kind("situational irony", None, None, irony=1, irony_type=2),
    "pol": Kind("polite complaint", 0, -1.7),
    "fac": Kind("factual complaint", 0, -1.8),
    "ang": Kind("blunt complaint", 0, -2.8),
    "sin": Kind("sincere, in sarcasm's words", 2, 2.7),
    "gus": Kind("gushing or thanks", 2, 3.5),
    "sol": Kind("problem solved", 2, 2.0),
    "fpo": Kind("factual praise", 2, 1.8),
    "req": Kind("neutral request", 1, 0.0),
    "pla": Kind("plain statement", 1, 0.0),
}

GREETINGS = [
    "Hello,", "Hi,", "Hi there,", "Hi team,", "Hey,", "Hey guys,", "Good morning,", "Hello!",
    "Good afternoon.", "Good evening,", "Dear Sir or Madam,", "Dear support team,", "Hi!", "Hiya,",
    "Dear customer service,", "To whom it may concern,", "Hello, I hope you are well.", "Morning!",
    "Hi Sam,", "Dear Ms Okafor,", "Greetings,", "Hi, hope you're having a good day.", "Hi all,",
    "Hello, thanks for getting back to me.", "Good day.", "@support", "Hi @user,",
]  # fmt: skip
SIGN_OFFS = [
    "Many thanks!", "Thanks!", "Thanks.", "Thank you.", "Thank you!", "Thanks in advance.",
    "Cheers", "Cheers, Tom", "Kind regards, Priya", "Best regards, J. Chen", "Best wishes, Ana",
    "Regards", "Yours faithfully, Mr Adeyemi", "Sincerely, Maria", "Have a nice day!", "Ta",
    "Thanks for your help.", "Thank you for your time.", "Much appreciated.", "Warm regards, Lee",
    "Many thanks, Jo", "thx", "Thank you very much.", "Have a great weekend.", "Thanks :)",
    "I look forward to hearing from you.", "Thanks and regards, Ravi", "All the best, Kim",
]  # fmt: skip


def read(pattern: str) -> pd.DataFrame:
    """The texts of the files that match, with their ``kind``, ``subject`` and labels."""
    lines = [
        line.split("|")
        for path in sorted(FOLDER.glob(pattern))
        for line in path.read_text("utf-8").splitlines()
    ]
    table = pd.DataFrame(lines, columns=["kind", "subject", "text"])
    labels = pd.DataFrame(list(KINDS.values()), index=list(KINDS))
    return table.join(labels, on="kind")


def _idioms() -> pd.DataFrame:
    """The built-in lexicon's idioms, each as a text with the sentiment of its triple."""
    idioms = load_idioms()
    positive, negative, other = np.array([idiom.triple for idiom in idioms]).T
    return pd.DataFrame(
        {
            "text": [re.sub(r"\b(some)?one's", "their", idiom.name) for idiom in idioms],
            "teacher_sentiment": list(
                np.log(np.column_stack([negative, other, positive]) + 0.03).astype(np.float32)
            ),
            "polarity": 2.2 * (positive - negative),
            "irony": 0,
            "sarcasm": 0,
        }
    )


def rows() -> pd.DataFrame:
    """The train and dev rows, courteous copies of the training rows, sign-offs and idioms."""
    train, dev = read("train-*.txt"), read("dev.txt")
    choose = random.Random(0)

    def courteous(text: str) -> str:
        greet, sign = choose.choice([(True, False), (False, True), (True, True)])
        parts = [greet * choose.choice(GREETINGS), text, sign * choose.choice(SIGN_OFFS)]
        return " ".join(filter(None, parts))

    courtesies = pd.DataFrame({"text": SIGN_OFFS, "kind": "pla", **KINDS["pla"]._asdict()})
    return pd.concat(
        [
            train.assign(source="written", split="train"),
            train.assign(source="courteous", split="train", text=train["text"].map(courteous)),
            courtesies.assign(source="sign-off", split="train"),
            _idioms().assign(source="idiom", split="train"),
            dev.assign(source="written", split="dev"),
        ]
    ).drop(columns=["name", "subject"])
