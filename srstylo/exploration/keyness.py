"""How much more one group of texts uses each term than another does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.exploration.resemblance import numbered

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# The log-likelihood that chance exceeds once in a thousand.
SIGNIFICANT = 10.83
# A habit keeps at least this much of its lead without the sources that add most to it.
_LEAD_KEPT = 1 / 3
_MANY_SOURCES = 8
_TERMS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Side:
    """A group of texts in pieces, which are some `rows` of a `table` that all the sides share.

    A piece is one of Zeta's segments, or what is left of a text after them. A column is a term.
    """

    name: str
    table: "csr_array"
    rows: Ints
    lengths: Ints
    is_segment: np.ndarray
    works: list[object]
    authors: list[object]

    @cached_property
    def size(self) -> int:
        return int(self.lengths.sum())

    @cached_property
    def totals(self) -> Floats:
        return np.asarray(np.bincount(self.rows, minlength=self.table.shape[0]) @ self.table)

    @property
    def rates(self) -> Floats:
        return self.totals / self.size

    @cached_property
    def segment_shares(self) -> Floats:
        """The share of the segments that have each term."""
        segments, having = self.rows[self.is_segment], np.zeros(self.table.shape[1])
        for run in _runs(self.lengths[self.is_segment]):
            having += np.bincount(self.table[segments[run]].indices, minlength=len(having))
        return having / len(segments)

    @property
    def work_counts(self) -> Ints:
        """How many works have each term."""
        return self._over_works[0]

    @property
    def dispersion(self) -> Floats:
        """Gries 2008's DP over the works: 0 for a term spread evenly, near 1 for a lone spot."""
        return self._over_works[1]

    @cached_property
    def lowest_rates(self) -> Floats:
        """Each term's rate without the author who adds most to it, or of many authors the two.

        On a side with one author, works take the place of authors.
        """
        sources = self.authors if len(set(self.authors)) > 1 else self.works
        if (count := len(set(sources))) == 1:
            return self.rates
        kept: list[Any] = [np.zeros(0, np.int32), np.zeros(0), np.zeros(0)]
        for more in self._summed(sources):
            terms, counts, lengths = (np.append(*both) for both in zip(kept, more, strict=True))
            order = np.lexsort(((self.totals[terms] - counts) / (self.size - lengths), terms))
            rank = np.arange(len(order)) - np.searchsorted(terms[order], terms[order])
            out = order[rank < (2 if count >= _MANY_SOURCES else 1)]
            kept = [terms[out], counts[out], lengths[out]]
        terms, counts, lengths = kept
        uses, size = (np.bincount(terms, it, len(self.totals)) for it in (counts, lengths))
        return (self.totals - uses) / (self.size - size)

    @cached_property
    def _over_works(self) -> tuple[Ints, Floats]:
        works, overlap = np.zeros(len(self.totals), np.intp), np.zeros(len(self.totals))
        for terms, counts, lengths in self._summed(self.works):
            works += np.bincount(terms, minlength=len(works))
            np.add.at(overlap, terms, np.minimum(counts / self.totals[terms], lengths / self.size))
        return works, (1 - overlap).clip(0)

    def _summed(self, sources: list[object]) -> Iterator[tuple[Ints, Floats, Floats]]:
        """For each term in each source that has it: the term, its count, the source's length.

        They come for some sources after others, since an archive has many millions.
        """
        from scipy.sparse import csr_array

        numbers = numbered(sources)
        cells = numbers.astype(np.int32), self.rows.astype(np.int32)  # or SciPy widens the table's
        pieces = csr_array((np.ones(len(numbers)), cells), (numbers.max() + 1, self.table.shape[0]))
        lengths = np.bincount(numbers, self.lengths)
        for run in _runs(lengths):
            sums = (pieces[run] @ self.table).tocoo()
            yield sums.col, sums.data, lengths[run][sums.row]


def _runs(lengths: Floats | Ints) -> Iterator[slice]:
    """Neighbours whose lengths add up to about `_TERMS_AT_ONCE`."""
    starts = np.flatnonzero(np.diff(lengths.cumsum() // _TERMS_AT_ONCE, prepend=-1))
    return map(slice, starts, [*starts[1:], None])


def zeta(one: Side, other: Side) -> Floats:
    """Craig's Zeta, from -1 to 1: the difference in the share of segments that have the term.

    Craig and Kinney 2009 add 1, for a scale from 0 to 2.
    """
    return one.segment_shares - other.segment_shares


def log_likelihood(one: Side, other: Side) -> Floats:
    """Dunning 1993's G² over the term and all other terms, on the two sides."""
    shared = (one.totals + other.totals) / (one.size + other.size)
    total = np.zeros(len(shared))
    for side in (one, other):
        for observed, share in [(side.totals, shared), (side.size - side.totals, 1 - shared)]:
            seen = observed > 0
            total[seen] += 2 * observed[seen] * np.log(observed[seen] / (side.size * share[seen]))
    return total.clip(0)


def log_ratio(one: Side, other: Side) -> Floats:
    """Hardie 2014's effect size: 1 is twice the rate, 2 four times. No use counts as a half."""
    rates = [np.maximum(side.totals, 0.5) / side.size for side in (one, other)]
    return np.log2(rates[0] / rates[1])


def rests_on_few_sources(one: Side, other: Side) -> np.ndarray:
    """Which terms owe most of their lead on the first side to one or two authors or works."""
    lead = one.rates - other.rates
    return (lead > 0) & (one.lowest_rates - other.rates < _LEAD_KEPT * lead)
