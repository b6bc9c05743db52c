"""How a set of samples resemble each other: distances, neighbours, trees and maps."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.methods.delta.measures import (
    Distance,
    cosine,
    cosine_distances,
    distances_between,
    scaling,
)
from srstylo.corpus.duplicates import find_overlaps
from srstylo.exploration.maps import (
    Map,
    classical_scaling,
    neighbour_embedding,
    principal_components,
)
from srstylo.exploration.samples import Sample, labels
from srstylo.exploration.trees import Tree
from srstylo.messages import tr
from srstylo.progress import track

# Eder 2017: a text is linked to its nearest neighbour and two runners-up.
_LINK_WEIGHTS = (3, 2, 1)
_STRIP = 500  # rows


@dataclass(frozen=True)
class Resemblance:
    """Trees are built for the commonest `features` at each of `sizes`, whose last takes them all.

    Only samples that are shown keep their `frequencies`: a row each, with a column for a feature.
    """

    samples: list[Sample]
    features: list[str]
    frequencies: Floats | None
    sizes: list[int]
    distances_by_size: list[Floats]
    linkage: str

    @cached_property
    def ids(self) -> list[str]:
        return [sample.id for sample in self.samples]

    @cached_property
    def labels(self) -> list[str]:
        return labels(self.samples)

    @property
    def distances(self) -> Floats:
        return self.distances_by_size[-1]

    @cached_property
    def trees(self) -> list[Tree]:
        return [Tree.cluster(table, self.linkage) for table in self.distances_by_size]

    @cached_property
    def tree(self) -> Tree:
        return self.trees[-1].supported_by(self.trees) if self.trees[1:] else self.trees[-1]

    @cached_property
    def consensus(self) -> Tree:
        return Tree.consensus(self.trees)

    @cached_property
    def pca(self) -> tuple[Map, Floats]:
        assert self.frequencies is not None
        return principal_components(self.frequencies)

    @cached_property
    def mds(self) -> Map:
        return classical_scaling(self.distances)

    @cached_property
    def embedding(self) -> Floats:
        return neighbour_embedding(self.distances)

    @cached_property
    def neighbours(self) -> Ints:
        """For each sample, the three nearest, nearest first."""
        return _nearest_few(self.distances)

    @cached_property
    def works(self) -> Ints:
        """A number for each sample's work. A copy belongs to the work of its original."""
        originals = (self.originals.get(at, at) for at in range(len(self.samples)))
        return numbered(self.samples[at].work for at in originals)

    @cached_property
    def originals(self) -> dict[int, int]:
        """By number, the samples that are copies, near copies or excerpts, and of which."""
        overlaps = find_overlaps([sample.text for sample in self.samples])
        return {at: overlap.known for at, overlap in overlaps.items()}

    def nearest_outside(self, groups: Ints) -> Ints:
        """For each sample, the nearest with another number. If there is none, the sample itself."""
        rows = zip(self.distances, groups, strict=True)
        nearest = np.array([np.where(groups == own, np.inf, row).argmin() for row, own in rows])
        return np.where(groups[nearest] == groups, np.arange(len(groups)), nearest)

    def links(self) -> dict[tuple[int, int], float]:
        """The network: the weights that pairs get as neighbours, averaged over the sizes."""
        weights = Counter[tuple[int, int]]()
        for table in self.distances_by_size:
            for one, others in enumerate(_nearest_few(table).tolist()):
                for other, weight in zip(others, _LINK_WEIGHTS, strict=False):
                    weights[min(one, other), max(one, other)] += weight
        return {pair: weights[pair] / len(self.sizes) for pair in sorted(weights)}


def distances_at(frequencies: Floats, sizes: Sequence[int], measure: Distance) -> Iterator[Floats]:
    """A table for each size. The frequencies are scaled in place, since they may be very many.

    If the caller lets go of them, a large table is put together only after they are freed.
    """
    means, deviations = scaling(frequencies, measure)
    frequencies -= means
    frequencies /= deviations
    if measure is cosine and sizes == [frequencies.shape[1]] and len(frequencies) > _STRIP:
        strips = _lower_products(frequencies)
        del frequencies
        yield cosine_distances(_mirrored(strips))
    else:
        for size in track(sizes, tr("Comparing")) if sizes[1:] else sizes:
            yield distances_between(frequencies[:, :size], measure)


def _lower_products(rows: Floats) -> list[Floats]:
    """The product of each row with those up to it, in strips: half the room of the square."""
    strips: list[Floats] = []
    for start in track(range(0, len(rows), _STRIP), tr("Comparing")):
        own = rows[start : start + _STRIP]
        strips.append(own @ rows[: start + _STRIP].T)
        strips[-1][:, start:] = own @ own.T  # only so are both its halves rounded alike
    return strips


def _mirrored(strips: list[Floats]) -> Floats:
    """The square table, which takes up memory only as fast as the strips give it back."""
    table = np.empty((size := strips[-1].shape[1], size))
    starts = range(0, size, _STRIP)
    for start in reversed(starts):
        table[start : start + _STRIP, : start + _STRIP] = strips.pop()
    for start in starts:
        table[:start, start : start + _STRIP] = table[start : start + _STRIP, :start].T
    return table


def numbered(values: Iterable[Hashable]) -> Ints:
    """A number for each value, the same for equal ones, and -1 for None."""
    numbers: dict[Hashable, int] = {None: -1}
    return np.array([numbers.setdefault(value, len(numbers) - 1) for value in values], np.intp)


def _nearest_few(distances: Sequence[Floats] | Floats) -> Ints:
    """Of texts that are equally near, the first is taken."""
    found = np.empty((len(distances), min(len(_LINK_WEIGHTS), len(distances) - 1)), np.intp)
    for own, row in enumerate(distances):
        left, taken = row.copy(), own
        for rank in range(found.shape[1]):
            left[taken] = np.inf
            found[own, rank] = taken = int(left.argmin())
    return found
