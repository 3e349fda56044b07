"""The entry point: texts in, results out."""

from collections.abc import Iterable, Iterator
from typing import Any, overload

import numpy as np

from figlang._cores import count_workers
from figlang.analysis._findings import (
    find_idioms,
    find_metaphors,
    find_sentences,
    judge_texts,
    outside_idioms,
)
from figlang.analysis._idiom_sentiment import with_idioms
from figlang.analysis._language import not_english
from figlang.analysis._result import VERDICT, Analysis
from figlang.analysis._results import Results
from figlang.encoder import ModelFolder, load_encoder
from figlang.errors import InputError
from figlang.idioms import IdiomChoice, IdiomMatcher
from figlang.text import TokenBatch, batches

_BATCH_CHARACTERS = 250_000


class Analyzer:
    """Read texts with the built-in model. It is callable, picklable and thread-safe.

    Parameters
    ----------
    model : path, optional
        A folder made by the training recipe, in place of the built-in model.
    n_jobs : int, default=-1
        Threads to use; -1 is one a core. Results do not depend on it.
    metaphor_threshold : float, default=0.4
        The probability from which a word is listed as a metaphor. At 0.4 about as many are listed
        as readers mark, so that counts can be compared with theirs.
    all_words : bool, default=False
        List every metaphorical word, as the VU Amsterdam corpus marks them: "in" and "this" too,
        and the words of idioms. By default only content words outside figurative idioms count.
    idioms : str, path or list, default="builtin"
        The idiom lexicon, as `figlang.idioms.load_idioms` takes it.

    Examples
    --------
    >>> analyzer = Analyzer(metaphor_threshold=0.8)
    >>> [result.skipped for result in analyzer(["Fine by me.", ""])]
    [None, 'empty']
    """

    def __init__(
        self,
        model: ModelFolder = None,
        *,
        n_jobs: int | None = -1,
        metaphor_threshold: float = 0.4,
        all_words: bool = False,
        idioms: IdiomChoice = "builtin",
    ) -> None:
        if not 0 <= metaphor_threshold <= 1:
            raise InputError(
                f"The metaphor threshold is {metaphor_threshold}. Pass a probability, from 0 to 1."
            )
        count_workers(n_jobs)
        load_encoder(model)
        self.model, self.n_jobs = model, n_jobs
        self.metaphor_threshold, self.all_words = metaphor_threshold, all_words
        self.matcher = IdiomMatcher(idioms)

    @property
    def method(self) -> dict[str, Any]:
        """The model's version and the thresholds: what to state when citing results."""
        return {
            "model": load_encoder(self.model).version,
            "verdict_threshold": VERDICT,
            "metaphor_threshold": self.metaphor_threshold,
            "all_words": self.all_words,
        }

    @overload
    def __call__(self, texts: str | None) -> Analysis: ...
    @overload
    def __call__(self, texts: Iterable[Any]) -> Results: ...
    def __call__(self, texts: Any) -> Analysis | Results:
        """Analyze one text, or any collection of texts."""
        if isinstance(texts, str) or not isinstance(texts, Iterable):
            return next(self.stream([texts]))
        labels = getattr(texts, "index", None) if hasattr(texts, "iloc") else None
        return Results(list(self.stream(texts)), self.method, labels)

    def stream(self, texts: Iterable[Any]) -> Iterator[Analysis]:
        """Yield each text's result in order, in constant memory."""
        for batch in batches(texts, _BATCH_CHARACTERS):
            yield from self._analyze(batch)

    def _analyze(self, batch: TokenBatch) -> Iterator[Analysis]:
        reading = load_encoder(self.model).read(batch, n_jobs=self.n_jobs)
        idioms, figurative = find_idioms(batch, reading, self.matcher)
        reading = with_idioms(batch, reading, figurative)
        among = self.all_words or outside_idioms(batch, figurative)
        metaphors = find_metaphors(batch, reading, self.metaphor_threshold, among)
        sentences, mixed = find_sentences(batch, reading)
        words = batch.sum_per_text(batch.is_word).astype(int).tolist()
        empty = np.diff(batch.text_bounds) == 0
        foreign = not_english(batch)
        for row, verdicts in enumerate(judge_texts(reading)):
            if empty[row] or foreign[row]:
                yield Analysis(batch.texts[row], skipped="empty" if empty[row] else "not English")
            else:
                yield Analysis(
                    batch.texts[row],
                    **verdicts,
                    mixed=mixed[row],
                    n_words=words[row],
                    metaphors=metaphors[row],
                    idioms=idioms[row],
                    sentences=sentences[row],
                )


@overload
def analyze(texts: str | None, **options: Any) -> Analysis: ...
@overload
def analyze(texts: Iterable[Any], **options: Any) -> Results: ...
def analyze(texts: Any, **options: Any) -> Analysis | Results:
    """Find the irony, sarcasm, metaphors and idioms in English text, and the sentiment meant.

    Parameters
    ----------
    texts : str, or a collection of str
        One text gives an `Analysis`. Any iterable or column of them gives `Results`, in order.
    **options
        As for `Analyzer`.

    Examples
    --------
    >>> result = analyze("Oh great, another delay. This airline is the last straw.")
    >>> result.sentiment, result.sarcasm > 0.5, result.idioms[0].text
    ('negative', True, 'last straw')
    """
    return Analyzer(**options)(texts)
