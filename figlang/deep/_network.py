"""The Keras plumbing: one compiled network an architecture, into which estimators load weights.

Compiling takes longer than training on a small fold. So a fitted estimator holds only arrays, and
all folds, clones and loaded copies of one architecture take turns on the same compiled functions.
"""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from figlang._arrays import FloatArray, IntArray
from figlang.deep._backend import keras
from figlang.deep._batches import Batch

Weights = list[FloatArray]

_RANDOM = {
    "kernel": keras.initializers.GlorotUniform,
    "recurrent_kernel": keras.initializers.Orthogonal,
}


class Network:
    """A compiled model. Hold `lock` from `restart` until the last `learn`."""

    def __init__(self, model: keras.Model) -> None:
        self.lock = threading.RLock()
        self._model = model
        self._layer_models: dict[str, keras.Model] = {}
        loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True, reduction="sum")
        model.compile(keras.optimizers.Adam(global_clipnorm=5.0), loss)
        self._first_values = _values(model.trainable_variables)

    def restart(self, learning_rate: float, rng: np.random.Generator) -> Weights:
        """Forget all training, and return fresh weights. Global random state is left alone."""
        optimizer = self._model.optimizer
        for variable in optimizer.variables:
            variable.assign(np.zeros(variable.shape, variable.dtype))
        optimizer.learning_rate = learning_rate
        for variable in self._model.variables:
            if variable.name == "seed_generator_state":
                variable.assign(np.array([rng.integers(2**31), 0], variable.dtype))
        return [
            keras.ops.convert_to_numpy(_RANDOM[variable.name](seed=seed)(variable.shape))
            if variable.name in _RANDOM
            else first
            for variable, first, seed in zip(
                self._model.trainable_variables,
                self._first_values,
                rng.integers(2**31, size=len(self._first_values)).tolist(),
                strict=True,
            )
        ]

    def learn(
        self, weights: Weights, batches: Iterable[Batch], labels: IntArray, costs: FloatArray
    ) -> Weights:
        """Take a step for each batch. A label's cost multiplies its cross-entropy."""
        load_weights(self._model, weights)
        for inputs, indices in batches:
            cost = np.where(indices >= 0, costs[indices], 0).astype(np.float32)
            self._model.train_on_batch(inputs, labels[indices].astype(np.int32), cost)
        return _values(self._model.trainable_variables)

    def outputs(self, weights: Weights, batches: Iterable[Batch]) -> tuple[IntArray, FloatArray]:
        """Return the indices that the batches cover, in order, and the logits at each."""
        with self.lock:
            load_weights(self._model, weights)
            found = [
                (indices[indices >= 0], self._model.predict_on_batch(inputs)[indices >= 0])
                for inputs, indices in batches
            ]
        indices, logits = map(np.concatenate, zip(*found, strict=True))
        order = indices.argsort()
        return indices[order], logits[order].astype(float)

    def layer_output(self, weights: Weights, batch: Batch, layer: str) -> FloatArray:
        """Return what an inner layer gives for one batch."""
        with self.lock:
            if layer not in self._layer_models:
                output = self._model.get_layer(layer).output
                self._layer_models[layer] = keras.Model(self._model.inputs, output)
            load_weights(self._model, weights)
            return self._layer_models[layer].predict_on_batch(batch.inputs)


@lru_cache(maxsize=8)
def shared_network(build: Callable[..., keras.Model], **architecture: Hashable) -> Network:
    """Return this process's network for an architecture."""
    return Network(build(**architecture))


def load_weights(model: keras.Model, weights: Weights) -> None:
    """Give a model's trainable variables these values."""
    for variable, value in zip(model.trainable_variables, weights, strict=True):
        # A copy, since a backend may share the array's memory and then update it in place.
        variable.assign(value.copy())


def _values(variables: Iterable[Any]) -> Weights:
    return [np.array(variable.numpy()) for variable in variables]
