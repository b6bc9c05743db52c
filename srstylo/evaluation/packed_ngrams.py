"""Profiles of a whole experiment's texts, from n-grams that fit into one integer each.

Such integers sort as the n-grams' bytes do, and a shorter n-gram is the high bits of a longer one.
So one sort serves every n and every size, and for an author also every fold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.methods.profile.profiles import Profile, Profiles
from srstylo.features.ngrams.keys import Keys
from srstylo.syllables.word_list import runs, starts_of

# An integer's other bits hold a text's place in its batch, or a role in the splits.
TAG_BITS = 8
MOST_BITS = 63 - TAG_BITS

_SYMBOLS_AT_ONCE = 1 << 20
_NONE = np.zeros(0, np.int64)
# Odd, so that no two n-grams get one key. It spreads them over a hash table.
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class SymbolTexts(Protocol):
    """Texts as symbols from 1 up, in the order of the bytes that they stand for."""

    bits: int
    # Of each text, in any unit that grows with its symbols.
    lengths: Ints

    def symbols(self, places: Ints) -> tuple[Ints, Ints]:
        """The symbols of these texts end to end, and how many each text has."""


class _Ranking(NamedTuple):
    """The commonest n-grams so far, commonest first, and the count of all n-grams."""

    grams: Ints
    counts: Ints
    total: int

    @classmethod
    def empty(cls) -> Self:
        return cls(_NONE, _NONE, 0)

    def joined(self, grams: Ints, counts: Ints, size: int) -> "_Ranking":
        """With more n-grams, which come later in byte order and so lose a tie."""
        total, least = self.total + int(counts.sum()), 1
        if len(counts) > size:
            at_least = np.bincount(np.minimum(counts, 1000))[::-1].cumsum()
            least = max(len(at_least) - 1 - int(at_least.searchsorted(size)), 1)
        (common,) = (counts >= least).nonzero()
        grams = np.concatenate([self.grams, grams.take(common)])
        counts = np.concatenate([self.counts, counts.take(common)])
        top = counts.max(initial=0)
        best = (top - counts).astype(np.min_scalar_type(top)).argsort(kind="stable")[:size]
        return _Ranking(grams.take(best), counts.take(best), total)

    def profile(self) -> Profile:
        return Profile(_keys(self.grams), self.counts / max(self.total, 1))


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
        found = [[_Ranking.empty() for _ in self.ns] for _ in patterns]
        for tagged, counts in self._counted(places, roles.ravel()):
            roles = tagged & ((1 << TAG_BITS) - 1)
            levels = [
                (grams[whole], edges[:-1][whole], edges[1:][whole])
                for _, grams, edges in self._runs(tagged >> TAG_BITS)
                for whole in [self._is_whole(grams)]
            ]
            running = np.zeros(len(counts) + 1, np.int64)
            for pattern, own in zip(patterns, found, strict=True):
                np.cumsum(counts * pattern.take(roles), out=running[1:])
                for at, (grams, starts, ends) in enumerate(levels):
                    uses = running.take(ends) - running.take(starts)
                    own[at] = own[at].joined(grams, uses, self.size)
        return [[one.profile() for one in own] for own in found]

    def _counted(self, places: Ints, roles: Ints) -> Iterator[tuple[Ints, Ints]]:
        """The distinct windows, each with its text's role in the low bits, and their counts.

        They come in order, a range of first symbols at a time, so that little memory is needed.
        """
        parts = []
        for batch in in_batches(self.texts.lengths.take(places), _SYMBOLS_AT_ONCE, len(places)):
            windows, lengths = self._windows(places[batch])
            windows <<= TAG_BITS
            windows |= roles[batch].repeat(lengths)
            windows.sort()
            edges = _edges(windows)
            parts.append((windows.take(edges[:-1]), np.diff(edges).astype(np.int32)))
        if len(parts) == 1:
            yield parts[0]
            return
        low_bits = (self.ns[-1] - 1) * self.texts.bits + TAG_BITS
        longest = max((windows for windows, _ in parts), key=len)
        steps = longest[:: len(longest) // (2 * len(parts)) + 1]
        limits = [*np.unique(steps >> low_bits << low_bits)[1:], np.iinfo(np.int64).max]
        for low, high in pairwise([0, *limits]):
            spans = [(slice(*own.searchsorted([low, high])), own, uses) for own, uses in parts]
            windows = np.concatenate([own[span] for span, own, _ in spans])
            counts = np.concatenate([uses[span] for span, _, uses in spans], dtype=np.int64)
            order = windows.argsort(kind="stable")
            starts = _edges(windows := windows.take(order))[:-1]
            yield windows.take(starts), np.add.reduceat(counts.take(order), starts)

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
