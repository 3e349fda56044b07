import numpy as np
import pytest
from afinn import Afinn
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from figlang import resources
from figlang.errors import InputError
from figlang.resources import Lexicon

ROLES = [
    resources.polarity_lexicon,
    resources.mood_lexicon,
    resources.concreteness_lexicon,
    resources.visibility_lexicon,
]


def valence(lexicon, words):
    return (lexicon.look_up(words) @ [1, -1]).tolist()


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


def test_unknown_words_get_the_missing_value():
    lexicon = Lexicon.from_mapping("toy", ["a", "b"], {"cat": [1, 2]})
    np.testing.assert_equal(lexicon.look_up(["cats", "cat"], np.nan), [[np.nan] * 2, [1, 2]])
    assert lexicon.look_up([]).shape == (0, 2)


def test_regular_inflections_take_their_base_form():
    bases = ["hat", "hate", "stop", "carry", "box", "new", "news"]
    lexicon = Lexicon.from_mapping("toy", ["n"], dict.fromkeys(bases, 1), inflects=True)
    words = ["hated", "hats", "stopping", "carried", "boxes", "hat's", "newest", "news"]
    found = [bases[row] for row in lexicon.rows(words)]
    assert found == ["hate", "hat", "stop", "carry", "box", "hat", "new", "news"]


def test_vader_has_the_values_that_vader_uses():
    theirs = {w: v for w, v in SentimentIntensityAnalyzer().lexicon.items() if w == w.lower()}
    assert valence(resources.vader_lexicon(), theirs) == list(theirs.values())
    assert valence(resources.vader_lexicon(), ["😢"]) == [theirs["crying"]]


def test_afinn_has_the_values_that_afinn_gives():
    words = ["superb", "fed up", "no fun", ":(", "table"]
    assert valence(resources.afinn_lexicon(), words) == list(
        map(Afinn(emoticons=True).score, words)
    )
    assert "fed up" in resources.afinn_lexicon().phrases


@pytest.mark.parametrize("role", ROLES)
def test_built_in_lexicons_cover_inflected_and_informal_words(role):
    lexicon = role()
    assert len(lexicon) == len(lexicon.values) > 30_000
    assert {"went", "batteries", "happier", "gonna", "lol", "don't", "null"} <= lexicon.index.keys()
    assert np.isfinite(lexicon.values).all()


def test_built_in_values_point_the_right_way():
    words = ["wonderful", "loved", "😍", "awful", "sucks", "😭", "the", "table", "muslim"]
    for lexicon in (resources.polarity_lexicon(), resources.mood_polarity_lexicon()):
        assert np.sign(valence(lexicon, words)).tolist() == [1, 1, 1, -1, -1, -1, 0, 0, 0]
    moods = resources.mood_lexicon().look_up(["spooked", "jubilant", "tearful"])  # none is a seed
    assert [resources.MOODS[i] for i in moods.argmax(axis=1)] == ["afraid", "happy", "sad"]
    banana, justice = resources.concreteness_lexicon().look_up(["banana", "justice"])
    assert banana > 4 > 2.5 > justice


def test_published_lexicons_have_the_same_columns_under_their_own_names(corpora):
    published = [role("published") for role in ROLES]
    names = [lexicon.name for lexicon in published]
    assert names == ["sentiwordnet", "depechemood", "brysbaert", "visual_words"]
    assert [p.column_names for p in published] == [role().column_names for role in ROLES]
    assert {"null", "true"} <= published[2].index.keys()
    np.testing.assert_allclose(published[1].values.sum(axis=1), 1, atol=1e-6)


def test_the_visibility_rule(corpora):
    words = ["giraffe", "nevertheless", "sovereignty", "don't", ",", "qzxv"]
    values = resources.visibility_lexicon("published").look_up(words)
    assert values.ravel().tolist() == [1, 0, -1, 0, 0, 0]


@pytest.mark.parametrize(("name", "size"), [("williams", 580), ("slide", 5000)])
def test_published_idioms_have_triples_that_sum_to_one(corpora, name, size):
    triples = [idiom.triple for idiom in resources.published_idioms(name)]
    np.testing.assert_allclose(np.sum(triples, axis=1), np.ones(size))


def test_a_file_fills_the_roles_whose_columns_it_has(file):
    path = file("\ufeffWord,Negative,Positive\r\nNULL,0.5,0\r\n\r\nDon’t,1,0.25\r\n")
    lexicon = resources.polarity_lexicon(path)
    assert lexicon.name == "mine_polarity"
    assert lexicon.look_up(["null", "don't"]).tolist() == [[0, 0.5], [0.25, 1]]
    assert resources.mood_lexicon(path).name == "builtin_mood"


def test_a_files_words_cover_their_inflections_but_not_lookalikes(file):
    listed = ["lag", "nerf", "crash", "crashing", "fast", "numb", "rat", "new", "off", "cafe\u0301"]
    lexicon = resources.polarity_lexicon(
        file("word,positive,negative\n" + "".join(f"{word},0,1\n" for word in listed))
    )
    words = ["lagging", "nerfed", "crashes", "crashing", "faster", "rats", "cafés"]
    assert lexicon.rows(words).tolist() == [0, 1, 2, 3, 4, 6, 9]
    assert not any(word in lexicon for word in ["number", "rated", "rating", "news", "offer"])


def test_a_mapping_chooses_by_role_and_sees_edits(file):
    for rating in (2, 3):
        choice = {"concreteness": str(file(f'word\tconcreteness\n"\t{rating}\n', "mine.tsv"))}
        assert resources.concreteness_lexicon(choice).look_up(['"']) == rating
    assert resources.polarity_lexicon(choice).name == "builtin_polarity"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Start it with a header"),
        ("good,1,0\n", "Start it with a header"),
        ("word,positive,negative\n", "has no words"),
        ("word,positive,negative\ngood,1,0\nbad,0\n", "line 3"),
        ("word,positive,negative\ngood,nan,0\n", "line 2"),
        ("word,positive,negative\ngood,1,0\nGood,2,0\n", "line 3 gives 'good' again"),
        ("word,positive,negative\ngood,1,0\nlag,0,-0.8\n", "'lag' a value below 0"),
        ("word,positive\ngood,1\n", "no column 'negative'"),
        ("word,score\ngood,1\n", "no column that figlang reads"),
        ("word,positive,negative\ncafé,1,0\n".encode("cp1252"), "not a UTF-8 table"),
    ],
)
def test_a_bad_file_is_explained(file, text, message):
    with pytest.raises(InputError, match=message):
        resources.polarity_lexicon(file(text))


@pytest.mark.parametrize(
    ("choice", "message"),
    [("publishd", '"published"'), ({"moods": "builtin"}, "no role 'moods'"), (None, "is None")],
)
def test_a_bad_choice_is_explained(choice, message):
    with pytest.raises(InputError, match=message):
        resources.polarity_lexicon(choice)
