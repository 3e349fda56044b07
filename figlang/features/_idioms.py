"""The sentiment of a text's idioms, after Williams et al. (2015)."""

import json
from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from figlang._arrays import FloatArray
from figlang.analysis import VERDICT
from figlang.features._encoder import EncoderChoice, EncoderTransformer
from figlang.features._reader import Batch
from figlang.features._terms import ratio
from figlang.idioms import POLARITIES, Idiom, IdiomChoice, IdiomMatch, IdiomMatcher, load_idioms

_COLUMNS = (*POLARITIES, "contrast", "count", "negated")


class IdiomFeatures(EncoderTransformer):
    """The mean (positive, negative, other) triple of a text's idioms, and their counts.

    The six columns are the triple, positive minus negative, the number of idioms, and the number
    that are negated. A text with no idiom gets zeros. A negated idiom's positive share counts as
    negative, and its negative share as other.

    Parameters
    ----------
    lexicons : {"builtin", "williams", "slide", "published"}, path, or list, default="builtin"
        Anything that `figlang.idioms.load_idioms` takes. ``"published"`` is Williams's list.
        Only ``fit`` opens a file, and it keeps what it read.
    encoder : "builtin", path or None, default="builtin"
        The model that tells figurative uses, which count, from literal ones, which do not. With
        None, every match counts.

    Examples
    --------
    >>> IdiomFeatures().transform(["Over the moon!", "Not exactly over the moon."]).tolist()
    [[1.0, 0.0, 0.0, 1.0, 1.0, 0.0], [0.0, 1.0, 0.0, -1.0, 1.0, 1.0]]
    """

    def __init__(
        self, lexicons: IdiomChoice = "builtin", *, encoder: EncoderChoice = "builtin"
    ) -> None:
        self.lexicons = lexicons
        self.encoder = encoder

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Read and keep the idioms. Nothing is learned from the texts."""
        # As one string, thousands of entries save and load at once, and key the matcher's cache.
        self.idioms_ = json.dumps(load_idioms(self._sources()))
        return super().fit(X, y)

    def _sources(self) -> list[Any]:
        one = isinstance(self.lexicons, str | Idiom) or not isinstance(self.lexicons, Iterable)
        sources = [self.lexicons] if one else list(self.lexicons)  # type: ignore[arg-type]
        return ["williams" if source == "published" else source for source in sources]

    def _columns(self) -> list[str]:
        names = (Path(s).stem if isinstance(s, str | PathLike) else "own" for s in self._sources())
        lexicon = "_".join(dict.fromkeys(names))
        return [f"{lexicon}_idiom_{column}" for column in _COLUMNS]

    def _matches(self, batch: Batch) -> list[IdiomMatch]:
        """The uses that count. Every column follows from this list."""
        if not hasattr(self, "idioms_"):
            self._require_builtin("lexicons")
        matches = _matcher(getattr(self, "idioms_", "")).match(batch)
        return self._figurative(batch, matches) if matches and self.encoder is not None else matches

    def _figurative(self, batch: Batch, matches: list[IdiomMatch]) -> list[IdiomMatch]:
        # Most texts hold no idiom, and the encoder need not read those.
        rows, owners = np.unique([match.text_index for match in matches], return_inverse=True)
        some = Batch([batch.texts[row] for row in rows], batch.reader)
        reading = self._encoder().require("idiom").read(some, n_jobs=-1)
        shifts = (some.text_bounds[:-1] - batch.text_bounds[rows])[owners].tolist()
        return [
            match
            for match, shift in zip(matches, shifts, strict=True)
            if reading.figurative([keyword + shift for keyword in match.keywords]) >= VERDICT
        ]

    def _compute(self, batch: Batch) -> FloatArray:
        sums = np.zeros((len(batch), len(POLARITIES) + 2))
        for match in self._matches(batch):
            sums[match.text_index] += (*match.triple, 1, match.negated)
        triples, counts = np.hsplit(sums, [len(POLARITIES)])
        means = ratio(triples, counts[:, 0])
        return np.column_stack([means, means[:, 0] - means[:, 1], counts])


@lru_cache(maxsize=8)
def _matcher(idioms: str) -> IdiomMatcher:
    if not idioms:
        return IdiomMatcher()
    rows = json.loads(idioms)
    return IdiomMatcher(
        Idiom(name, gloss, tuple(triple), form) for name, gloss, triple, form in rows
    )
