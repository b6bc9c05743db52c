"""Profiles, and one unknown profile set against every author's at every size in one pass."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.features.ngrams.counts import count_ngrams
from srstylo.features.ngrams.keys import KeyIndex, Keys, window_keys
from srstylo.features.ngrams.units import Splitter
from srstylo.syllables.word_list import starts_of

# What one feature adds to a measure, from its relative frequency in the author's profile and in
# the unknown text's. A feature that a profile lacks has frequency 0 there.
Term = Callable[[Floats, Floats], Floats | float]


class Profile(NamedTuple):
    """The commonest n-grams, commonest first, with their shares of all the n-grams counted."""

    keys: Keys
    frequencies: Floats


class Profiles(NamedTuple):
    """Several texts' profiles end to end, and the length of each."""

    keys: Keys
    frequencies: Floats
    lengths: Ints

    @classmethod
    def of(cls, each: Sequence[Profile]) -> Self:
        keys, frequencies = map(np.concatenate, zip(*each, strict=True))
        return cls(keys, frequencies, np.array([len(one.keys) for one in each]))


def profiles(texts: Iterable[str], split: Splitter, ns: Sequence[int], size: int) -> list[Profile]:
    """One profile of all the texts together for each n."""
    counted = count_ngrams(map(split, texts), max(ns))
    found = []
    for n in ns:
        grams, counts, total = counted.ranked(n, size)
        found.append(Profile(window_keys(grams.ravel(), n, step=n), counts / max(total, 1)))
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
    def of(cls, authors: Sequence[Profile]) -> Self:
        shape = len(authors), max(len(profile.keys) for profile in authors)
        candidates = cls(np.zeros(shape, np.uint64), np.zeros(shape))
        for at, (keys, frequencies) in enumerate(authors):
            candidates.keys[at, : len(keys)] = keys
            candidates.frequencies[at, : len(keys)] = frequencies
        return candidates

    def shared_with(self, profile: Profile) -> tuple[Ints, Ints]:
        """For each feature in common with an author: its cell here, and its rank in `profile`."""
        held, ranks = self.find(profile.keys)
        rows, columns = self.holdings.authors.take(held), self.holdings.ranks.take(held)
        return rows * self.keys.shape[1] + columns, ranks

    def find(self, keys: Keys) -> tuple[Ints, Ints]:
        """Each holding of any of these keys, and the place of its key."""
        numbers = self.holdings.features.find(keys)
        holders = self.holdings.holders.take(numbers)
        places = np.arange(len(keys)).repeat(holders)
        held = (self.holdings.starts.take(numbers) - starts_of(holders)).take(places)
        held += np.arange(len(held))
        return held, places

    @cached_property
    def unshared(self) -> dict[object, tuple[Floats, Floats]]:
        """Where a `Pairing` keeps the sums that are the same for every unknown text."""
        return {}

    @cached_property
    def holdings(self) -> _Holdings:
        (cells,) = (self.frequencies.ravel() != 0).nonzero()
        index = KeyIndex()
        numbers = index.add(self.keys.take(cells))
        holders = np.append(np.bincount(numbers), 0)  # the last is for ABSENT
        cells = cells.take(numbers.astype(np.min_scalar_type(len(holders))).argsort(kind="stable"))
        authors, ranks = np.divmod(cells, self.keys.shape[1])
        frequencies = self.frequencies.take(cells)
        return _Holdings(index, starts_of(holders), holders, authors, ranks, frequencies)


class Pairing:
    """What a measure is given: an unknown text's profile beside every author's.

    Each sum has a row for each profile size, in rising order, and a column for each author. A
    smaller profile is the head of a larger one, so only the shared features are ever visited,
    and those once. Several unknown texts may be paired at once: their columns follow each other.
    """

    def __init__(
        self, candidates: Candidates, unknown: Profile | Profiles, sizes: Sequence[int]
    ) -> None:
        self._unknown = unknown if isinstance(unknown, Profiles) else Profiles.of([unknown])
        self._candidates, self._sizes = candidates, np.array(sizes)
        lengths, holdings = self._unknown.lengths, candidates.holdings
        authors = len(candidates.keys)
        self._shape = len(sizes), len(lengths) * authors
        self._held, self._places = candidates.find(unknown.keys)
        self._cells = holdings.authors.take(self._held)
        if len(lengths) > 1:
            self._cells += np.arange(0, self._shape[1], authors).repeat(lengths).take(self._places)
        if len(sizes) > 1:
            self._cells += self._first_rows()
        self._over_unknown: dict[Term, Floats] = {}

    def _first_rows(self) -> Ints:
        """Where each shared feature's row starts: the first size at which both profiles hold it."""
        lengths = self._unknown.lengths
        own = np.arange(lengths.sum()) - starts_of(lengths).repeat(lengths)
        ranks = self._candidates.holdings.ranks.take(self._held)
        np.maximum(ranks, own.take(self._places), out=ranks)
        longest = max(self._candidates.keys.shape[1], lengths.max())
        widths = np.diff(self._sizes.clip(max=longest), prepend=0)
        return (np.arange(len(widths)) * self._shape[1]).repeat(widths).take(ranks)

    def sum_over_shared(self, term: Term) -> Floats:
        return self._total(term(*self._shared))

    def sum_over_unknown(self, term: Term) -> Floats:
        if term not in self._over_unknown:
            _, frequencies, lengths = self._unknown
            alone = np.broadcast_to(term(0 * frequencies, frequencies), frequencies.shape)
            as_if_none_shared = self._heads(alone, lengths).repeat(
                len(self._candidates.keys), axis=1
            )
            gains = term(*self._shared) - alone.take(self._places)
            self._over_unknown[term] = as_if_none_shared + self._total(gains)
        return self._over_unknown[term].copy()

    def sum_over_union(self, term: Term) -> Floats:
        unshared, key = self._candidates.unshared, (term, *self._sizes.tolist())
        if key not in unshared:
            unshared.clear()  # a plug-in may bring a new function every time
            unshared[key] = self._unshared(term)
        as_if_none_shared, by_holding = unshared[key]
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
        if self._shape == (1, len(self._candidates.keys)):
            return np.full(self._shape, len(self._held) > 0)
        by_text = self._overlaps.reshape(len(self._sizes), len(self._unknown.lengths), -1)
        return by_text.any(axis=2).repeat(by_text.shape[2], axis=1)

    @cached_property
    def _shared(self) -> tuple[Floats, Floats]:
        unknown = self._unknown.frequencies.take(self._places)
        return self._candidates.holdings.frequencies.take(self._held), unknown

    @cached_property
    def _overlaps(self) -> Floats:
        return self._running(None)

    def _total(self, terms: Floats | float) -> Floats:
        return self._running(terms) if isinstance(terms, np.ndarray) else terms * self._overlaps

    def _running(self, weights: Floats | None) -> Floats:
        totals = np.bincount(self._cells, weights, self._shape[0] * self._shape[1])
        return totals.reshape(self._shape).cumsum(axis=0, dtype=float)

    def _heads(self, terms: Floats, lengths: Ints) -> Floats:
        """The terms of profiles that lie end to end, summed over each one's head for each size."""
        edges = np.minimum(np.append(0, self._sizes[:-1]), lengths[:, None])
        starts = (edges + starts_of(lengths)[:, None]).ravel()
        sums = np.add.reduceat(np.append(terms, 0.0), starts).reshape(edges.shape)
        return np.where(edges < lengths[:, None], sums, 0).cumsum(axis=1).T
