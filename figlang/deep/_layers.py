"""The papers' layers, in Keras's own operations.

Each takes ``present``, of shape (batch, time), which is False on padding.
"""

from typing import Any

from figlang.deep._backend import keras

ops = keras.ops
Tensor = Any
State = tuple[Tensor, Tensor]
Shape = tuple[int | None, ...]

DISTANCES = ("cosine", "euclidean", "manhattan", "chebyshev")
"""The distances that `InconsistencyTagger` can take between words."""
_EPSILON = 1e-6

_serializable = keras.saving.register_keras_serializable("figlang")


@_serializable
class BiLSTM(keras.Layer):
    """(batch, time, inputs) to (batch, time, 2 * units), or to the last states without time."""

    def __init__(self, units: int, sequences: bool = True, **options: Any) -> None:
        super().__init__(**options)
        self.lstm = keras.layers.Bidirectional(keras.layers.LSTM(units, return_sequences=sequences))

    def build(self, vectors_shape: Shape) -> None:
        self.lstm.build(vectors_shape)

    def compute_output_shape(self, vectors_shape: Shape) -> Shape:
        return self.lstm.compute_output_shape(vectors_shape)

    def call(self, vectors: Tensor, present: Tensor) -> Tensor:
        words = ops.swapaxes(vectors, 0, 1), ops.swapaxes(present, 0, 1)
        forward = _lstm_states(self.lstm.forward_layer, *words)
        backward = _lstm_states(self.lstm.backward_layer, *words)
        if not self.lstm.return_sequences:
            return ops.concatenate([forward[-1], backward[0]], axis=-1)
        return ops.swapaxes(ops.concatenate([forward, backward], axis=-1), 0, 1)


