"""Estimate a rating for every word, never from that word's own published rating."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from sklearn.metrics.pairwise import rbf_kernel

from figlang.datasets import split_bucket

# Chosen on the concreteness of the dev bucket's words.
_LANDMARKS, _GAMMA, _LINEAR_WEIGHT, _PENALTY = 4000, 1.0, 0.3, 0.1


class CrossFitter:
    """Ridge regression on word vectors and their likeness to landmark words, in ten folds.

    A word's fold is its `split_bucket`, and its estimate comes from the other nine folds. So no
    published value is copied, and comparing the estimates with the ratings is a held-out test.
    """

    def __init__(self, words: Sequence[str], vectors: NDArray[np.float32]) -> None:
        landmarks = np.random.default_rng(0).permutation(vectors)[:_LANDMARKS]
        features = np.hstack([rbf_kernel(vectors, landmarks, _GAMMA), _LINEAR_WEIGHT * vectors])
        features -= features.mean(axis=0)
        self._features = np.column_stack([features, np.ones(len(words), np.float32)])
        self._words = words
        self._folds = np.array([split_bucket(word) for word in words])

    def estimate(self, ratings: Mapping[str, float]) -> NDArray[np.float64]:
        """Return an estimate for every word, given the ratings of some."""
        y = np.array([ratings.get(word, np.nan) for word in self._words], np.float32)
        rated = ~np.isnan(y)

        def sums(rows: NDArray[np.bool_]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
            x = self._features[rows & rated]
            return (x.T @ x).astype(float), (x.T @ y[rows & rated]).astype(float)

        # Taking a fold's sums from the whole's costs a fifth of adding up the other nine afresh.
        gram, moments = sums(rated)
        gram[np.diag_indices_from(gram)] += _PENALTY
        estimates = np.empty(len(y))
        for fold in np.unique(self._folds):
            rows = self._folds == fold
            fold_gram, fold_moments = sums(rows)
            weights = solve(gram - fold_gram, moments - fold_moments, assume_a="pos")
            estimates[rows] = self._features[rows] @ weights
        return estimates
