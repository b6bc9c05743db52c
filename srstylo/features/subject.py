"""What a text is about: TF-IDF of the stems of its content words.

Saved models depend on the hash here.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from srstylo.arrays import Floats, Ints
from srstylo.parallel import batches

# Cutting words short joins their inflections in any language. Shorter words are seldom content.
_STEM_LETTERS, _SHORTEST_WORD = 5, 4
# A stem in more than this share of the slices belongs to the language or the genre.
_COMMON_SHARE = 0.1
_BUCKET_BITS = 20
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Subjects(NamedTuple):
    """The worth of each stem, and for each writer a row with the sum of their slices' vectors."""

    rarities: Floats
    centroids: sparse.csr_array

    @classmethod
    def learn(cls, slices: Sequence[str], writers: Ints) -> tuple[Self, sparse.csr_array]:
        """The writers' subjects, and the vector of each bare slice."""
        counts = _stem_counts(slices)
        holders = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.float32)
        rarities = 1 + np.log((1 + len(slices)) / (1 + holders), dtype=np.float32)
        rarities[holders > max(_COMMON_SHARE * len(slices), 2)] = 0
        vectors = _vectors(counts, rarities)
        return cls(rarities, _sums(vectors, writers)), vectors

    def likeness(self, texts: Sequence[str]) -> Floats:
        """The cosine of each bare text with each writer's subject."""
        vectors = _vectors(_stem_counts(texts), self.rarities)
        return (self.centroids @ vectors.T).toarray().T / _lengths(self.centroids)

    def held_out_likeness(
        self, slices: sparse.csr_array, units: Ints, texts: Sequence[str], writer: Ints, unit: Ints
    ) -> Floats:
        """As `likeness`, with the unit that each text is from taken out of its writer's subject.

        `units` gives each slice's unit, and `writer` and `unit` each text's.
        """
        vectors, by_unit = _vectors(_stem_counts(texts), self.rarities), _sums(slices, units)
        products = (vectors @ self.centroids.T).toarray()
        lengths = np.tile(_lengths(self.centroids), (len(texts), 1))
        own = np.arange(len(texts)), writer
        products[own] -= (vectors @ by_unit.T).toarray()[own[0], unit]
        shared = (by_unit @ self.centroids.T).toarray()[unit, writer]
        rest = lengths[own] ** 2 - 2 * shared + _lengths(by_unit)[unit] ** 2
        lengths[own] = np.sqrt(np.maximum(rest, 1))
        return products / lengths

    def state(self, writers: int) -> dict[str, Any]:
        """What is needed to compare texts with the first so many writers."""
        rows, rarest = self.centroids[:writers], self.rarities.max()
        (seen,) = (self.rarities < rarest).nonzero()
        return {
            "rarest": rarest,
            "stems": seen.astype(np.int32),
            "rarities": self.rarities[seen],
            "centroids": (rows.data, rows.indices, rows.indptr),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        rarities = np.full(1 << _BUCKET_BITS, state["rarest"], np.float32)
        rarities[state["stems"]] = state["rarities"]
        shape = len(state["centroids"][2]) - 1, len(rarities)
        return cls(rarities, sparse.csr_array(state["centroids"], shape))


def _stem_counts(texts: Sequence[str]) -> sparse.csr_array:
    return sparse.vstack([*map(_batch_counts, batches(texts, 1_000_000))], "csr")


def _batch_counts(texts: list[str]) -> sparse.csr_array:
    encoded = [f" {text} ".encode() for text in texts]
    joined = b"".join(encoded)
    in_word = np.frombuffer(joined, np.uint8) != ord(" ")
    starts, ends = ((in_word[1:] != in_word[:-1]).nonzero()[0] + 1).reshape(-1, 2).T
    starts = starts[ends - starts >= _SHORTEST_WORD]
    eights = np.ndarray(len(joined), "<u8", joined + bytes(8), strides=(1,))
    stems = eights[starts] & np.uint64((1 << 8 * _STEM_LETTERS) - 1)
    buckets = (stems * _ODD >> np.uint64(64 - _BUCKET_BITS)).astype(np.int32)
    firsts = starts.searchsorted(np.cumsum([0, *map(len, encoded)])).astype(np.int32)
    counts = sparse.csr_array(
        (np.ones(len(buckets), np.float32), buckets, firsts), (len(texts), 1 << _BUCKET_BITS)
    )
    counts.sum_duplicates()
    return counts


def _vectors(counts: sparse.csr_array, rarities: Floats) -> sparse.csr_array:
    counts.data = (1 + np.log(counts.data)) * rarities.take(counts.indices)
    counts.eliminate_zeros()
    counts.data /= _lengths(counts).repeat(np.diff(counts.indptr))
    return counts


def _lengths(rows: sparse.csr_array) -> Floats:
    return np.sqrt(rows.power(2).sum(axis=1)) + np.float32(1e-9)


def _sums(rows: sparse.csr_array, groups: Ints) -> sparse.csr_array:
    members = np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))
    return sparse.csr_array(members) @ rows
