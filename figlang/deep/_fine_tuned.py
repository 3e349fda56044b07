"""Fine-tuning as scikit-learn estimators. Only fitting needs torch, on the built-in base."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted
from tokenizers import Tokenizer

from figlang._arrays import FloatArray, IntArray, run_means
from figlang.deep._estimator import Labels, NeuralClassifier, NeuralEstimator, settings
from figlang.deep._tagger_base import WordTagger
from figlang.deep._tuned_transformer import TunedTransformer
from figlang.encoder import Encoder, ModelFolder, Output, load_encoder
from figlang.encoder._pieces import Pieces, cut, cut_words
from figlang.errors import InputError
from figlang.text import Cleaning, TokenBatch, batches

_CHARACTERS_AT_ONCE = 250_000


@settings
class FineTunedEstimator(NeuralEstimator):
    """An encoder and a linear head, trained together."""

    base: ModelFolder = "builtin"
    epochs: int | None = None
    learning_rate: float | None = None
    n_jobs: int | None = -1

    _fitted_part = "encoder_"
    _fewest_held_out = 50
    _of_words: ClassVar[bool]

    def _cut(self, tokenizer: Tokenizer, rows: Any) -> Pieces:
        raise NotImplementedError

    def _fine_tune(self, rows: Any, labels: Labels, rng: np.random.Generator) -> None:
        """Learn a label for each text of `rows`, or each token."""
        from figlang.deep._encoder_network import EncoderNetwork, is_figlang_encoder
        from figlang.deep._export import export
        from figlang.deep._fine_tuning import HEAD, Examples, FineTuning
        from figlang.deep._torch import torch

        if self.epochs is not None:
            self._require_counts("epochs")
        if self.learning_rate is not None:
            self._require_positive("learning_rate")
        classes = tuple(map(str, range(len(self.classes_))))
        outputs = {HEAD: Output("word" if self._of_words else "passage", classes)}
        is_ours = is_figlang_encoder(self.base)
        if is_ours and "topic" in load_encoder(self.base).outputs:
            outputs["topic"] = Output.named("topic")
        with torch.random.fork_rng():  # leaves the caller's random state alone
            torch.manual_seed(rng.integers(2**31))
            network = EncoderNetwork.from_base(self.base, outputs)
            pieces = self._cut(network.tokenizer, rows)
            examples = Examples(pieces, self._of_words)
            run = FineTuning(network, examples, labels.codes, labels.costs).run(
                np.flatnonzero(labels.held_out),
                self._validation_score,
                rng,
                epochs=self.epochs,
                rate=self.learning_rate,
                batch_size=self.batch_size,
                patience=self.patience,
                verbose=self.verbose,
            )
        if not all(weights.isfinite().all() for weights in network.parameters()):
            raise InputError("Training diverged. Lower learning_rate.")
        network.keep_outputs(HEAD)
        self.n_steps_, self.validation_scores_ = run.steps, run.scores
        self.encoder_: Encoder | TunedTransformer = (
            export(network, pieces, "tuned") if is_ours else TunedTransformer.from_network(network)
        )

    def _validation_score(self, codes: IntArray, logits: FloatArray, costs: FloatArray) -> float:
        """One less the Brier score. A log-likelihood would fall while accuracy was still rising."""
        errors = softmax(logits, axis=1) - np.eye(logits.shape[1])[codes]
        return 1 - float(np.average(np.square(errors).sum(axis=1), weights=costs + 1e-12))

    def _logits(self, rows: Any) -> FloatArray:
        """A row for each text or token; zeros for an empty text."""
        pieces = self._cut(self.encoder_.tokenizer, rows)
        if isinstance(self.encoder_, TunedTransformer):
            return self.encoder_.label_logits(pieces)
        logits = self.encoder_.piece_logits(pieces, n_jobs=self.n_jobs)
        [found] = logits.outputs.values()
        if self._of_words:
            return found
        return run_means(found, logits.text_passages, logits.passage_sizes)


@settings
class FineTunedClassifier(NeuralClassifier, FineTunedEstimator):
    """An encoder, fine-tuned to classify texts. Fitting needs the ``transformers`` extra.

    It uses a GPU if there is one. On the built-in base the fitted model is an `Encoder`, which
    predicts without torch.

    Parameters
    ----------
    base : "builtin", str or path, default="builtin"
        The encoder to start from: figlang's own, a folder made by its recipe, or a Hugging Face
        encoder's name or folder.
    epochs : int, optional
        The most passes over the data. The default is 3, and up to 10 for under 900 texts.
    learning_rate : float, optional
        AdamW's highest rate. The default is 1e-4 for an encoder 384 wide, such as the built-in
        one, and falls with the square of the width: 2.5e-5 for roberta-base.
    batch_size : int, default=32
    class_weight : "balanced", dict or None, default=None
    validation_fraction : float, default=0.1
        The share of each class that is held out, unless `fit` is given ``X_val``. If that comes
        to under 50 rows, none is held out and every epoch runs.
    patience : int, default=3
        Held-out rows are scored twice an epoch. This many scores without a new best end training.
    random_state : int, RandomState or None, default=0
    n_jobs : int, default=-1
        Threads for predicting on the built-in base; -1 is one a core.
    verbose : bool, default=True
        Whether to show progress on stderr.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    encoder_ : Encoder
        The fine-tuned encoder at its best held-out score. On a Hugging Face base it is private.
    n_steps_ : int
    validation_scores_ : list of float

    Examples
    --------
    >>> texts = ["My parcel never came", "It arrived broken", "Works a treat", "Lovely colour"]
    >>> model = FineTunedClassifier(epochs=1, verbose=False).fit(texts, [1, 1, 5, 5])
    >>> model.predict(["It stopped working"]).tolist()
    [1]
    """

    verbose: bool = True

    _of_words = False

    def _learn(self, texts: list[str], labels: Labels, rng: np.random.Generator) -> None:
        self.cleaning_: Cleaning = "own_words"
        self.prior_ = np.bincount(labels.codes, labels.costs) / labels.costs.sum()
        self._fine_tune(TokenBatch(texts, self.cleaning_), labels, rng)

    def predict_proba(self, X: Iterable[Any]) -> FloatArray:
        """Return a row of probabilities for each text, in the order of ``classes_``."""
        check_is_fitted(self)
        found = [np.empty((0, len(self.classes_)))]
        for batch in batches(X, _CHARACTERS_AT_ONCE, self.cleaning_):
            found.append(softmax(self._logits(batch), axis=1))
            found[-1][np.diff(batch.text_bounds) == 0] = self.prior_
        return np.concatenate(found)

    def _cut(self, tokenizer: Tokenizer, rows: TokenBatch) -> Pieces:
        return cut(tokenizer, rows)


@settings
class FineTunedTagger(WordTagger, FineTunedEstimator):
    """An encoder, fine-tuned to label each word as metaphorical (1) or literal (0).

    X holds token lists, or ``(tokens, target_index)`` pairs. y holds a list a sentence of 1, 0, or
    -1 for an unlabelled word. The held-out score is average precision.

    Parameters
    ----------
    metaphor_weight : float, optional
        How much a metaphor counts against a literal word's 1. The default is the ratio of their
        numbers, held between 1 and 2.
    **others
        As for `FineTunedClassifier`, without ``class_weight``.

    Examples
    --------
    >>> X, y = [["Prices", "soared"], ["Eagles", "soared"]], [[0, 1], [0, 0]]
    >>> FineTunedTagger(epochs=1, verbose=False).fit(X, y).predict([["Prices", "soared"]])
    [[0, 1]]
    """

    verbose: bool = True

    _of_words = True

    def _learn(
        self,
        sentences: list[list[str]],
        targets: IntArray,
        labels: Labels,
        rng: np.random.Generator,
    ) -> None:
        self._fine_tune(sentences, labels, rng)

    def _word_probabilities(self, sentences: list[list[str]], targets: IntArray) -> FloatArray:
        return softmax(self._logits(sentences), axis=1)

    def _cut(self, tokenizer: Tokenizer, rows: list[list[str]]) -> Pieces:
        return cut_words(tokenizer, rows)
