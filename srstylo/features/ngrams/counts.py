"""The n-gram counter.

The window of symbols at every place is packed into integers and sorted. Equal n-grams are then
neighbours, and so are windows that start with the same shorter n-gram: one sort serves every n.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Ints, runs, starts_of
from srstylo.errors import SrstyloError
from srstylo.features.ngrams.alphabets import GAP
from srstylo.features.ngrams.encoding import EncodedTexts
from srstylo.features.ngrams.keys import Symbols

MOST_N = 32
MOST_SIZE = 10**9
# So many symbols of short texts are best counted together, in the processor's cache.
BATCH = 1 << 15

# A longer text is counted in parts, so that memory follows its vocabulary and not its length.
_LONGEST_SORT, _PARTS = 1 << 20, 8


class NgramCounts(NamedTuple):
    """The distinct n-grams of text after text, and how often that text has each.

    An n-gram is given as one of its `places` in the texts' `stream`. `lengths` says how many
    distinct ones each text has, and `totals` how many in all.
    """

    n: int
    places: Ints
    counts: Ints
    lengths: Ints
    totals: Ints

    def grams(self, stream: Symbols) -> Symbols:
        """A row of symbols for each n-gram."""
        return stream.take(self.places[:, None] + np.arange(self.n))

    def commonest(self, size: int) -> "NgramCounts":
        """The `size` commonest of each text, commonest first. Equal ones keep their order."""
        places, counts, lengths = self.places, self.counts, self.lengths
        if len(lengths) == 1 and len(counts) > size:
            common = reaching_top(counts, size)
            places, counts, lengths = places[common], counts[common], np.array([len(common)])
        order = stable_order(counts.max(initial=0) - counts, np.append(0, lengths.cumsum()))
        if (lengths > size).any():
            order = order.take(runs(starts_of(lengths), lengths := np.minimum(lengths, size)))
        return NgramCounts(self.n, places.take(order), counts.take(order), lengths, self.totals)


def check_ngrams(n: object, size: object) -> None:
    for option, value, most in [("n", n, MOST_N), ("size", size, MOST_SIZE)]:
        if not (isinstance(value, Integral) and 1 <= int(value) <= most):
            raise SrstyloError(
                "{option} must be a whole number from 1 to {most:,}, not {value!r}",
                option=option,
                most=most,
                value=value,
            )


def count_ngrams(texts: EncodedTexts, ns: Sequence[int]) -> Iterator[NgramCounts]:
    """For each of the rising `ns`, the n-grams of each text in the order of their symbols.

    Give it one text of any length, or one of `texts.batches(BATCH)`.
    """
    stream = texts.stream()
    symbols = np.append(stream, np.full(ns[-1], GAP, stream.dtype))
    sorter = _Sorter.of(symbols, ns[-1])
    if len(texts) == 1:
        found = sorter.stretch(0, len(stream), ns)
    else:
        edges = np.append(0, (texts.lengths + 1).cumsum())
        found = sorter.distinct(slice(0, len(stream)), None, edges, ns)
    is_unit = symbols != GAP
    has_room, reach = np.ones(len(stream), bool), 0
    for n, (places, counts, edges) in zip(ns, found, strict=True):
        for ahead in range(reach, reach := n):
            has_room &= is_unit[ahead : ahead + len(stream)]
        is_whole = has_room.take(places)
        edges -= np.flatnonzero(~is_whole).searchsorted(edges)
        places, counts = places[is_whole], counts[is_whole]
        totals = np.add.reduceat(np.append(counts, 0), edges[:-1]) * (edges[1:] > edges[:-1])
        yield NgramCounts(n, places, counts, np.diff(edges), totals)


def stable_order(values: Ints, edges: Sequence[int] | Ints) -> Ints:
    """What sorts the values between each two edges. They must leave room for their index's bits.

    Sorting integers that carry their index is several times quicker than `argsort`.
    """
    bits = len(values).bit_length()
    keys = np.left_shift(values, bits, dtype=np.int64)
    keys |= np.arange(len(values))
    for start, end in pairwise(np.asarray(edges).tolist()):
        keys[start:end].sort()
    keys &= (1 << bits) - 1
    return keys


def reaching_top(counts: Ints, size: int) -> Ints:
    """Where the `size` highest counts above 0 are, with those that equal the last of them."""
    (places,) = (counts > 1).nonzero()
    if len(places) < size:
        return np.flatnonzero(counts > 0)
    repeated = counts.take(places)
    return places[repeated >= np.partition(repeated, -size)[-size]]


# The places of distinct windows, their counts, and where each text's start among them.
_Distinct = tuple[Ints, Ints, Ints]


class _Sorter(NamedTuple):
    """Finds equal windows among symbols of so many bits. To it, a gap is a symbol like any."""

    symbols: Symbols
    bits: int

    @classmethod
    def of(cls, symbols: Symbols, n: int) -> "_Sorter":
        top = int(symbols.max())
        if 255 < top < len(symbols) and n * top.bit_length() + len(symbols).bit_length() > 63:
            # Few of the characters are in use, and as their ranks more fit into one integer.
            is_used = np.zeros(top + 1, bool)
            is_used[symbols] = True
            top = int(is_used.sum()) - 1
            symbols = (is_used.cumsum() - 1).astype(np.min_scalar_type(top))[symbols]
        return cls(symbols, max(top.bit_length(), 1))

    def stretch(self, start: int, end: int, ns: Sequence[int]) -> Iterator[_Distinct]:
        """The windows that start in a stretch of one text."""
        if end - start <= _LONGEST_SORT:
            return self.distinct(slice(start, end), None, np.array([0, end - start]), ns)
        step = max(-(-(end - start) // _PARTS), _LONGEST_SORT)
        cuts = pairwise([*range(start, end, step), end])
        parts = [next(self.stretch(*cut, ns[-1:])) for cut in cuts]
        places, counts, _ = map(np.concatenate, zip(*parts, strict=True))
        return self.distinct(places, counts, np.array([0, len(places)]), ns)

    def distinct(
        self, places: slice | Ints, weights: Ints | None, edges: Ints, ns: Sequence[int]
    ) -> Iterator[_Distinct]:
        """The windows at these places, which `edges` part into texts. Each counts as its weight."""
        size = int(edges[-1])
        width = (63 - size.bit_length()) // self.bits
        spans = [range(at, min(at + width, ns[-1])) for at in range(0, ns[-1], width)]
        columns = [self._packed(places, span) for span in spans]
        # A long window is several integers, and is sorted by the last of them first.
        order = stable_order(columns[-1], edges)
        for column in reversed(columns[:-1]):
            order = order.take(stable_order(column.take(order), edges))
        for at, column in enumerate(columns):
            in_order = column.take(order)
            columns[at] = in_order[1:] ^ in_order[:-1]
        running = None if weights is None else np.append(0, weights.take(order).cumsum())
        places = order + places.start if isinstance(places, slice) else places.take(order)
        is_first, settled = np.zeros(size + 1, bool), 0
        is_first[edges] = True
        for n in ns:
            for span, changes in zip(spans, columns, strict=True):
                if span.start < n and settled < span.stop:
                    is_first[1:-1] |= changes >= 1 << self.bits * max(span.stop - n, 0)
            settled = n
            (firsts,) = is_first.nonzero()
            counts = np.diff(firsts if running is None else running.take(firsts))
            yield places.take(firsts[:-1]), counts, firsts.searchsorted(edges)

    def _packed(self, places: slice | Ints, span: range) -> Ints:
        packed = self.symbols[span.start :][places].astype(np.int64)
        for ahead in span[1:]:
            packed <<= self.bits
            packed |= self.symbols[ahead:][places]
        return packed
