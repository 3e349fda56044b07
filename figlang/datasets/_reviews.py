"""Corpora of customers' reviews, rated by their writers or labelled by the sentence."""

import io
import json
import re
from ast import literal_eval
from collections.abc import Iterable

import pandas as pd

from figlang.datasets._detokenize import detokenize
from figlang.datasets._splits import split_bucket
from figlang.datasets._tables import read_csv, read_zipped, stack, with_splits
from figlang.resources import catalogue, read_bytes, read_lines

_SENTIMENTS = {"neg": "negative", "neu": "neutral", "pos": "positive"}
_FEATURE_SIGN = re.compile(r"\[([+-])\d?\]")
_PRO_OR_CON = re.compile(r"<(Pros|Cons)>(.*)</\1>")


def clothing() -> pd.DataFrame:
    columns = {"Review Text": "text", "Rating": "label", "Title": "title", "Class Name": "product"}
    return _renamed(_zipped_table("clothing"), columns)


def yelp() -> pd.DataFrame:
    return _renamed(_zipped_table("yelp"), {"text": "text", "stars": "label", "date": "date"})


def android() -> pd.DataFrame:
    def read(part: str) -> pd.DataFrame:
        return pd.DataFrame({"text": read_lines("android", part)})

    return with_splits(stack(read, ["negative", "positive"], "label"))


def employers() -> pd.DataFrame:
    table = read_csv("employers").query("score_overall != 'NA'").astype({"score_overall": int})
    table["text"] = table["pros"] + "\n\n" + table["cons"]
    kept = {name: name for name in ("text", "pros", "cons", "company", "date")}
    return _renamed(table, kept | {"score_overall": "label"})


def drugs() -> pd.DataFrame:
    table = stack(lambda part: read_csv("drugs", part, sep="\t"), ["train", "test"])
    table["text"] = table["benefitsReview"] + "\n\n" + table["sideEffectsReview"]
    return _renamed(table, {"text": "text", "rating": "label", "split": "split"})


def filatova() -> pd.DataFrame:
    """The only real sarcastic reviews, so they are all held out: three buckets as dev."""
    header, *rows = (line.split("|") for line in read_lines("filatova") if line)
    table = pd.DataFrame(rows, columns=header)
    return table[["title", "product"]].assign(
        text=table["review"].str.strip(),
        label=(table["irony"].str.strip() == "ironic").astype(int),
        stars=table["stars"].astype(float).astype(int),
        split=["dev" if split_bucket(text) < 3 else "test" for text in table["review"]],
    )


def pros_cons() -> pd.DataFrame:
    lines = b"\n".join(read_zipped("pros-cons", ".txt").values()).decode("latin-1")
    table = pd.DataFrame(_PRO_OR_CON.findall(lines), columns=["label", "text"])
    table["label"] = table["label"].map({"Pros": "positive", "Cons": "negative"})
    return with_splits(table)


def products() -> pd.DataFrame:
    files = read_zipped("products", ".txt", "1") | read_zipped("products", ".txt", "2")
    rows = []
    for product, content in files.items():
        for line in content.decode("latin-1").splitlines():
            features, _, sentence = line.partition("##")
            signs = ("pos" if sign == "+" else "neg" for sign in _FEATURE_SIGN.findall(features))
            rows.append((detokenize(sentence.split())[0], _overall(signs), product))
    return with_splits(pd.DataFrame(rows, columns=["text", "label", "product"]))


def review_sentences(name: str) -> pd.DataFrame:
    """Read MEMD-ABSA or OATS, which give each opinion in a sentence a category and a sentiment."""
    rows = []
    for part in catalogue()[name].files:
        for sentence, opinions in _memd(part) if name == "memd" else _oats(part):
            label = _overall(sentiment[:3].lower() for _, sentiment in opinions)
            categories = list(dict.fromkeys(category.lower() for category, _ in opinions))
            rows.append((detokenize(sentence.split())[0], label, categories, *part.split("-")))
    return with_splits(
        pd.DataFrame(rows, columns=["text", "label", "categories", "domain", "split"])
    )


def _memd(part: str) -> Iterable[tuple[str, list[tuple[str, str]]]]:
    for row in json.loads(read_bytes("memd", part)):
        yield (
            row["raw_words"],
            [(each["category"], each["sentiment"]) for each in row["quadruples"]],
        )


def _oats(part: str) -> Iterable[tuple[str, list[tuple[str, str]]]]:
    for line in filter(None, read_lines("oats", part)):
        sentence, _, opinions = line.rpartition("####")
        yield sentence, [(each[1], each[2]) for each in literal_eval(opinions)]


def _overall(sentiments: Iterable[str]) -> str:
    found = {_SENTIMENTS.get(sentiment, "mixed") for sentiment in sentiments}
    return "mixed" if len(found) > 1 else next(iter(found), "none")


def _zipped_table(name: str) -> pd.DataFrame:
    (content,) = read_zipped(name, ".csv").values()
    return pd.read_csv(io.BytesIO(content), na_filter=False)


def _renamed(table: pd.DataFrame, columns: dict[str, str]) -> pd.DataFrame:
    return with_splits(table[list(columns)].rename(columns=columns))
