"""Distances between rows of z-scores."""

from collections.abc import Callable

import numpy as np

from srstylo.attribution.verdicts import Floats
from srstylo.plugins import Registry


def burrows(known: Floats, unknown: Floats) -> Floats:
    """Burrows 2002: the mean absolute difference of z-scores."""
    return np.abs(known - unknown) / len(unknown)


def cosine(known: Floats, unknown: Floats) -> Floats:
    """Smith and Aldridge 2011: one minus the cosine between the z-scores."""
    lengths = np.linalg.norm(known, axis=1, keepdims=True) * np.linalg.norm(unknown)
    return 1 / len(unknown) - known * unknown / np.where(lengths, lengths, 1)


# A plug-in takes z-scores: a row for each known text or author, and the unknown text's. It gives
# the distance from each row, or by row and feature the terms that sum to it.
Distance = Callable[[Floats, Floats], Floats]

delta_measures: Registry[Distance] = Registry(
    "delta_measure",
    {name: f"srstylo.attribution.delta.measures:{name}" for name in ("burrows", "cosine")},
)


def distances_from(known: Floats, unknown: Floats, measure: Distance) -> Floats:
    return measure(known, unknown).reshape(len(known), -1).sum(axis=1)
