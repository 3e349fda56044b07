"""Feature values, against sums done by hand and the libraries that define the same quantities."""

import numpy as np
import pytest
from afinn import Afinn
from pytest import approx
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_union
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from figlang.features import (
    ConcretenessFeatures,
    DemonstrativeFeatures,
    FigurativeFeatures,
    IncongruityFeatures,
    MoodFeatures,
    ReadabilityFeatures,
    SentimentFeatures,
    SyntacticFeatures,
)
from figlang.resources import MOODS


def row(family, text):
    values = family.fit_transform([text])[0]
    return dict(zip(family.get_feature_names_out(), values, strict=True))


def sentiment(text):
    return row(SentimentFeatures(), text)


def lexicon_file(folder, *lines):
    (folder / "mine.csv").write_text("\n".join(lines), "utf-8")
    return folder / "mine.csv"


def test_the_44_features_are_the_five_families_side_by_side():
    texts = ["Oh GREAT, soooo late!!! #fedup 🙄", "", "It rained. We left."]
    families = SyntacticFeatures, DemonstrativeFeatures, SentimentFeatures, MoodFeatures
    union = make_union(*(family() for family in (*families, ReadabilityFeatures)))
    assert [len(f.get_feature_names_out()) for _, f in union.transformer_list] == [12, 8, 12, 8, 4]
    np.testing.assert_array_equal(FigurativeFeatures().transform(texts), union.fit_transform(texts))


def test_parts_of_speech_are_shares_of_the_tokens():
    shares = {name: n for name, n in row(SyntacticFeatures(), "The dog saw the man.").items() if n}
    assert shares == approx(
        {"pos_det": 2 / 6, "pos_noun": 2 / 6, "pos_verb": 1 / 6, "pos_punct": 1 / 6}
    )


def test_demonstrative_features_by_hand():
    assert row(DemonstrativeFeatures(), "@sam I LOVE this beautiful daaaay?! Yes! 😍 :)") == approx(
        {
            "words": 6,
            "emoji": 2,
            "word_length": (1 + 4 + 4 + 9 + 3 + 3) / 6,
            "punctuation": 2 / 11,
            "stretched": 1 / 6,
            "polysyllables": 1 / 6,
            "capitals": 1 / 6,
            "emphatic_runs": 1,
        }
    )


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧", "🇬🇧", "👍🏽"])
def test_a_compound_emoji_is_one(emoji):
    assert row(DemonstrativeFeatures(), emoji)["emoji"] == 1


def test_readability_follows_the_papers_equations():
    # Eight words, two sentences, thirteen syllables; "ridiculous" is difficult, and it and
    # "beautiful" are complex.
    assert row(
        ReadabilityFeatures(), "The cats walked home. That ridiculous beautiful dog!"
    ) == approx(
        {
            "difficult_words": 1,
            "dale_chall": 0.1579 * 100 / 8 + 0.0496 * 4,
            "flesch": 206.835 - 1.015 * 4 - 84.6 * 13 / 8,
            "gunning_fog": 0.4 * (4 + 100 * 2 / 8),
        }
    )


def test_readability_agrees_with_textstat(corpora, tmp_path, monkeypatch):
    import io
    import zipfile

    import nltk
    import textstat

    from figlang.resources import read_bytes

    zipfile.ZipFile(io.BytesIO(read_bytes("cmudict"))).extractall(tmp_path / "corpora")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    text = "The committee will announce a ridiculous decision. We can only wait and hope."
    ours = row(ReadabilityFeatures(), text)
    assert ours["flesch"] == approx(textstat.flesch_reading_ease(text))
    assert ours["gunning_fog"] == approx(textstat.gunning_fog(text))
    assert ours["difficult_words"] == textstat.difficult_words(text, syllable_threshold=0)


