"""Distances between texts, from the z-scores or the frequencies of their commonest features."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from srstylo.arrays import Floats
from srstylo.features.document_term import means_and_deviations
from srstylo.messages import tr
from srstylo.parallel import parallel_map
from srstylo.plugins import Registry
from srstylo.progress import track

_BLOCK = 500  # rows: comparing two such blocks is a fit task for a worker


def burrows(known: Floats, unknown: Floats) -> Floats:
    """Burrows 2002: the mean absolute difference of z-scores."""
    return np.abs(known - unknown) / len(unknown)


def eder(known: Floats, unknown: Floats) -> Floats:
    """Eder's Delta, as stylo has it: the commoner a feature, the more its difference weighs."""
    return np.abs(known - unknown) * _rank_weights(len(unknown))


def cosine(known: Floats, unknown: Floats) -> Floats:
    """Smith and Aldridge 2011: one minus the cosine between the z-scores."""
    lengths = np.linalg.norm(known, axis=1, keepdims=True) * np.linalg.norm(unknown)
    return 1 / len(unknown) - known * unknown / np.where(lengths, lengths, 1)


def minmax(known: Floats, unknown: Floats) -> Floats:
    """Ružička 1958, on frequencies: one minus the sum of the smaller over that of the larger."""
    larger = np.maximum(known, unknown).sum(axis=1, keepdims=True)
    return np.abs(known - unknown) / np.where(larger, larger, 1)


def _rank_weights(size: int) -> Floats:
    return (size + 1 - np.arange(size)) / size


# A plug-in takes z-scores: a row for each known text or author, and the unknown text's. It gives
# the distance from each row, or by row and feature the terms that sum to it.
Distance = Callable[[Floats, Floats], Floats]

delta_measures: Registry[Distance] = Registry(
    "delta_measure",
    {
        name: f"srstylo.attribution.methods.delta.measures:{name}"
        for name in ("burrows", "cosine", "eder", "minmax")
    },
)


def scaling(frequencies: Floats, measure: Distance) -> tuple[Floats, Floats]:
    """What to take from each column and what to divide it by, before the measure sees it."""
    means, deviations = means_and_deviations(frequencies)
    return (np.zeros_like(means), np.ones_like(means)) if measure is minmax else (means, deviations)


def distances_from(known: Floats, unknown: Floats, measure: Distance) -> Floats:
    return measure(known, unknown).reshape(len(known), -1).sum(axis=1)


def distances_between(rows: Floats, measure: Distance) -> Floats:
    """The square table of distances between scaled rows, without the terms of each."""
    if measure is cosine:
        return cosine_distances(rows @ rows.T)
    if measure in (burrows, eder, minmax):
        table = _absolute_differences(rows, measure)
    else:
        table = np.array(
            [distances_from(rows, row, measure) for row in track(rows, tr("Comparing"))]
        )
    np.fill_diagonal(table, 0)
    return table


def cosine_distances(table: Floats) -> Floats:
    """The products of every two rows, turned in place into their distances."""
    lengths = np.sqrt(np.where(table.diagonal(), table.diagonal(), 1))
    for row, length in zip(table, lengths, strict=True):  # a second table would be too large
        row[:] = 1 - row / (length * lengths)
    np.fill_diagonal(table, 0)
    return np.maximum(table, 0, out=table)


def _absolute_differences(rows: Floats, measure: Distance) -> Floats:
    size = rows.shape[1]
    weighted = rows * _rank_weights(size) if measure is eder else rows
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(rows), _BLOCK)]
    pairs = list(combinations_with_replacement(blocks, 2))
    jobs = [(weighted[one], weighted[other]) for one, other in pairs]
    sums = np.empty((len(rows), len(rows)))
    for tile, (one, other) in zip(
        parallel_map(_manhattan, jobs, tr("Comparing")), pairs, strict=True
    ):
        sums[one, other], sums[other, one] = tile, tile.T
    if measure is minmax:  # the larger of two numbers is half their sum and their difference
        larger = (np.add.outer(rows.sum(axis=1), rows.sum(axis=1)) + sums) / 2
        return sums / np.where(larger, larger, 1)
    return np.divide(sums, size, out=sums) if measure is burrows else sums


def _manhattan(blocks: tuple[Floats, Floats]) -> Floats:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(*blocks, "cityblock"))
