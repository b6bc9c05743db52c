"""Texts as points on a plane: principal components, multidimensional scaling and t-SNE."""

from typing import NamedTuple

import numpy as np

from srstylo.arrays import Floats
from srstylo.features.document_term import means_and_deviations

# With more rows than this, finding two eigenvectors alone is much quicker than finding all.
_FEW_ROWS = 300
_STEPS = 450


class Map(NamedTuple):
    """A point for each text, and the share of the variation along each of the two axes."""

    points: Floats
    shares: Floats


def principal_components(frequencies: Floats) -> tuple[Map, Floats]:
    """PCA of the z-scores, and its loadings: each feature's correlation with the two axes."""
    means, deviations = means_and_deviations(frequencies)
    z_scores = (frequencies - means) / deviations
    plane = _leading_axes(z_scores @ z_scores.T)
    lengths = np.linalg.norm(plane.points, axis=0) * np.sqrt(len(z_scores) - 1)
    return plane, z_scores.T @ plane.points / np.where(lengths, lengths, 1)


def classical_scaling(distances: Floats) -> Map:
    """Torgerson's scaling, which is R's `cmdscale`. It needs no seed and has one answer."""
    products = distances**2 / -2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    return _leading_axes(products)


def neighbour_embedding(distances: Floats) -> Floats:
    """t-SNE, which keeps neighbours together where thousands of texts would be one blur.

    It starts from classical scaling, so the same distances give the same points.
    """
    from sklearn.manifold import TSNE

    start = classical_scaling(distances).points
    start *= 1e-4 / (start[:, 0].std() or 1)  # as scikit-learn scales its own start
    embedding = TSNE(metric="precomputed", init=start, max_iter=_STEPS, angle=0.8, random_state=0)
    return np.asarray(embedding.fit_transform(distances), float)


def _leading_axes(products: Floats) -> Map:
    if len(products) <= _FEW_ROWS:
        values, vectors = np.linalg.eigh(products)
    else:
        from scipy.sparse.linalg import eigsh

        values, vectors = eigsh(products, 2, which="LA", v0=np.cos(np.arange(len(products))))
    values, vectors = values[:-3:-1].clip(0), vectors[:, :-3:-1]
    # An axis may point either way, so its farthest text is put on the positive side.
    signs = np.sign(vectors[abs(vectors).argmax(axis=0), [0, 1]])
    return Map(vectors * signs * np.sqrt(values), values / (products.trace() or 1))