@_serializable
class AttentionWeights(keras.Layer):
    """DESC's equations 1 and 2: (batch, time, states) to (batch, time), summing to 1 a text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.relevance = keras.layers.Dense(1, activation="tanh")

    def build(self, states_shape: Shape) -> None:
        self.relevance.build(states_shape)

    def call(self, states: Tensor, present: Tensor) -> Tensor:
        return _softmax(self.relevance(states)[..., 0], present, axis=1)


@_serializable
class ContextAttention(keras.Layer):
    """RNN_MHCA's equations 4 to 9: each word's context, in the shape of its BiLSTM states.

    A word's forward state attends to the `window` forward states before it, and its backward
    state to those after it, each cut into `heads` pieces. There are no parameters.
    """

    def __init__(self, heads: int, window: int, **options: Any) -> None:
        super().__init__(**options)
        self.heads = heads
        self.window = window

    def compute_output_shape(self, states_shape: Shape) -> Shape:
        return states_shape

    def call(self, states: Tensor, present: Tensor) -> Tensor:
        forward, backward = ops.split(states, 2, axis=-1)
        sides = [self._attend(forward, present, -1), self._attend(backward, present, 1)]
        return ops.concatenate(sides, axis=-1)

    def _attend(self, states: Tensor, present: Tensor, direction: int) -> Tensor:
        batch, time, width = ops.shape(states)
        pieces = ops.reshape(states, (batch, time, self.heads, width // self.heads))
        offsets = [direction * step for step in range(1, self.window + 1)]
        neighbours = ops.stack([_shift(pieces, offset) for offset in offsets])
        exists = ops.stack([_shift(present, offset) for offset in offsets])
        weights = _softmax(ops.sum(pieces * neighbours, axis=-1), exists[..., None], axis=0)
        return ops.reshape(ops.sum(weights[..., None] * neighbours, axis=0), (batch, time, width))


@_serializable
class InconsistencyLoss(keras.Layer):
    """Pass logits (batch, time, 2) through, and add SEQ-CI's term to the training loss.

    The term is the mean of ``(sigmoid(s) - sigmoid(mean(s) + z)) ** 2``, where ``s`` is a word's
    log-odds of metaphor, and ``z`` its mean distance from the other words, standardised within
    the sentence. Distances are between `points`, of shape (batch, time, dimensions).
    """

    def __init__(self, distance: str, weight: float, **options: Any) -> None:
        super().__init__(**options)
        self.distance = distance
        self.weight = weight

    def compute_output_shape(self, logits_shape: Shape) -> Shape:
        return logits_shape

    def call(
        self, logits: Tensor, points: Tensor, present: Tensor, training: bool = False
    ) -> Tensor:
        if training:
            words = ops.cast(present, logits.dtype)
            apart = mean_distances(points, words, self.distance)
            apart = apart - _mean(apart, words)
            apart = apart * ops.rsqrt(_mean(apart**2, words) + _EPSILON)
            odds = logits[..., 1] - logits[..., 0]
            gap = ops.sigmoid(odds) - ops.sigmoid(_mean(odds, words) + apart)
            self.add_loss(self.weight * ops.sum(gap**2 * words) / ops.maximum(ops.sum(words), 1))
        return logits


def mean_distances(points: Tensor, words: Tensor, distance: str) -> Tensor:
    """Each word's mean distance from its sentence's other words; `words` is 0 on padding."""
    if distance == "cosine":
        units = points * ops.rsqrt(ops.sum(points**2, axis=-1, keepdims=True) + _EPSILON)
        pairs = 1 - ops.einsum("bid,bjd->bij", units, units)
    else:
        gaps = points[:, :, None] - points[:, None]
        if distance == "euclidean":
            pairs = ops.sqrt(ops.sum(gaps**2, axis=-1) + _EPSILON)
        else:
            pairs = (ops.sum if distance == "manhattan" else ops.max)(ops.abs(gaps), axis=-1)
    others = words[:, None] * (1 - ops.eye(ops.shape(words)[1], dtype=words.dtype))
    return _mean(pairs, others)[..., 0]


def _lstm_states(lstm: keras.layers.LSTM, vectors: Tensor, present: Tensor) -> Tensor:
    """An LSTM's states, (time, batch, units), for inputs of shape (time, batch, inputs).

    Keras's own layer multiplies the inputs by their kernel a step at a time. On vectors as wide as
    an encoder's, that makes training take 1.4 times as long, and predicting 1.3 times.
    """
    kernel, recurrent_kernel, bias = map(ops.convert_to_tensor, lstm.weights)

    def step(before: State, word: tuple[Tensor, Tensor]) -> tuple[State, State]:
        (hidden, cell), (gates, exists) = before, word
        admit, keep, new, emit = ops.split(gates + hidden @ recurrent_kernel, 4, axis=-1)
        cell = ops.where(
            exists, ops.sigmoid(keep) * cell + ops.sigmoid(admit) * ops.tanh(new), cell
        )
        after = ops.where(exists, ops.sigmoid(emit) * ops.tanh(cell), hidden), cell
        return after, after

    blank = ops.zeros((ops.shape(vectors)[1], lstm.units), vectors.dtype)
    words = vectors @ kernel + bias, present[..., None]
    _, (states, _) = ops.scan(step, (blank, blank), words, reverse=lstm.go_backwards)
    return states


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    """The mean of the counted values along the last axis, which stays; 0 if there are none."""
    total = ops.sum(values * counted, axis=-1, keepdims=True)
    return total / ops.maximum(ops.sum(counted, axis=-1, keepdims=True), 1)


def _softmax(scores: Tensor, present: Tensor, axis: int) -> Tensor:
    """The softmax over what is present, and zeros where nothing is."""
    return ops.where(present, ops.softmax(ops.where(present, scores, -1e9), axis=axis), 0.0)


def _shift(values: Tensor, offset: int) -> Tensor:
    """``values[:, t + offset]`` at each time t, with zeros past either end."""
    margins = [(0, 0)] * len(values.shape)
    margins[1] = (max(-offset, 0), max(offset, 0))
    padded = ops.pad(values, margins)
    return padded[:, offset:] if offset > 0 else padded[:, :offset]
