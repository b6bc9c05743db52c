"""Profiles of a whole experiment's texts, from n-grams that fit into one integer each.

Such integers sort as the n-grams' bytes do, and a shorter n-gram is the high bits of a longer one.
So one sort serves every n and every size, and for an author also every fold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from srstylo.attribution.profile.profiles import Profile, Profiles
from srstylo.features.ngrams.keys import Ints, Keys
from srstylo.syllables.word_list import runs, starts_of

# An integer's other bits hold a text's place in its batch, or a role in the splits.
TAG_BITS = 8
MOST_BITS = 63 - TAG_BITS

_SYMBOLS_AT_ONCE = 1 << 20
# Odd, so that no two n-grams get one key. It spreads them over a hash table.
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class SymbolTexts(Protocol):
    """Texts as symbols from 1 up, in the order of the bytes that they stand for."""

    bits: int
    # Of each text, in any unit that grows with its symbols.
    lengths: Ints

    def symbols(self, places: Ints) -> tuple[Ints, Ints]:
        """The symbols of these texts end to end, and how many each text has."""


@dataclass(frozen=True)
class PackedNgrams:
    """`ns` are in rising order. A profile keeps the `size` commonest n-grams."""

    texts: SymbolTexts
    ns: Sequence[int]
    size: int

    def each(self, places: Ints) -> list[Profiles]:
        """For each n, the profile of each of these texts, which are at most 2**TAG_BITS."""
        windows, lengths = self._windows(places)
        width = self.ns[-1] * self.texts.bits
        windows |= (np.arange(len(places)) << width).repeat(lengths)
        windows.sort()
        found = []
        for n, grams, edges in self._runs(windows):
            owners, counts = grams >> n * self.texts.bits, np.diff(edges)
            counts *= self._is_whole(grams)
            top = int(counts.max(initial=0)) + 1
            rank = (owners * top + (top - 1 - counts)).astype(np.min_scalar_type(len(places) * top))
            # Each text has as many cut-off n-grams as it has places too near its end.
            bounds = owners.searchsorted(np.arange(len(places) + 1))
            kept = np.minimum(np.diff(bounds) - np.minimum(lengths, n - 1), self.size)
            best = rank.argsort(kind="stable").take(runs(bounds[:-1], kept))
            keys = _keys(grams.take(best) & ((1 << n * self.texts.bits) - 1))
            found.append(Profiles(keys, counts.take(best) / (lengths - n + 1).repeat(kept), kept))
        return found

    def together(self, places: Ints, used: np.ndarray) -> list[list[Profile]]:
        """For each row of `used`, which flags some of these texts, their joint profile by n."""
        patterns, roles = np.unique(used, axis=1, return_inverse=True)
        tagged, counts = self._counted(places, roles.ravel())
        roles, windows = tagged & ((1 << TAG_BITS) - 1), tagged >> TAG_BITS
        levels = [
            (grams[whole], edges[:-1][whole], edges[1:][whole])
            for _, grams, edges in self._runs(windows)
            for whole in [self._is_whole(grams)]
        ]
        found = []
        running = np.zeros(len(counts) + 1, np.int64)
        for pattern in patterns:
            np.cumsum(counts * pattern.take(roles), out=running[1:])
            found.append(
                [self._profile(grams, running.take(b) - running.take(a)) for grams, a, b in levels]
            )
        return found

    def _profile(self, grams: Ints, counts: Ints) -> Profile:
        least = 1
        if len(counts) > self.size:
            at_least = np.bincount(counts.clip(max=1000))[::-1].cumsum()
            least = max(len(at_least) - 1 - int(at_least.searchsorted(self.size)), 1)
        (common,) = (counts >= least).nonzero()
        own = counts.take(common)
        top = own.max(initial=0)
        best = (top - own).astype(np.min_scalar_type(top)).argsort(kind="stable")[: self.size]
        return Profile(_keys(grams.take(common.take(best))), own.take(best) / max(counts.sum(), 1))

    def _counted(self, places: Ints, roles: Ints) -> tuple[Ints, Ints]:
        """The distinct windows, each with its text's role in the low bits, and their counts."""
        parts = []
        for batch in in_batches(self.texts.lengths.take(places), _SYMBOLS_AT_ONCE, len(places)):
            windows, lengths = self._windows(places[batch])
            windows <<= TAG_BITS
            windows |= roles[batch].repeat(lengths)
            windows.sort()
            edges = _edges(windows)
            parts.append((windows.take(edges[:-1]), np.diff(edges)))
        if len(parts) == 1:
            return parts[0]
        windows, counts = map(np.concatenate, zip(*parts, strict=True))
        order = windows.argsort(kind="stable")
        starts = _edges(windows := windows.take(order))[:-1]
        return windows.take(starts), np.add.reduceat(counts.take(order), starts)

    def _windows(self, places: Ints) -> tuple[Ints, Ints]:
        """The longest n-gram at every symbol, filled out with zeros where its text ends."""
        symbols, lengths = self.texts.symbols(places)
        windows, ends = symbols.astype(np.int64), lengths.cumsum()
        for ahead in range(1, self.ns[-1]):
            windows <<= self.texts.bits
            windows[:-ahead] |= symbols[ahead:]
        for left in range(1, self.ns[-1]):
            windows[ends[lengths >= left] - left] &= -1 << (self.ns[-1] - left) * self.texts.bits
        return windows, lengths

    def _runs(self, windows: Ints) -> Iterator[tuple[int, Ints, Ints]]:
        """For each n, the distinct n-grams in sorted windows, and the edges of their runs."""
        for n in self.ns:
            grams = windows >> (self.ns[-1] - n) * self.texts.bits
            edges = _edges(grams)
            yield n, grams.take(edges[:-1]), edges

    def _is_whole(self, grams: Ints) -> np.ndarray:
        return grams & ((1 << self.texts.bits) - 1) != 0


def in_batches(lengths: Ints, room: int, most: int) -> Iterator[slice]:
    """Runs of at most `most` items, each about as long in all as `room`."""
    start, batch = 0, starts_of(lengths) // room
    while start < len(lengths):
        end = min(int(batch.searchsorted(batch[start], side="right")), start + most)
        yield slice(start, end)
        start = end


def _edges(values: Ints) -> Ints:
    """Where each run of equal values starts, and where the last one ends."""
    differs = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:-1])
    return differs.nonzero()[0]


def _keys(grams: Ints) -> Keys:
    return grams.view(np.uint64) * _SCRAMBLE
