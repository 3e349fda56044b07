"""What the Keras estimators share: their settings and their training loop."""

import sys
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.utils.validation import check_is_fitted

from figlang._arrays import FloatArray, IntArray
from figlang.deep._backend import keras
from figlang.deep._batches import Examples
from figlang.deep._estimator import Labels, NeuralEstimator, settings
from figlang.deep._network import Network, load_weights, shared_network
from figlang.errors import InputError

# The weights that are judged and kept are a running mean over epochs, which evens out noise.
_AVERAGING = 0.7
# Weights decay by the epoch, not the step, so that one rate suits small and large corpora. But an
# epoch of fewer batches than this could not learn as fast as it forgot.
_BATCHES_FOR_FULL_DECAY = 16


@settings
class KerasEstimator(NeuralEstimator):
    """A network trained by Adam, and stopped when its score on held-out rows stops rising.

    Parameters
    ----------
    epochs : int, default=30
        The most passes over the data.
    batch_size : int, default=32
    learning_rate : float, default=0.003
    weight_decay : float, default=0.1
        The share by which the weights, other than biases, shrink before each epoch. An epoch of
        under 16 batches gets its part of that.
    validation_fraction : float, default=0.1
        The share of each class that is held out, unless `fit` is given ``X_val``. If that comes
        to under ten rows, none is held out and every epoch runs.
    patience : int, default=3
        How many epochs without a better held-out score end the training.
    random_state : int, RandomState or None, default=0
    verbose : bool, default=False
        Whether to write a line an epoch to stderr.

    Attributes
    ----------
    weights_ : list of ndarray
        The network's weights at its best epoch.
    n_epochs_ : int
    validation_scores_ : list of float
        The held-out score after each epoch; higher is better.
    """

    epochs: int = 30
    learning_rate: float = 0.003
    weight_decay: float = 0.1

    _build: ClassVar[Callable[..., keras.Model]]
    _fitted_part = "weights_"
    _fewest_held_out = 10

    def to_keras(self) -> keras.Model:
        """Return the fitted network as a Keras model of its own, from vectors to logits."""
        check_is_fitted(self)
        model = type(self)._build(**self.architecture_)
        load_weights(model, self.weights_)
        return model

    @property
    def _network(self) -> Network:
        return shared_network(type(self)._build, **self.architecture_)

    def _start_fit(self) -> np.random.Generator:
        self._require_counts("epochs")
        self._require_positive("learning_rate")
        self._require_shares("dropout", "weight_decay")
        return super()._start_fit()

    def _train(
        self,
        architecture: dict[str, Any],
        examples: Examples,
        labels: Labels,
        rng: np.random.Generator,
    ) -> None:
        """Learn a label for each output of the network, from the rows that are not held out."""
        codes, costs, held_out, _ = labels
        self.architecture_ = architecture
        self.validation_scores_: list[float] = []
        network, scores = self._network, self.validation_scores_
        rows, held_rows = np.flatnonzero(~held_out), np.flatnonzero(held_out)
        # An average batch's costs add up to 1, so a word counts the same in any sentence.
        costs = costs * len(held_out) / (costs.sum() * self.batch_size)
        decay = self.weight_decay * min(1, len(rows) / self.batch_size / _BATCHES_FOR_FULL_DECAY)
        with network.lock:
            best = mean = weights = network.restart(self.learning_rate, rng)
            for epoch in range(self.epochs):
                batches = examples.batches(rows, self.batch_size, rng)
                weights = [w * (1 - decay) if w.ndim > 1 else w for w in weights]
                weights = network.learn(weights, batches, codes.clip(0), costs)
                if not all(np.isfinite(array).all() for array in weights):
                    raise InputError("Training diverged. Lower learning_rate, or scale the inputs.")
                kept = min(_AVERAGING, epoch / (epoch + 1))
                mean = [kept * a + (1 - kept) * b for a, b in zip(mean, weights, strict=True)]
                if len(held_rows):
                    at, logits = network.outputs(mean, examples.batches(held_rows, self.batch_size))
                    scores.append(self._validation_score(codes[at], logits, costs[at]))
                self.n_epochs_ = epoch + 1
                self._report_epoch()
                since_best = epoch - np.argmax(scores) if scores else 0
                if since_best == 0:
                    best = mean
                elif since_best >= self.patience:
                    break
        self.weights_ = best

    def _validation_score(self, codes: IntArray, logits: FloatArray, costs: FloatArray) -> float:
        """The mean log-likelihood."""
        likelihoods = log_softmax(logits, axis=1)[np.arange(len(codes)), codes]
        return float(np.average(likelihoods, weights=costs))

    def _report_epoch(self) -> None:
        if self.verbose:
            line = f"{type(self).__name__}: epoch {self.n_epochs_} of at most {self.epochs}"
            if self.validation_scores_:
                line += f", held-out score {self.validation_scores_[-1]:.4f}"
            print(line, file=sys.stderr)

    def _probabilities(self, examples: Examples, count: int) -> FloatArray:
        """A row of probabilities for each output of `count` examples."""
        batches = examples.batches(np.arange(count), self.batch_size)
        return softmax(self._network.outputs(self.weights_, batches)[1], axis=1)
