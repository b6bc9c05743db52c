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
    """How many of the `slices` hold each stem, and for each writer the sum of their slices' rows.

    A row is scaled by its length with the stems' rarities, but the rarities are not yet in it.
    """

    slices: int
    holders: Ints
    centroids: sparse.csr_array

    @classmethod
    def learn(cls, slices: Sequence[str], writers: Ints) -> tuple[Self, sparse.csr_array]:
        """The writers' subjects, and the row of each bare slice."""
        rows = _damped_counts(slices)
        holders = np.bincount(rows.indices, minlength=rows.shape[1]).astype(np.int32)
        lengths = _lengths(rows, _rarities(holders.take(rows.indices), len(slices)))
        rows.data /= np.maximum(lengths, 1).repeat(np.diff(rows.indptr))
        return cls(len(slices), holders, _sums(rows, writers)), rows

    def likeness(self, texts: Sequence[str]) -> Floats:
        """The cosine of each bare text with each writer's subject."""
        counts = _damped_counts(texts)
        queries = self._queries(counts, self.holders.take(counts.indices))
        return (self.centroids @ queries.T).toarray().T / self._length_of(self.centroids)

    def held_out_likeness(
        self, slices: sparse.csr_array, units: Ints, texts: Sequence[str], writer: Ints, unit: Ints
    ) -> Floats:
        """As `likeness`, were the unit that each text is from not known.

        `units` gives each slice's unit, and `writer` and `unit` each text's.
        """
        counts, by_unit = _damped_counts(texts), _sums(slices, units)
        # Its own unit would make a text's stems seem commoner than a new text's are.
        own_holders = _sums(slices.sign(), units).sorted_indices()
        cells = unit.repeat(np.diff(counts.indptr)), counts.indices
        taken = own_holders[cells] if counts.nnz else 0
        queries = self._queries(counts, self.holders.take(counts.indices) - taken)
        products, own = (queries @ self.centroids.T).toarray(), (np.arange(len(texts)), writer)
        products[own] -= (queries @ by_unit.T).toarray()[own[0], unit]
        lengths = np.tile(self._length_of(self.centroids), (len(texts), 1))
        shared = (self._weighted(by_unit) @ self._weighted(self.centroids).T).toarray()
        rest = lengths[own] ** 2 - 2 * shared[unit, writer] + self._length_of(by_unit)[unit] ** 2
        lengths[own] = np.sqrt(np.maximum(rest, 1))
        return products / lengths

    def _queries(self, counts: sparse.csr_array, holders: Ints) -> sparse.csr_array:
        """The texts' vectors, with the rarities that the centroids lack."""
        rarities = _rarities(holders, self.slices)
        counts.data *= rarities**2 / _lengths(counts, rarities).repeat(np.diff(counts.indptr))
        counts.eliminate_zeros()
        return counts

    def _weighted(self, rows: sparse.csr_array) -> sparse.csr_array:
        values = rows.data * _rarities(self.holders.take(rows.indices), self.slices)
        return sparse.csr_array((values, rows.indices, rows.indptr), rows.shape)

    def _length_of(self, rows: sparse.csr_array) -> Floats:
        return _lengths(self._weighted(rows))

    def state(self, writers: int) -> dict[str, Any]:
        """What is needed to compare texts with the first so many writers."""
        rows, (seen,) = self.centroids[:writers], self.holders.nonzero()
        return {
            "slices": self.slices,
            "stems": seen.astype(np.int32),
            "holders": self.holders[seen],
            "centroids": (rows.data, rows.indices, rows.indptr),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        holders = np.zeros(1 << _BUCKET_BITS, np.int32)
        holders[state["stems"]] = state["holders"]
        shape = len(state["centroids"][2]) - 1, len(holders)
        return cls(state["slices"], holders, sparse.csr_array(state["centroids"], shape))


def _damped_counts(texts: Sequence[str]) -> sparse.csr_array:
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
    counts.data = 1 + np.log(counts.data)
    return counts


def _rarities(holders: Ints, slices: int) -> Floats:
    inverse = np.log((1 + slices) / (1 + holders), dtype=np.float32)
    return (1 + inverse) * (holders <= max(_COMMON_SHARE * slices, 2))


def _lengths(rows: sparse.csr_array, factors: Floats | float = 1) -> Floats:
    squares = sparse.csr_array(((rows.data * factors) ** 2, rows.indices, rows.indptr), rows.shape)
    return np.sqrt(squares.sum(axis=1)) + np.float32(1e-9)


def _sums(rows: sparse.csr_array, groups: Ints) -> sparse.csr_array:
    members = np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))
    return sparse.csr_array(members) @ rows
