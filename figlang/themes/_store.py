"""The sentences of any number of texts, kept on disk so that they can be gone through again."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from figlang._arrays import quantize
from figlang.analysis import Analysis
from figlang.encoder import Encoder
from figlang.text import TokenBatch

_IN_MEMORY = 16 * 2**20
_TYPES = {
    "row": "int32",
    "start": "int32",
    "end": "int32",
    "text": "object",
    "polarity": "float32",
    "sentiment": pd.CategoricalDtype(["negative", "neutral", "positive"]),
}


class Sentences(NamedTuple):
    """A batch of sentences.

    Attributes
    ----------
    table : DataFrame
        ``row``, the position of a sentence's text, and the ``start``, ``end``, ``text``,
        ``polarity`` and ``sentiment`` of `figlang.analysis.Sentence`. The index
        numbers the sentences through the whole store.
    vectors : array of shape (n_sentences, width)
        What each is about, in a byte a value. The width is 0 in a store without an encoder.
    """

    table: pd.DataFrame
    vectors: NDArray[np.int8]


class SentenceStore:
    """Holds the sentences of analysed texts, past 16 MB in a private temporary file.

    Iterating gives `Sentences`, a batch at a time. `ThemeModel` takes a store in place of texts.

    Parameters
    ----------
    encoder : Encoder, optional
        Gives topic vectors to results that have none. Without it, no vectors are kept.
    reread : bool, default=False
        Ignore the results' own vectors, as when another model made them.

    Examples
    --------
    >>> import figlang
    >>> with SentenceStore() as store:
    ...     store.add(figlang.analyze(["", "It came late. It works."]))
    ...     [batch.table["row"].tolist() for batch in store]
    [[1, 1]]
    """

    def __init__(self, encoder: Encoder | None = None, *, reread: bool = False) -> None:
        self.encoder, self._reread = encoder, reread
        self.n_texts = self.n_sentences = 0
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._offsets: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[Sentences]:
        for offset in self._offsets:
            self._file.seek(offset)
            yield pickle.load(self._file)

    def add(self, results: Sequence[Analysis]) -> None:
        """Keep the sentences of the next texts."""
        table = tabulate(results, self.n_texts)
        self.n_texts += len(results)
        if table.empty:
            return
        table.index += self.n_sentences
        vectors = self._vectors([result for result in results if result.sentences])
        self._offsets.append(self._file.seek(0, 2))
        pickle.dump(Sentences(table, vectors), self._file)
        self.n_sentences += len(table)

    def look_up(self, numbers: Iterable[int]) -> dict[int, str]:
        """Return the text of the sentences with these numbers."""
        wanted = list(numbers)
        found = (table["text"][table.index.isin(wanted)] for table, _ in self)
        return {number: text for texts in found for number, text in texts.items()}

    def _vectors(self, results: list[Analysis]) -> NDArray[np.int8]:
        if self.encoder is None:
            return np.empty((sum(len(result.sentences) for result in results), 0), np.int8)
        vectors = [None if self._reread else result.sentence_topics for result in results]
        if missing := [index for index, given in enumerate(vectors) if given is None]:
            batch = TokenBatch([results[index].text for index in missing])
            read = self.encoder.read(batch, vectors=True, n_jobs=-1).sentence_topic
            by_text = np.split(read, batch.text_sentence_bounds[1:-1])
            for index, found in zip(missing, by_text, strict=True):
                sentences = [sentence.text for sentence in results[index].sentences]
                # The text was divided otherwise if its quotes and signature were scored too.
                same = len(found) == len(sentences)
                vectors[index] = found if same else embed(self.encoder, sentences)
        return quantize(np.concatenate(vectors))  # type: ignore[arg-type]


def tabulate(results: Sequence[Analysis], first_row: int = 0) -> pd.DataFrame:
    """The table of `Sentences` for some results."""
    cells = [
        (row, sentence.start, sentence.end, sentence.text, sentence.polarity, sentence.sentiment)
        for row, result in enumerate(results, first_row)
        for sentence in result.sentences
    ]
    return pd.DataFrame(cells, columns=list(_TYPES), dtype=object).astype(_TYPES)


def embed(encoder: Encoder, texts: Sequence[str]) -> NDArray[np.float32]:
    """The topic vector of each text, read alone."""
    return encoder.read(TokenBatch(texts, "whole_text"), vectors=True, n_jobs=-1).topic