@pytest.mark.parametrize(
    "text",
    ["great food but awful rude service", "it does not work and I am upset", "no fun no luck"],
)
def test_sentiment_agrees_with_afinn_and_vader(text):
    found, words = sentiment(text), text.lower().split()
    ratings = np.array([SentimentIntensityAnalyzer().lexicon.get(word, 0) for word in words])
    assert found["afinn_contrast"] * len(words) == approx(Afinn().score(text))
    assert found["vader_positive"] == approx(ratings.clip(min=0).mean())
    assert found["vader_negative"] == approx(-ratings.clip(max=0).mean())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("awful!!!!!!", "awful"),
        ("soooo gooood", "so good"),
        ("#worstdayever", "worst day ever"),
        ("#SoHappy", "so happy"),
        ("#fedup", "fed up"),
        ("lovely😍", "lovely 😍"),
        ("I &lt;3 it", "I <3 it"),
        ("so\u00a0go\u200bod", "so good"),
    ],
)
def test_spelling_does_not_hide_a_lexicon_word(written, meant):
    assert sentiment(written) == sentiment(meant)
    assert sentiment(written)["vader_contrast"] != 0


def test_a_word_and_its_emoji_each_count():
    alone = sentiment("lovely")["vader_positive"], sentiment("😍")["vader_positive"]
    assert min(alone) > 0
    assert sentiment("lovely😍")["vader_positive"] == approx(sum(alone) / 2)


def test_a_curly_apostrophe_changes_nothing():
    curly, straight = FigurativeFeatures().transform(["I can’t stand it", "I can't stand it"])
    np.testing.assert_array_equal(curly, straight)
    assert sentiment("I can’t stand it")["afinn_negative"] == 3 / 4


def test_a_phrase_counts_once_and_never_crosses_a_stop_or_a_text():
    assert sentiment("I am fed up")["afinn_negative"] == 3 / 4
    assert sentiment("not good")["afinn_positive"] == 0
    assert sentiment("a cover-up")["afinn_negative"] == 3 / 3
    assert sentiment("The cat was fed. Up we went")["afinn_negative"] == 0
    table = SentimentFeatures().set_output(transform="pandas").transform(["fed", "up"])
    assert table["afinn_negative"].tolist() == [0, 0]


def test_a_users_lexicon_names_its_columns_and_may_list_hashtags(tmp_path):
    path = lexicon_file(tmp_path, "word,positive,negative", "lag,0,0.8", "#nofilter,0.6,0")
    found = row(SentimentFeatures(path), "the lag #nofilter")
    assert (found["mine_polarity_positive"], found["mine_polarity_negative"]) == (0.6 / 4, 0.8 / 4)
    assert "builtin_polarity_positive" not in found


def test_moods_are_means_and_give_the_fourth_sentiment(tmp_path):
    path = lexicon_file(tmp_path, f"word,{','.join(MOODS)}", "rain,.1,.2,0,0,.3,0,0,.4")
    found = row(FigurativeFeatures(path), "more rain")
    assert [found[f"mine_mood_{mood}"] for mood in MOODS] == approx(
        [0.05, 0.1, 0, 0, 0.15, 0, 0, 0.2]
    )
    assert (found["mine_mood_positive"], found["mine_mood_negative"]) == approx((0.1, 0.25))


def test_concreteness_by_hand(tmp_path):
    lines = "swallowed,4,1", "pride,1.5,-1", "man,5,1", "the,1,0"
    features = ConcretenessFeatures(lexicon_file(tmp_path, "word,concreteness,visibility", *lines))
    found = features.fit_transform(["The man swallowed his pride", "the"])
    np.testing.assert_allclose(found, [[3.5, 1.5, 5, 4 - 3.25, 1 / 5], [3, 3, 3, 0, 0]])


def test_incongruity_by_hand():
    found = row(IncongruityFeatures(), "Great, just great. A bad, sad day #fail :(")
    parts = ("best", "worst", "clash", "opening", "rest", "hashtags", "emoji")
    assert [found[f"vader_{part}"] for part in parts] == approx(
        [3.1, 2.5, 2.5, 3.1, -2.3, -2.5, -1.9]
    )


def test_only_fit_opens_a_lexicon_file(tmp_path):
    path = lexicon_file(tmp_path, "word,positive,negative", "lag,0,0.8")
    with pytest.raises(NotFittedError, match="Call fit"):
        SentimentFeatures(path).transform(["lag"])
    fitted = SentimentFeatures(path).fit([])
    path.unlink()
    assert fitted.transform(["lag"])[0, 1] == 0.8


def test_published_lexicons_give_their_own_names(corpora):
    found = row(SentimentFeatures("published"), "an unhappy day")
    assert found["sentiwordnet_negative"] > found["sentiwordnet_positive"]
    assert {name.split("_")[0] for name in found} == {
        "sentiwordnet",
        "vader",
        "afinn",
        "depechemood",
    }
