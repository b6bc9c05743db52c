"""The types of the arrays that pass between modules, and ways to pick places in them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]


def starts_of(lengths: Ints) -> Ints:
    """Where each of some runs starts when they are laid end to end."""
    return lengths.cumsum() - lengths


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The numbers of several ranges, end to end."""
    numbers = (starts - starts_of(lengths)).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def evenly(count: int, most: int) -> list[int]:
    """At most so many of `count` places: the middles of equal parts."""
    taken = min(count, most)
    return [(2 * at + 1) * count // (2 * taken) for at in range(taken)]
