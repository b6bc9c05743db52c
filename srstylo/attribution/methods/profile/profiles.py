"""Profiles, and unknown profiles set against every author's at every size in one pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints, runs, starts_of
from srstylo.features.ngrams.counts import count_ngrams, stable_order
from srstylo.features.ngrams.encoding import EncodedTexts
from srstylo.features.ngrams.keys import ABSENT, KeyIndex, Keys, window_keys

# What one feature adds to a measure, from its relative frequency in the author's profile and in
# the unknown text's. A feature that a profile lacks has frequency 0 there.
Term = Callable[[Floats, Floats], Floats | float]


class Profiles(NamedTuple):
    """Some texts' profiles end to end, and the length of each.

    A profile is the commonest n-grams, commonest first, with their shares of all the n-grams.
    """

    keys: Keys
    frequencies: Floats
    lengths: Ints


def profiles(texts: EncodedTexts, ns: Sequence[int], size: int) -> list[Profiles]:
    """For each n, the profile of each text. Equally common n-grams are in their symbols' order."""
    codes, found = texts.alphabet.codes(texts.stream()), []
    for counted in count_ngrams(texts, ns):
        n, places, counts, lengths, totals = counted.commonest(size)
        keys = window_keys(codes, n, places=places)
        found.append(Profiles(keys, counts / totals.astype(float).repeat(lengths), lengths))
    return found


class _Holdings(NamedTuple):
    """The filled cells of the authors' profiles, with those of one feature next to each other."""

    features: KeyIndex
    starts: Ints
    holders: Ints
    authors: Ints
    ranks: Ints
    frequencies: Floats


@dataclass(frozen=True)
class Candidates:
    """The authors' profiles, a row each. A short profile is filled out with zeros."""

    keys: Keys
    frequencies: Floats

    @classmethod
    def of(cls, authors: Sequence[Profiles]) -> Self:
        shape = len(authors), max(len(profile.keys) for profile in authors)
        candidates = cls(np.zeros(shape, np.uint64), np.zeros(shape))
        for at, (keys, frequencies, _) in enumerate(authors):
            candidates.keys[at, : len(keys)] = keys
            candidates.frequencies[at, : len(keys)] = frequencies
        return candidates

    def frequencies_of(self, keys: Keys) -> Floats:
        """By key and author, the frequency in that author's profile."""
        places, holders, held = self.find(keys)
        table = np.zeros((len(keys), len(self.keys)))
        authors = self.holdings.authors.take(held)
        table[places.repeat(holders), authors] = self.holdings.frequencies.take(held)
        return table

    def find(self, keys: Keys) -> tuple[Ints, Ints, Ints]:
        """The places of the keys that someone holds, how many hold each, and those holdings."""
        numbers = self.holdings.features.find(keys)
        (places,) = (numbers != ABSENT).nonzero()
        numbers = numbers.take(places)
        holders = self.holdings.holders.take(numbers)
        return places, holders, runs(self.holdings.starts.take(numbers), holders)

    def first_rows(self, sizes: tuple[int, ...]) -> Ints:
        """For each holding, the first of these sizes at which its author's profile has it."""
        if sizes not in self._first_rows:
            rows = _rows_by_rank(sizes, self.keys.shape[1])
            self._first_rows[sizes] = rows.take(self.holdings.ranks)
        return self._first_rows[sizes]

    @cached_property
    def _first_rows(self) -> dict[tuple[int, ...], Ints]:
        return {}

    @cached_property
    def unshared(self) -> dict[object, tuple[Floats, Floats]]:
        """Where a `Pairing` keeps the sums that are the same for every unknown text."""
        return {}

    @cached_property
    def holdings(self) -> _Holdings:
        (cells,) = (self.frequencies.ravel() != 0).nonzero()
        index = KeyIndex()
        numbers = index.add(self.keys.take(cells))
        holders = np.bincount(numbers)
        cells = cells.take(stable_order(numbers, [0, len(numbers)]))
        authors, ranks = np.divmod(cells.astype(np.int32), self.keys.shape[1])
        # Looking these up takes most of a sweep's time, and narrow ones stay in the cache.
        authors = authors.astype(np.min_scalar_type(-len(self.keys)))
        frequencies = self.frequencies.take(cells)
        return _Holdings(index, starts_of(holders), holders, authors, ranks, frequencies)


