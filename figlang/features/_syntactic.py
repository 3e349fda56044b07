"""How often a text uses each part of speech."""

import numpy as np

from figlang._arrays import FloatArray
from figlang.features._base import TextTransformer
from figlang.features._reader import Batch
from figlang.features._terms import ratio
from figlang.text import TAGS


class SyntacticFeatures(TextTransformer):
    """The share of a text's tokens with each of the twelve universal part-of-speech tags.

    Examples
    --------
    >>> features = SyntacticFeatures().set_output(transform="pandas")
    >>> features.transform(["The dog barked."]).loc[0, ["pos_noun", "pos_adj"]].tolist()
    [0.25, 0.0]
    """

    def _columns(self) -> list[str]:
        return ["pos_punct" if tag == "." else f"pos_{tag.lower()}" for tag in TAGS]

    def _compute(self, batch: Batch) -> FloatArray:
        cells = batch.text_ids * len(TAGS) + batch.tags
        counts = np.bincount(cells, minlength=len(batch) * len(TAGS)).reshape(-1, len(TAGS))
        return ratio(counts, counts.sum(axis=1))
