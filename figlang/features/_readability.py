"""How hard a text is to read."""

import numpy as np

from figlang._arrays import FloatArray
from figlang.features._base import TextTransformer
from figlang.features._reader import Batch
from figlang.features._terms import POLYSYLLABLE, ratio


class ReadabilityFeatures(TextTransformer):
    """The number of difficult words, and the Dale-Chall, Flesch and Gunning fog scores.

    These are equations 7 to 9 of the DESC paper. A text with no words scores 0 on all.

    Examples
    --------
    >>> ReadabilityFeatures().transform(["The cats walked home."]).round(2).tolist()
    [[0.0, 0.2, 118.18, 1.6]]
    """

    def _columns(self) -> list[str]:
        return ["difficult_words", "dale_chall", "flesch", "gunning_fog"]

    def _compute(self, batch: Batch) -> FloatArray:
        terms = batch.terms
        words = terms.word_counts
        is_number = np.array([term[:1].isdigit() for term in terms.vocabulary], bool)
        difficult = terms.sum_over_words(
            (batch.reader.easy_words.rows(terms.vocabulary) < 0) & ~is_number
        )
        sentence_length = ratio(words, np.diff(batch.text_sentence_bounds))
        syllables_a_word = terms.mean_over_words(terms.syllables)
        complex_share = terms.mean_over_words(terms.syllables >= POLYSYLLABLE)

        dale_chall = 0.1579 * 100 * ratio(difficult, words) + 0.0496 * sentence_length
        flesch = 206.835 - 1.015 * sentence_length - 84.6 * syllables_a_word
        gunning_fog = 0.4 * (sentence_length + 100 * complex_share)
        return np.column_stack([difficult, dale_chall, flesch * (words > 0), gunning_fog])
