"""Which words the built-in lexicons hold, and the published ratings that they learn from."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import emoji

from figlang import datasets, resources

_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_NOT_WORDS = re.compile(r"https?://\S+|[@#&]\w+")
_STRETCHED = re.compile(r"(.)\1\1")
_CORPORA = (
    *("semeval2018", "semeval2015", "isarcasm", "ghosh", "sarcasm-v2", "reddit", "vua", "magpie"),
    *("semeval-sentiment", "sst", "dynasent", "vader-amazon", "vader-nyt", "vader-tweets", "ewt"),
)
# Rarer strings in the corpora are mostly names and slips.
_FEWEST_TEXTS = 5
# Words this frequent in SUBTLEX's 51 million get all their inflections.
_FEWEST_USES_TO_INFLECT = 25
_FEWEST_EMOJI_VOTES = 20


def seeds() -> dict[str, list[str]]:
    """Return the model-written word lists: one a mood, ``none`` and ``neutral``."""
    lists = tomllib.loads(Path(__file__).with_name("seeds.toml").read_text("utf-8"))
    return {name: words.split() for name, words in lists.items()}


def vocabulary() -> list[str]:
    """Return dictionary words, the inflections of common ones, and the words of informal text."""
    from lemminflect import getAllInflections

    words = {*resources.vader_lexicon().index, *resources.afinn_lexicon().index, *warriner()}
    words.update(*seeds().values())
    for row in resources.read_rows("brysbaert", delimiter="\t"):
        words.add(word := row["Word"].lower())
        if int(row["SUBTLEX"]) >= _FEWEST_USES_TO_INFLECT:
            words.update(*getAllInflections(word).values())
    counts: Counter[str] = Counter()
    for name in _CORPORA:
        for text in set(datasets.load_frame(name, "fit")["text"]):
            counts.update(set(_WORD.findall(_NOT_WORDS.sub(" ", text.lower().replace("’", "'")))))
    words.update(word for word, count in counts.items() if count >= _FEWEST_TEXTS)
    return sorted(word for word in words if _WORD.fullmatch(word) and not _STRETCHED.search(word))


def emoji_names() -> dict[str, str]:
    """Return each emoji's name in words, without its skin tone. Flags are left out."""
    toneless = re.compile(r"_(medium-)?(light|medium|dark)_skin_tone")
    return {
        symbol: toneless.sub("", data["en"]).strip(":").replace("_", " ").lower()
        for symbol, data in sorted(emoji.EMOJI_DATA.items())
        if not "\U0001f1e6" <= symbol[0] <= "\U0001f1ff" and symbol[0] not in "#*"
    }


def warriner() -> dict[str, float]:
    """Return Warriner et al.'s valence ratings, moved from 1..9 to -1..1."""
    rows = resources.read_rows("warriner")
    return {row["Word"].lower(): (float(row["Val"]) - 5) / 4 for row in rows}


def emoji_sentiment() -> dict[str, float]:
    """Return the share of positive less the share of negative tweets that hold each emoji."""
    return {
        row["Emoji"]: (int(row["Positive"]) - int(row["Negative"])) / int(row["Occurrences"])
        for row in resources.read_rows("emoji-sentiment")
        if int(row["Occurrences"]) >= _FEWEST_EMOJI_VOTES
    }


def column(lexicon: resources.Lexicon) -> dict[str, float]:
    """Return a lexicon's only value by word, or its positive less its negative value."""
    signs = [1, -1][: len(lexicon.column_names)]
    return dict(zip(lexicon.index, (lexicon.values @ signs).tolist(), strict=True))
