"""What the metaphor taggers share, whichever network they train."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any, Self

import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray, IntArray, bounds, lengths
from figlang.deep._estimator import Labels, NeuralEstimator, settings
from figlang.deep._spans import Span
from figlang.deep._tagged import UNLABELLED, as_sentences, as_word_labels, token_lists
from figlang.errors import InputError
from figlang.metrics import token_f1
from figlang.text import TAGS, Cleaning, TokenBatch, as_texts, builtin_tagger

_TOKENS_AT_ONCE = 100_000
_PAPER_METAPHOR_WEIGHT = 2.0  # Mao et al. (2019), on VUA
_LONGEST_SENTENCE = 128  # `tag` cuts longer ones, so that trying each word as target stays linear


@settings
class WordTagger(NeuralEstimator):
    """A network that labels each word of a sentence as metaphorical (1) or literal (0)."""

    metaphor_weight: float | None = None

    def fit(
        self,
        X: Iterable[Any],
        y: Iterable[Any],
        *,
        X_val: Iterable[Any] = (),
        y_val: Iterable[Any] = (),
    ) -> Self:
        """Train on the labelled words. `X_val` and `y_val`, if given, decide when to stop."""
        rng = self._start_fit()
        (sentences, targets), (held, held_targets) = as_sentences(X), as_sentences(X_val)
        labels = as_word_labels(y, sentences)
        weight = self._metaphor_weight(labels)
        self.classes_ = np.array([0, 1])
        self.cleaning_: Cleaning = "own_words"
        self.pos_tagger_ = builtin_tagger()
        self.targets_only_ = bool((labels != UNLABELLED).sum() <= len(sentences))
        labels = np.append(labels, as_word_labels(y_val, held))
        edges = bounds(lengths(sentences + held))
        strata = np.array([labels[a:b].max(initial=UNLABELLED) for a, b in pairwise(edges)])
        costs = np.select([labels == 1, labels == 0], [weight, 1.0])
        labelled = Labels(labels, costs, self._held_out(strata, len(held), rng), len(sentences))
        self._learn(sentences + held, np.append(targets, held_targets), labelled, rng)
        return self

    def predict_proba(self, X: Iterable[Any]) -> list[FloatArray]:
        """Return an array of shape (n_tokens, 2) for each sentence: literal, then metaphorical."""
        check_is_fitted(self)
        sentences, targets = as_sentences(X)
        found = []
        for chunk in _slices(lengths(sentences) + 1, _TOKENS_AT_ONCE):
            probabilities = self._word_probabilities(sentences[chunk], targets[chunk])
            found += np.split(probabilities, bounds(lengths(sentences[chunk]))[1:-1])
        return found

    def predict(self, X: Iterable[Any]) -> list[list[int]]:
        """Return a list of 1 and 0 for each sentence."""
        return [words.argmax(axis=1).tolist() for words in self.predict_proba(X)]

    def score(self, X: Iterable[Any], y: Iterable[Any]) -> float:
        """Return the F1 of the metaphorical words, among those that are labelled."""
        return token_f1(list(y), self.predict(X))

    def tag(
        self, text: str, *, threshold: float = 0.5, parts_of_speech: Collection[str] | None = None
    ) -> list[Span]:
        """Find the metaphorical words in an English text.

        Parameters
        ----------
        text : str
        threshold : float, default=0.5
            The least probability that counts.
        parts_of_speech : collection of str, optional
            Which of `figlang.text.TAGS` to judge. The default is all; for a tagger that learned
            from one word a sentence, it is verbs, which are what such corpora label.

        Returns
        -------
        list of Span
        """
        check_is_fitted(self)
        if parts_of_speech is None:
            parts_of_speech = ["VERB"] if self.targets_only_ else TAGS
        if not set(parts_of_speech) <= set(TAGS):
            raise InputError(f"parts_of_speech is {parts_of_speech!r}. List some of {TAGS}.")
        batch = TokenBatch(as_texts([text]), self.cleaning_, self.pos_tagger_)
        judged = np.flatnonzero(batch.is_word & np.isin(TAGS, list(parts_of_speech))[batch.tags])
        scores = self._score_tokens(batch, judged) if len(judged) else []
        found = zip(batch.starts[judged].tolist(), batch.ends[judged].tolist(), scores, strict=True)
        return [Span(a, b, batch.texts[0][a:b], p) for a, b, p in found if p >= threshold]

    def _score_tokens(self, batch: TokenBatch, tokens: IntArray) -> list[float]:
        positions = np.arange(len(batch.ids)) - batch.sentence_bounds[batch.sentence_ids]
        edges = np.flatnonzero(np.append(positions % _LONGEST_SENTENCE == 0, True))
        sentences = token_lists(batch, edges)
        if not self._needs_target:
            return np.concatenate(self.predict_proba(sentences))[tokens, 1].tolist()
        owners = edges.searchsorted(tokens, side="right") - 1
        pairs = [(sentences[s], token - edges[s]) for s, token in zip(owners, tokens, strict=True)]
        found = zip(pairs, self.predict_proba(pairs), strict=True)
        return [float(words[target, 1]) for (_, target), words in found]

    def _metaphor_weight(self, labels: IntArray) -> float:
        literal, metaphorical = (labels == 0).sum(), (labels == 1).sum()
        if not (literal and metaphorical):
            raise InputError(
                f"y has {metaphorical} metaphorical words (1) and {literal} literal ones (0). "
                "Add examples of both."
            )
        if self.metaphor_weight is None:
            return float(np.clip(literal / metaphorical, 1, _PAPER_METAPHOR_WEIGHT))
        self._require_positive("metaphor_weight")
        return self.metaphor_weight

    def _validation_score(self, codes: IntArray, logits: FloatArray, costs: FloatArray) -> float:
        labelled = codes != UNLABELLED
        if len(np.unique(codes[labelled])) < 2:
            return super()._validation_score(codes, logits, costs)
        return float(average_precision_score(codes[labelled], np.diff(logits[labelled])[:, 0]))

    def _learn(
        self,
        sentences: list[list[str]],
        targets: IntArray,
        labels: Labels,
        rng: np.random.Generator,
    ) -> None:
        raise NotImplementedError

    def _word_probabilities(self, sentences: list[list[str]], targets: IntArray) -> FloatArray:
        """A row for each word, sentence after sentence."""
        raise NotImplementedError

    @property
    def _needs_target(self) -> bool:
        return False


def _slices(sizes: IntArray, budget: int) -> list[slice]:
    """Cut a run of items into slices whose sizes add up to about `budget`, to bound memory.

    >>> _slices(np.array([3, 3, 9, 1]), 5)
    [slice(0, 2, None), slice(2, 3, None), slice(3, 4, None)]
    """
    starts = np.flatnonzero(np.diff((sizes.cumsum() - sizes) // budget, prepend=-1)).tolist()
    return [slice(*ends) for ends in zip(starts, [*starts[1:], len(sizes)], strict=False)]
