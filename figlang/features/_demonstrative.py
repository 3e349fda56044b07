"""How loudly a text is written."""

import numpy as np

from figlang._arrays import FloatArray, lengths
from figlang.features._base import TextTransformer
from figlang.features._reader import Batch
from figlang.features._terms import POLYSYLLABLE, ratio
from figlang.text import Kind


class DemonstrativeFeatures(TextTransformer):
    """Eight marks of a writer's manner: length, emoji, punctuation, stretching and shouting.

    The DESC paper names the first six. ``capitals`` and ``emphatic_runs`` complete its eight.

    Examples
    --------
    >>> features = DemonstrativeFeatures().set_output(transform="pandas")
    >>> row = features.transform(["SO goooood!!! 😍"]).loc[0]
    >>> row[["words", "emoji", "stretched", "capitals", "emphatic_runs"]].tolist()
    [2.0, 1.0, 0.5, 0.5, 1.0]
    """

    def _columns(self) -> list[str]:
        return [
            *("words", "emoji", "word_length", "punctuation"),
            *("stretched", "polysyllables", "capitals", "emphatic_runs"),
        ]

    def _compute(self, batch: Batch) -> FloatArray:
        terms = batch.terms
        is_mark = batch.kinds == Kind.PUNCTUATION
        sizes = lengths(batch.forms)[batch.ids]
        shouted = batch.spread(list(map(str.isupper, batch.forms)), bool) & (sizes > 1)
        exclaims = batch.spread(["!" in form or "?" in form for form in batch.forms], bool)
        stretched = batch.sum_per_text(batch.spread(terms.stretched_forms))
        return np.column_stack(
            [
                terms.word_counts,
                terms.sum(~terms.is_word),
                terms.mean_over_words(lengths(terms.vocabulary)),
                ratio(batch.sum_per_text(is_mark), np.diff(batch.text_bounds)),
                ratio(stretched, terms.word_counts),
                terms.mean_over_words(terms.syllables >= POLYSYLLABLE),
                ratio(terms.sum((shouted & batch.is_word)[terms.tokens]), terms.word_counts),
                batch.sum_per_text(is_mark & exclaims & (sizes > 1)),
            ]
        )
