"""The six networks. Each gives logits: a row a text, or for the taggers a row a word."""

from figlang.deep._backend import keras
from figlang.deep._layers import (
    AttentionWeights,
    BiLSTM,
    ContextAttention,
    InconsistencyLoss,
    Tensor,
)

layers = keras.layers

ATTENTION = "attention"
_HIDDEN_DROPOUT = 0.3
# Comparing every pair of words takes time x time x dimensions, so states are projected first.
_DISTANCE_DIMENSIONS = 32


def stacked_lstm(inputs: int, classes: int, units: int, dropout: float) -> keras.Model:
    """DESC's figure 1: two bidirectional layers with a dense layer between."""
    vectors, present = _sequence_inputs(inputs)
    states = BiLSTM(units)(layers.SpatialDropout1D(dropout)(vectors), present)
    between = layers.Dense(2 * units, activation="leaky_relu")(layers.LeakyReLU(0.2)(states))
    last = BiLSTM(units, sequences=False)(between, present)
    summary = layers.Dropout(dropout)(layers.LeakyReLU(0.2)(last))
    return keras.Model([vectors, present], layers.Dense(classes)(summary))


def attention_lstm(inputs: int, classes: int, units: int, dropout: float) -> keras.Model:
    """DESC's figure 2: a bidirectional layer, whose states are summed by attention."""
    vectors, present = _sequence_inputs(inputs)
    states = BiLSTM(units)(layers.SpatialDropout1D(dropout)(vectors), present)
    states = layers.LeakyReLU(0.2)(states)
    weights = AttentionWeights(name=ATTENTION)(states, present)
    summary = layers.Dropout(dropout)(layers.Dot(axes=1)([weights, states]))  # equation 3
    return keras.Model([vectors, present], layers.Dense(classes)(summary))


def dense(inputs: int, classes: int, units: tuple[int, ...], dropout: float) -> keras.Model:
    """DESC's figure 3: fully connected ReLU layers, and the output layer."""
    features = keras.Input((inputs,), name="features")
    hidden = layers.Dropout(dropout)(layers.Dense(units[0], activation="relu")(features))
    for width in units[1:]:
        hidden = layers.Dense(width, activation="relu")(hidden)
    return keras.Model([features], layers.Dense(classes)(hidden))


def hidden_glove(inputs: int, units: int, dropout: float, literal: int) -> keras.Model:
    """RNN_HG's equation 1. The first `literal` inputs stand for a word's literal meaning."""
    vectors, present = _sequence_inputs(inputs)
    dropped = layers.Dropout(dropout)(vectors)
    compared = BiLSTM(units)(dropped, present)
    if literal:
        compared = layers.Concatenate()([compared, dropped[..., :literal]])
    return keras.Model([vectors, present], _word_logits(compared))


def context_attention(
    inputs: int, units: int, dropout: float, heads: int, window: int
) -> keras.Model:
    """RNN_MHCA's equation 3."""
    vectors, present = _sequence_inputs(inputs)
    states = BiLSTM(units)(layers.Dropout(dropout)(vectors), present)
    context = ContextAttention(heads, window)(states, present)
    return keras.Model([vectors, present], _word_logits(layers.Concatenate()([states, context])))


def inconsistency(
    inputs: int, units: int, dropout: float, distance: str, weight: float
) -> keras.Model:
    """SEQ, a plain BiLSTM tagger; with a `weight` above 0, SEQ-CI."""
    vectors, present = _sequence_inputs(inputs)
    states = BiLSTM(units)(layers.Dropout(dropout)(vectors), present)
    logits = _word_logits(states)
    if weight:
        points = layers.Dense(_DISTANCE_DIMENSIONS, use_bias=False)(states)
        logits = InconsistencyLoss(distance, weight)(logits, points, present)
    return keras.Model([vectors, present], logits)


def _sequence_inputs(width: int) -> tuple[Tensor, Tensor]:
    vectors = keras.Input((None, width), name="vectors")
    return vectors, keras.Input((None,), dtype="bool", name="present")


def _word_logits(states: Tensor) -> Tensor:
    return layers.Dense(2)(layers.Dropout(_HIDDEN_DROPOUT)(states))
