"""Profiles, and one unknown profile set against every author's at every size in one pass."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from srstylo.attribution.verdicts import Floats
from srstylo.features.ngrams.counts import count_ngrams
from srstylo.features.ngrams.keys import ABSENT, Ints, KeyIndex, Keys, window_keys
from srstylo.features.ngrams.units import Splitter

# What one feature adds to a measure, from its relative frequency in the author's profile and in
# the unknown text's. A feature that a profile lacks has frequency 0 there.
Term = Callable[[Floats, Floats], Floats | float]


class Profile(NamedTuple):
    """The commonest n-grams, commonest first, with their shares of all the n-grams counted."""

    keys: Keys
    frequencies: Floats


def profiles(texts: Iterable[str], split: Splitter, ns: Sequence[int], size: int) -> list[Profile]:
    """One profile of all the texts together for each n."""
    counted = count_ngrams(map(split, texts), max(ns))
    found = []
    for n in ns:
        grams, counts, total = counted.ranked(n, size)
        found.append(Profile(window_keys(grams.ravel(), n, step=n), counts / max(total, 1)))
    return found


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
        index, starts, cells = self._cells_by_feature
        numbers = index.find(profile.keys)
        (ranks,) = (numbers != ABSENT).nonzero()
        numbers = numbers.take(ranks)
        first = starts.take(numbers)
        holders = starts.take(numbers + 1) - first
        ends = holders.cumsum()
        runs = (first + holders - ends).repeat(holders)
        return cells.take(runs + np.arange(len(runs))), ranks.repeat(holders)

    @cached_property
    def _cells_by_feature(self) -> tuple[KeyIndex, Ints, Ints]:
        (cells,) = self.frequencies.ravel().nonzero()
        index = KeyIndex()
        numbers = index.add(self.keys.take(cells))
        starts = np.append(0, np.bincount(numbers).cumsum())
        return index, starts, cells.take(numbers.argsort())


class Pairing:
    """What a measure is given: an unknown text's profile beside every author's.

    Each sum has a row for each profile size, in rising order, and a column for each author. A
    smaller profile is the head of a larger one, so only the shared features are ever visited,
    and those once.
    """

    def __init__(self, candidates: Candidates, unknown: Profile, sizes: Sequence[int]) -> None:
        self._known, self._unknown = candidates.frequencies, unknown.frequencies
        self._sizes = np.array(sizes)
        cells, ranks = candidates.shared_with(unknown)
        authors, known_ranks = np.divmod(cells, self._known.shape[1])
        self._shared = self._known.take(cells), self._unknown.take(ranks)
        # A feature is shared from the first size that is large enough for both profiles to hold it.
        widths = np.diff(
            self._sizes.clip(max=max(self._known.shape[1], len(self._unknown))), prepend=0
        )
        first_size = np.arange(len(sizes)).repeat(widths).take(np.maximum(known_ranks, ranks))
        self._cells = first_size * len(self._known) + authors

    def sum_over_shared(self, term: Term) -> Floats:
        return self._total(term(*self._shared))

    def sum_over_unknown(self, term: Term) -> Floats:
        known, unknown = self._shared
        as_if_none_shared = self._heads(self._unknown[None], lambda alone: term(0 * alone, alone))
        return as_if_none_shared + self._total(term(known, unknown) - term(0 * known, unknown))

    def sum_over_union(self, term: Term) -> Floats:
        known, unknown = self._shared
        as_if_none_shared = self._heads(self._known, lambda alone: term(alone, 0 * alone))
        authors_own = as_if_none_shared - self._total(term(known, 0 * unknown))
        return self.sum_over_unknown(term) + authors_own

    def has_evidence(self) -> np.ndarray:
        """For each size, whether the text shares a feature with anyone."""
        return np.arange(len(self._sizes)) >= self._cells.min(initial=2**62) // len(self._known)

    def _total(self, terms: Floats | float) -> Floats:
        shape = len(self._sizes), len(self._known)
        weights = np.broadcast_to(terms, self._cells.shape)
        return np.bincount(self._cells, weights, shape[0] * shape[1]).reshape(shape).cumsum(axis=0)

    def _heads(self, rows: Floats, term: Callable[[Floats], Floats | float]) -> Floats:
        """The term summed over the head of each row, for each size."""
        running = np.zeros((len(rows), rows.shape[1] + 1))
        running[:, 1:][rows > 0] = term(rows[rows > 0])
        return running.cumsum(axis=1).take(self._sizes, axis=1, mode="clip").T
