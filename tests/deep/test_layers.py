import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.special import expit, softmax

from figlang.deep import DISTANCES
from figlang.deep._batches import plan
from figlang.deep._layers import (
    AttentionWeights,
    BiLSTM,
    ContextAttention,
    InconsistencyLoss,
    keras,
    mean_distances,
    ops,
)

STATES = np.random.default_rng(0).normal(size=(1, 6, 8)).astype(np.float32)
PRESENT = np.array([[True] * 5 + [False]])


@pytest.mark.parametrize("sequences", [True, False])
def test_bilstm_agrees_with_kerass_own_on_the_words_present(sequences):
    theirs = keras.layers.Bidirectional(keras.layers.LSTM(3, return_sequences=sequences))
    expected = ops.convert_to_numpy(theirs(STATES[:, :5]))[0]
    ours = BiLSTM(3, sequences)
    ours.build(STATES.shape)
    ours.set_weights(theirs.get_weights())
    found = ops.convert_to_numpy(ours(STATES, PRESENT))[0]
    assert (found[:5] if sequences else found) == pytest.approx(expected, abs=1e-6)


def test_a_frozen_bilstm_gives_the_same_states():
    layer = BiLSTM(3)
    before = ops.convert_to_numpy(layer(STATES, PRESENT))
    layer.trainable = False
    assert (ops.convert_to_numpy(layer(STATES, PRESENT)) == before).all()


def test_attention_is_the_softmax_of_tanh_over_the_words_present():
    layer = AttentionWeights()
    found = ops.convert_to_numpy(layer(STATES, PRESENT))[0]
    kernel, bias = layer.get_weights()
    expected = softmax(np.tanh(STATES[0, :5] @ kernel + bias)[:, 0])
    assert found == pytest.approx([*expected, 0], abs=1e-6)


def test_context_is_each_heads_attention_over_its_window_without_the_word():
    found = ops.convert_to_numpy(ContextAttention(heads=2, window=3)(STATES, PRESENT))[0]
    expected = np.zeros((5, 8))
    for word in range(5):
        before, after = range(max(word - 3, 0), word), range(word + 1, min(word + 4, 5))
        for start, others in ((0, before), (2, before), (4, after), (6, after)):
            head = STATES[0, :, start : start + 2]
            if others:
                weights = softmax(head[others] @ head[word])
                expected[word, start : start + 2] = weights @ head[others]
    assert found[:5] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("distance", DISTANCES)
def test_mean_distances_agree_with_scipy(distance):
    found = mean_distances(ops.array(STATES), ops.array(PRESENT, "float32"), distance)
    pairs = cdist(STATES[0, :5], STATES[0, :5], distance.replace("manhattan", "cityblock"))
    assert ops.convert_to_numpy(found)[0, :5] == pytest.approx(pairs.sum(axis=1) / 4, abs=1e-4)


def test_inconsistency_loss_follows_its_formula():
    logits, layer = STATES[..., :2], InconsistencyLoss("euclidean", weight=0.5)
    layer(logits, STATES, PRESENT, training=True)
    apart = cdist(STATES[0, :5], STATES[0, :5]).sum(axis=1)
    odds = np.diff(logits[0, :5])[:, 0]
    gaps = expit(odds) - expit(odds.mean() + (apart - apart.mean()) / apart.std())
    assert float(layer.losses[0]) == pytest.approx(0.5 * np.mean(gaps**2), abs=1e-4)


@given(st.lists(st.integers(0, 50_000), min_size=1, max_size=60), st.integers(1, 8))
def test_batches_hold_every_text_once_and_whole(sizes, batch_size):
    sizes, rows = np.array(sizes), np.arange(len(sizes))
    batches = plan(rows, sizes, batch_size, np.random.default_rng(0))
    assert sorted(row for group, _ in batches for row in group if row >= 0) == rows.tolist()
    assert all(sizes[group[group >= 0]].max() <= width for group, width in batches)


def test_one_long_text_does_not_widen_the_others():
    batches = plan(np.arange(101), np.array([10] * 100 + [5000]), 32)
    assert {(len(group), width) for group, width in batches} == {(32, 16), (1, 6144)}
