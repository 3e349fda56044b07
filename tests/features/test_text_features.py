from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import TfidfVectorizer

from figlang.errors import InputError
from figlang.features import DemonstrativeFeatures, TextFeatures

TRAIN = ["the cat sat on the mat", "a naïve cat", "", "the dog sat and sat"]
NEW = ["the cat and the zebra sat", "", "qq", "dog"]


def with_edges(text):
    tokens = ["<start>", *text.split(), "<end>"]
    return tokens + [" ".join(pair) for pair in pairwise(tokens)]


@pytest.mark.parametrize(
    ("kind", "settings"),
    [("word", {"analyzer": with_edges}), ("char", {"analyzer": "char_wb", "ngram_range": (2, 5)})],
)
def test_tfidf_equals_scikit_learns(kind, settings):
    ours = TextFeatures(ngrams=[kind]).fit(TRAIN)
    theirs = TfidfVectorizer(sublinear_tf=True, **settings).fit(TRAIN)
    names = [name.removeprefix(f"{kind}:") for name in ours.get_feature_names_out()]
    assert sorted(names) == sorted(theirs.vocabulary_)
    expected = theirs.transform(NEW).toarray()[:, [theirs.vocabulary_[name] for name in names]]
    assert_allclose(ours.transform(NEW).toarray(), expected)


def test_shapes_hashtags_and_mentions():
    names = set(TextFeatures().fit(["@sam WOW!! #badday"]).get_feature_names_out())
    assert {"shape:<mention> XX !!", "word:# bad", "word:bad day", "word:<mention>"} <= names
    assert not any("sam" in name for name in names)


def test_named_features_are_standardised_and_bounded():
    features = TextFeatures([DemonstrativeFeatures()], weight=0.5, ngrams=[])
    assert features.fit_transform(["a", "a b c"]).toarray()[:, 0].tolist() == [-0.5, 0.5]
    assert features.transform(["word " * 500]).toarray()[0, 0] == 4 * 0.5


def test_a_word_of_one_text_is_not_kept():
    features = TextFeatures(ngrams=["word"]).fit(["my parcel is late"] * 100 + ["Zebedee is late"])
    assert "zebedee" not in features.ngrams_[0].numbers
    found = features.transform(["Zebedee is late"]).toarray()[0]
    assert {"word:is late", "word:late <end>"} <= set(features.get_feature_names_out()[found > 0])


def test_max_features_keeps_the_commonest():
    features = TextFeatures(ngrams=["char"], max_features=1).fit(["ab", "ac", "ad"])
    assert features.get_feature_names_out().tolist() == ["char: a"]
    assert np.array_equal(features.transform(["ax", "x"]).toarray(), [[1], [0]])


def test_mistakes_are_named():
    with pytest.raises(InputError, match="all empty"):
        TextFeatures().fit(["", None])
    with pytest.raises(InputError, match="word, char, shape"):
        TextFeatures(ngrams="word").fit(TRAIN)


@pytest.mark.parametrize(
    "contact",
    ["07700900987", "+44 7700 900987", "(987) 765-9876", "09.87.65.98.76", "ref98765",
     "o'zyx@shop.example", "zyx@intranet"],
)  # fmt: skip
def test_the_vocabulary_holds_no_phone_number_or_address(contact):
    names = " ".join(TextFeatures().fit([f"Reach me on {contact}."] * 2).get_feature_names_out())
    assert not set(names) & set("z56789")


def test_short_numbers_stay_in_the_vocabulary():
    names = TextFeatures(ngrams=["word"]).fit(["1 star in 2024, at 3:30"]).get_feature_names_out()
    assert {"word:1 star", "word:2024", "word:3:30"} <= set(names)


def test_quotes_count_only_when_asked_for():
    mail = ["It broke.\n\nOn Monday, Ana <ana@shop.example> wrote:\n> Enjoy your kettle!"]
    assert "word:kettle" not in TextFeatures().fit(mail).get_feature_names_out()
    assert "word:kettle" in TextFeatures(whole_text=True).fit(mail).get_feature_names_out()
