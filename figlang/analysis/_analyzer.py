"""The entry point: texts in, results out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, overload

import numpy as np

from figlang._cores import count_workers
from figlang.analysis._figures import content_outside, find_idioms, find_metaphors, find_similes
from figlang.analysis._idiom_sentiment import with_idioms
from figlang.analysis._language import not_english
from figlang.analysis._result import VERDICT, Analysis
from figlang.analysis._results import Results
from figlang.analysis._tagging import MetaphorTagger, tag_metaphors
from figlang.analysis._verdicts import judge
from figlang.encoder import ModelFolder, load_encoder
from figlang.errors import InputError
from figlang.idioms import IdiomChoice, IdiomMatcher
from figlang.text import Cleaning, TokenBatch, batches

_BATCH_CHARACTERS = 250_000
_NEEDED = ("sentiment", "polarity", "irony", "irony_type", "sarcasm", "metaphor", "idiom")
_NEEDED_FOR_SENTENCES = ("sentence_sentiment", "sentence_polarity")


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
        and the words of idioms and similes, each word by itself. By default only content words
        outside those count, and neighbours form one span.
    idioms : str, path or list, default="builtin"
        The idiom lexicon, as `figlang.idioms.load_idioms` takes it.
    whole_text : bool, default=False
        Score quoted replies, signatures and footers too. Markup is never scored.
    metaphor_tagger : estimator, optional
        A fitted tagger that marks the metaphors in the built-in model's place, such as those of
        `figlang.deep`. Novelty and domain still come from the model.
    topics : bool, default=False
        Keep each text's ``topic`` and ``sentence_topics`` vectors, from the same pass.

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
        whole_text: bool = False,
        metaphor_tagger: MetaphorTagger | None = None,
        topics: bool = False,
    ) -> None:
        if not 0 <= metaphor_threshold <= 1:
            raise InputError(
                f"The metaphor threshold is {metaphor_threshold}. Pass a probability, from 0 to 1."
            )
        if not (metaphor_tagger is None or hasattr(metaphor_tagger, "predict_proba")):
            raise InputError(
                f"metaphor_tagger is a {type(metaphor_tagger).__name__}, which has no "
                "predict_proba. Pass a fitted tagger; figlang.load opens a saved one."
            )
        count_workers(n_jobs)
        load_encoder(model).require(*_NEEDED, *_NEEDED_FOR_SENTENCES, *["topic"] * topics)
        self.model, self.n_jobs = model, n_jobs
        self.metaphor_threshold, self.all_words = metaphor_threshold, all_words
        self.whole_text, self.metaphor_tagger, self.topics = whole_text, metaphor_tagger, topics
        self.matcher = IdiomMatcher(idioms)

    @property
    def method(self) -> dict[str, Any]:
        """The model's version and the thresholds: what to state when citing results."""
        tagger = self.metaphor_tagger
        return {
            "model": load_encoder(self.model).version,
            "verdict_threshold": VERDICT,
            "metaphor_threshold": self.metaphor_threshold,
            "all_words": self.all_words,
            "whole_text": self.whole_text,
            "metaphor_tagger": None if tagger is None else type(tagger).__name__,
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
        cleaning: Cleaning = "whole_text" if self.whole_text else "own_words"
        for batch in batches(texts, _BATCH_CHARACTERS, cleaning):
            yield from self._analyze(batch)

    def _analyze(self, batch: TokenBatch) -> Iterator[Analysis]:
        foreign = not_english(batch)
        if foreign.any():
            batch = batch.emptied(foreign)
        columns = self._read(batch)
        sizes = np.diff(batch.text_bounds).tolist()
        for row, (text, *values) in enumerate(zip(batch.texts, *columns.values(), strict=True)):
            ignored = batch.ignored.get(row, [])
            if sizes[row]:
                yield Analysis(text, ignored=ignored, **dict(zip(columns, values, strict=True)))
            else:
                reason = "not English" if foreign[row] else "empty"
                yield Analysis(text, skipped=reason, ignored=ignored)

    def _read(self, batch: TokenBatch) -> dict[str, list[Any]]:
        """A value for each text, for each attribute of `Analysis` that comes from the model."""
        reading = load_encoder(self.model).read(batch, vectors=self.topics, n_jobs=self.n_jobs)
        idioms, figurative = find_idioms(batch, reading, self.matcher)
        similes, comparisons = find_similes(batch, reading)
        if self.metaphor_tagger is not None:
            reading = replace(reading, metaphor=tag_metaphors(batch, self.metaphor_tagger))
        chosen = reading.metaphor >= self.metaphor_threshold
        if not self.all_words:
            taken = [match.tokens for match in figurative] + [one.vehicle for one in comparisons]
            chosen &= content_outside(batch, taken)
        columns = judge(batch, with_idioms(batch, reading, figurative)) | {
            "n_words": batch.sum_per_text(batch.is_word).astype(int).tolist(),
            "metaphors": find_metaphors(batch, reading, chosen, merge=not self.all_words),
            "idioms": idioms,
            "similes": similes,
        }
        if self.topics:
            columns["topic"] = list(reading.topic)
            edges = batch.text_sentence_bounds[1:-1]
            columns["sentence_topics"] = np.split(reading.sentence_topic, edges)
        return columns


@overload
def analyze(texts: str | None, **options: Any) -> Analysis: ...
@overload
def analyze(texts: Iterable[Any], **options: Any) -> Results: ...
def analyze(texts: Any, **options: Any) -> Analysis | Results:
    """Find the figures of speech in English text, and the sentiment meant.

    Parameters
    ----------
    texts : str, or a collection of str
        One text gives an `Analysis`. Any iterable or column of them gives `Results`, in order.
    **options
        As for `Analyzer`.

    Returns
    -------
    Analysis or Results

    Examples
    --------
    >>> result = analyze("Oh great, another delay. This airline is the last straw.")
    >>> result.sentiment, result.sarcasm > 0.5, result.idioms[0].text
    ('negative', True, 'last straw')
    """
    return Analyzer(**options)(texts)
