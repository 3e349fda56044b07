"""From a sample's vectors to the centres that sort any sentence."""

import numpy as np
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.neighbors import NearestNeighbors

from figlang._arrays import FloatArray, IntArray
from figlang.themes._space import unit

_DIMENSIONS = 64
_NEIGHBOURS = 10
_STARTS = 3
_MOST_CLUSTERS = 60
_SAME_THEME = 0.5  # the cosine from which two centres are of one theme


def count_clusters(n_sentences: int) -> int:
    """How many clusters to look for, before those that are alike are joined."""
    return min(round(n_sentences**0.5), _MOST_CLUSTERS)


def find_centres(vectors: FloatArray, k: int, weights: FloatArray | None = None) -> FloatArray:
    """Cluster unit vectors into at most `k`, and give each cluster's mean direction.

    Each is first averaged with its nearest neighbours, which draws dense regions together.
    """
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    reduced = unit(vectors @ axes[:, -_DIMENSIONS:])
    neighbours = NearestNeighbors(n_neighbors=np.clip(len(vectors) // (3 * k), 1, _NEIGHBOURS))
    near = neighbours.fit(reduced).kneighbors(reduced, return_distance=False)
    smooth = unit(reduced[near].mean(axis=1))
    k = min(k, len(np.unique(smooth.round(3), axis=0)))
    labels = KMeans(k, n_init=_STARTS, random_state=0).fit_predict(smooth, sample_weight=weights)
    return mean_directions(vectors, labels)


def mean_directions(vectors: FloatArray, labels: IntArray) -> FloatArray:
    """The unit mean of each label's vectors, in the order of the labels that occur."""
    return unit(np.array([vectors[labels == label].mean(axis=0) for label in np.unique(labels)]))


def join_alike(centres: FloatArray) -> IntArray:
    """Number the centres, with one number for those that lie close together."""
    if len(centres) < 2:
        return np.zeros(len(centres), int)
    joining = AgglomerativeClustering(
        None, metric="precomputed", linkage="complete", distance_threshold=1 - _SAME_THEME
    )
    return joining.fit_predict((1 - centres @ centres.T).clip(0))