class Pairing:
    """What a measure is given: an unknown text's profile beside every author's.

    Each sum has a row for each profile size, in rising order, and a column for each author. A
    smaller profile is the head of a larger one, so only the shared features are ever visited,
    and those once. Several unknown texts may be paired at once: their columns follow each other.
    """

    def __init__(self, candidates: Candidates, unknown: Profiles, sizes: Sequence[int]) -> None:
        self._candidates, self._unknown, self._sizes = candidates, unknown, tuple(sizes)
        lengths, authors = unknown.lengths, len(candidates.keys)
        self._shape = len(lengths), authors, len(sizes)
        self._places, self._holders, self._held = candidates.find(unknown.keys)
        # A shared feature's cell is that of its text, its author and the first size at which both
        # profiles hold it.
        starts = starts_of(lengths)
        shared = np.diff(self._places.searchsorted(starts), append=len(self._places))
        own = _rows_by_rank(sizes, lengths.max()).take(self._places - starts.repeat(shared))
        rows = candidates.first_rows(self._sizes).take(self._held)
        np.maximum(rows, own.repeat(self._holders), out=rows)
        self._cells = np.multiply(
            candidates.holdings.authors.take(self._held), len(sizes), dtype=np.intp
        )
        self._cells += rows
        by_text = np.append(0, self._holders.cumsum()).take(np.append(0, shared.cumsum()))
        if len(lengths) > 1:
            self._cells += (np.arange(len(lengths)) * authors * len(sizes)).repeat(np.diff(by_text))
        self._first_evidence = np.full(len(lengths), len(sizes))
        self._first_evidence[shared > 0] = np.minimum.reduceat(rows, by_text[:-1][shared > 0])
        self._over_unknown: dict[Term, Floats] = {}

    def sum_over_shared(self, term: Term) -> Floats:
        return self._total(term(*self._shared))

    def sum_over_unknown(self, term: Term) -> Floats:
        if term not in self._over_unknown:
            _, frequencies, lengths = self._unknown
            alone = np.broadcast_to(term(0 * frequencies, frequencies), frequencies.shape)
            as_if_none_shared = self._heads(alone, lengths).repeat(
                len(self._candidates.keys), axis=1
            )
            gains = term(*self._shared) - alone.take(self._places).repeat(self._holders)
            self._over_unknown[term] = as_if_none_shared + self._total(gains)
        return self._over_unknown[term].copy()

    def sum_over_union(self, term: Term) -> Floats:
        unshared, key = self._candidates.unshared, (term, *self._sizes)
        if (sums := unshared.get(key)) is None:
            unshared.clear()  # a plug-in may bring a new function every time
            sums = unshared[key] = self._unshared(term)
        as_if_none_shared, by_holding = sums
        shared = by_holding.take(self._held)
        authors_own = np.tile(as_if_none_shared, len(self._unknown.lengths)) - self._total(shared)
        return self.sum_over_unknown(term) + authors_own

    def _unshared(self, term: Term) -> tuple[Floats, Floats]:
        """The authors' terms if they shared nothing: summed by size, and for each holding."""
        rows = self._candidates.frequencies
        own, held = rows[rows > 0], self._candidates.holdings.frequencies
        alone = np.broadcast_to(term(own, 0 * own), own.shape)
        sums = self._heads(alone, np.count_nonzero(rows, axis=1))
        return sums, np.full(held.shape, term(held, 0 * held))

    def has_evidence(self) -> np.ndarray:
        """For each size and column, whether the text shares a feature with anyone."""
        by_text = np.arange(len(self._sizes))[:, None] >= self._first_evidence
        return by_text.repeat(len(self._candidates.keys), axis=1)

    @cached_property
    def _shared(self) -> tuple[Floats, Floats]:
        unknown = self._unknown.frequencies.take(self._places).repeat(self._holders)
        return self._candidates.holdings.frequencies.take(self._held), unknown

    @cached_property
    def _overlaps(self) -> Floats:
        return self._running(None)

    def _total(self, terms: Floats | float) -> Floats:
        return self._running(terms) if isinstance(terms, np.ndarray) else terms * self._overlaps

    def _running(self, weights: Floats | None) -> Floats:
        totals = np.bincount(self._cells, weights, prod(self._shape))
        return totals.reshape(-1, len(self._sizes)).T.cumsum(axis=0, dtype=float)

    def _heads(self, terms: Floats, lengths: Ints) -> Floats:
        """The terms of profiles that lie end to end, summed over each one's head for each size."""
        edges = np.minimum([0, *self._sizes[:-1]], lengths[:, None])
        starts = (edges + starts_of(lengths)[:, None]).ravel()
        sums = np.add.reduceat(np.append(terms, 0.0), starts).reshape(edges.shape)
        return np.where(edges < lengths[:, None], sums, 0).cumsum(axis=1).T


def _rows_by_rank(sizes: Sequence[int], length: int) -> Ints:
    """For each rank in a profile of this length, the first of the sizes that reaches it."""
    rows = np.arange(len(sizes), dtype=np.min_scalar_type(-len(sizes)))
    return rows.repeat(np.diff(np.minimum([0, *sizes[:-1], length], length)))
