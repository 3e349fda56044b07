import csv

import pytest

from figlang import datasets
from figlang.errors import InputError

# Rows in train, dev and test. Official sets have their published sizes.
SIZES = {
    "semeval2018": (3834, 389, 784),
    "semeval2018-b": (3834, 389, 784),
    "semeval2015": (6906, 712, 4000),
    "semeval2015-untagged": (6906, 712, 4000),
    "riloff": (0, 0, 1481),
    "isarcasm": (3468, 366, 1400),
    "ghosh": (35757, 4023, 0),
    "sarcasm-v2": (8410, 976, 0),
    "reddit": (3958, 442, 0),
    "vua": (6323, 1550, 2694),
    "mohx": (0, 0, 647),
    "trofi": (0, 0, 3737),
    "psu": (1380, 173, 173),
    "williams": (1784, 252, 485),
    "magpie": (30336, 4628, 9487),
    "epie": (2154, 304, 678),
    "semeval-sentiment": (43071, 4835, 0),
    "tweeteval": (0, 1240, 11044),
    "sst": (8544, 1101, 2210),
    "dynasent": (3879, 441, 0),
    "vader-tweets": (2945, 427, 828),
    "vader-amazon": (2527, 391, 790),
    "vader-nyt": (3639, 530, 1021),
    "sign": (11445, 1393, 1222),
    "filatova": (0, 373, 881),
    "novelty": (5981, 2026, 3230),
    "source-domains": (1147, 141, 479),
    "comparisons": (985, 163, 252),
    "hyperbole": (3352, 100, 300),
    "clothing": (15742, 2306, 4593),
    "yelp": (6938, 1011, 2051),
    "employers": (4433, 657, 1317),
    "drugs": (3107, 334, 1036),
    "android": (13820, 1889, 3946),
    "pros-cons": (32130, 4423, 9314),
    "products": (5688, 830, 1676),
    "memd": (12732, 1789, 3583),
    "oats": (22382, 2797, 2799),
    "stackoverflow": (3097, 276, 1326),
    "complaints": (2396, 325, 728),
    "goemotions": (43410, 5426, 5427),
    "banking77": (10003, 1011, 3080),
    "app-purposes": (3516, 491, 1072),
    "inaugural": (0, 0, 59),
    "ewt": (12544, 2001, 2077),
    "ark": (1000, 327, 1047),
    "tweebank": (1639, 710, 1201),
}


def test_the_split_rule():
    # By sha1sum, the digests of "abc", "b" and "a" start with a9 (169), e9 (233) and 86 (134).
    assert [datasets.split_bucket(text) for text in ("abc", "b", "a")] == [9, 3, 4]
    assert datasets.split_key("@sam A, b... 3 C! #tag https://example.org/x") == "abc"


def test_the_sample_is_its_file(monkeypatch, tmp_path):
    monkeypatch.setenv("FIGLANG_DATA", str(tmp_path))
    with datasets.sample_path().open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts, labels = datasets.load("sample")
    assert texts == [row["review"] for row in rows]
    assert labels.tolist() == [row["sarcastic"] for row in rows]
    assert datasets.load_frame("sample")["id"].tolist() == [row["id"] for row in rows]


def test_unknown_names_and_splits_list_the_choices():
    with pytest.raises(InputError, match=r'no corpus "irony".*semeval2018'):
        datasets.load("irony")
    with pytest.raises(InputError, match=r'no split "test"\. Choose from: train, fit, all'):
        datasets.load("sample", split="test")


@pytest.mark.parametrize("name", [name for name in datasets.names() if name != "sample"])
def test_every_row_is_read_and_labelled(corpora, name):
    train, dev, test = SIZES[name]
    table = datasets.load_frame(name, "all")
    assert [(table["split"] == split).sum() for split in ("dev", "test")] == [dev, test]
    assert len(datasets.load(name)[1]) == (train or test)
    assert table[["text", "label"]].notna().all(axis=None)
    if "tokens" in table:
        assert table["tokens"].map(len).equals(table["label"].map(len))


def test_fit_and_dev_divide_an_official_training_set(corpora):
    train, fit, dev = (datasets.load("semeval2018", s)[0] for s in ("train", "fit", "dev"))
    assert sorted(fit + dev) == sorted(train)
    held_out = datasets.held_out_keys(["semeval2018"])
    assert {datasets.split_key(text) for text in dev} <= held_out
    assert "" not in held_out


@pytest.mark.parametrize(
    ("name", "split"), [("semeval2018", "test"), ("ghosh", "all"), ("semeval2015-untagged", "all")]
)
def test_hashtags_do_not_give_the_label_away(corpora, name, split):
    texts = datasets.load_frame(name, split)["text"]
    assert texts.str.contains(r"(?i)#(?:irony|sarcasm|not)\b").mean() < 0.005


def test_vua_has_the_published_tokens_and_verb_targets(corpora):
    table = datasets.load_frame("vua", "all")
    tokens = table["tokens"].map(len).groupby(table["split"]).sum()
    assert tokens.to_dict() == {"train": 116_622, "dev": 38_628, "test": 50_175}
    assert table["verb_targets"].map(len).sum() == 5873


def test_a_target_verb_is_named_in_x_and_alone_is_labelled(corpora):
    for (_tokens, target), labels in zip(*datasets.load("mohx"), strict=True):
        assert [i for i, label in enumerate(labels) if label != -1] == [target]


def test_no_magpie_idiom_is_in_two_splits(corpora):
    splits = datasets.load_frame("magpie", "all").groupby("idiom")["split"].nunique()
    assert splits.tolist() == [1] * 1727


def test_semeval_escapes_are_decoded(corpora):
    texts = datasets.load_frame("semeval-sentiment", "all")["text"]
    assert not texts.str.contains(r"\\u[0-9a-f]{4}").any()


def test_filatova_has_the_published_sarcastic_reviews(corpora):
    labels = datasets.load("filatova", "all")[1]
    assert (len(labels), labels.sum()) == (1254, 437)


def test_no_source_word_is_both_trained_and_tested(corpora):
    table = datasets.load_frame("source-domains", "all")
    words = [row.text[row.start : row.end].lower() for row in table.itertuples()]
    assert table.groupby(words)["split"].nunique().max() == 1


@pytest.mark.parametrize("name", ["novelty", "comparisons"])
def test_offsets_mark_one_token(corpora, name):
    rows = datasets.load_frame(name, "all").itertuples()
    assert {len(row.text[row.start : row.end].split()) for row in rows} == {1}
