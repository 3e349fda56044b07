"""Build polarity.tsv, mood.tsv and concreteness.tsv: ``python -m lexicons.scripts.build``."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from figlang import resources
from lexicons.scripts import words
from lexicons.scripts.regression import CrossFitter
from lexicons.scripts.vectors import word_vectors

Array = NDArray[np.floating]

# People rate plain nouns such as "table" a little above the middle of the scale, and estimates
# scatter round that. Valence within this band, chosen on dev texts, counts as none.
_NEUTRAL_BAND = (-0.15, 0.3)
_MOODLESS_WORDS = 3000
_WEAKEST_MOOD = 0.05


def valence_ratings(emoji_names: Mapping[str, str]) -> dict[str, float]:
    """Return ratings from -1 to 1: Warriner's, else VADER's, and emoji's under their names."""
    vader = {word: value / 4 for word, value in words.column(resources.vader_lexicon()).items()}
    votes = words.emoji_sentiment()
    emoji = {name: votes[symbol] for symbol, name in emoji_names.items() if symbol in votes}
    return emoji | vader | words.warriner()


def polarity(valence: Array) -> Array:
    """Split valence into positive and negative strengths, each from 0 to 1."""
    low, high = _NEUTRAL_BAND
    return np.column_stack([(valence - high) / (1 - high), (low - valence) / (1 + low)]).clip(0, 1)


def moods(rows: Mapping[str, int], vectors: Array, valence: Array) -> Array:
    """Return each vector's probability of each mood, from a classifier of the seed words."""
    plain = np.random.default_rng(0).permutation(np.flatnonzero(~polarity(valence).any(axis=1)))
    labels = dict.fromkeys(plain[:_MOODLESS_WORDS].tolist(), "none")
    seeds = words.seeds()
    for mood in ("none", *resources.MOODS):
        labels |= {rows[word]: mood for word in seeds[mood]}
    # Antonyms have similar vectors; valence tells them apart.
    features = np.column_stack([vectors, valence])
    model = LogisticRegression(C=10, class_weight=dict.fromkeys(resources.MOODS, 3), max_iter=500)
    model.fit(features[list(labels)], list(labels.values()))
    columns = np.searchsorted(model.classes_, resources.MOODS)
    strengths = model.predict_proba(features)[:, columns]
    return np.where(strengths < _WEAKEST_MOOD, 0, strengths)


def write(name: str, columns: Sequence[str], rows: Mapping[str, int], values: Array) -> None:
    """Write ``lexicons/<name>.tsv``, giving each word its row of `values`."""
    cells = ["\t".join(f"{value:g}" for value in row) for row in values.round(2) + 0.0]  # no -0
    lines = ["\t".join(["word", *columns]), *(f"{word}\t{cells[i]}" for word, i in rows.items())]
    path = Path(__file__).parents[1] / f"{name}.tsv"
    path.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def main() -> None:
    vocabulary, emoji_names = words.vocabulary(), words.emoji_names()
    # The encoders know an emoji by its name.
    terms = sorted({*vocabulary, *emoji_names.values()})
    row_of = {term: row for row, term in enumerate(terms)}
    word_rows = {word: row_of[word] for word in vocabulary}
    all_rows = word_rows | {symbol: row_of[name] for symbol, name in emoji_names.items()}
    vectors = word_vectors(terms)
    fitter = CrossFitter(terms, vectors)

    rule = words.column(resources.visibility_lexicon("published"))
    stop_words = {word for word, value in rule.items() if value == 0}
    content = np.array([term not in stop_words for term in terms])
    can_feel = (content & ~np.isin(terms, words.seeds()["neutral"]))[:, None]

    valence = fitter.estimate(valence_ratings(emoji_names))
    write("polarity", ["positive", "negative"], all_rows, polarity(valence) * can_feel)
    write("mood", resources.MOODS, all_rows, moods(all_rows, vectors, valence) * can_feel)

    concreteness = fitter.estimate(words.column(resources.concreteness_lexicon("published")))
    visibility = fitter.estimate({word: value for word, value in rule.items() if value})
    values = np.column_stack([concreteness.clip(1, 5), visibility.clip(-1, 1) * content])
    write("concreteness", ["concreteness", "visibility"], word_rows, values)


if __name__ == "__main__":
    main()
