"""Counting the n-grams of a stream of texts, in memory that follows the vocabulary."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from srstylo.arrays import Ints
from srstylo.errors import SrstyloError
from srstylo.features.ngrams.keys import ABSENT, CHUNK, KeyIndex, Symbols, window_keys
from srstylo.features.ngrams.units import Alphabet, Units, gap

MOST_N = 32
MOST_SIZE = 10**9


@dataclass(frozen=True)
class NgramCounts:
    """How often each window of symbols occurs. One count serves every n up to the window's.

    Windows at the end of a text are filled with the gap symbol, so that their heads still count
    as shorter n-grams.
    """

    windows: Symbols
    counts: Ints
    alphabet: Alphabet

    def ranked(self, n: int, size: int = MOST_SIZE) -> tuple[Symbols, Ints, int]:
        """The `size` commonest n-grams as rows, their counts, and the count of all n-grams.

        Equal counts are in byte order.
        """
        order, running, shared, filled = self._sorted
        (starts,) = (shared < n).nonzero()
        counts = np.diff(running.take(starts))
        counts *= filled.take(starts[:-1]) >= n
        best = _largest(counts, min(size, int(np.count_nonzero(counts))))
        grams = self.windows.take(order.take(starts.take(best)), axis=0)[:, :n]
        return grams, counts.take(best), int(counts.sum())

    @cached_property
    def _sorted(self) -> tuple[Ints, Ints, Ints, Ints]:
        """In byte order, windows that start with the same n-gram are neighbours, whatever n is.

        Gives that order, the running count along it, how many symbols each window shares with
        the one before, and how many it has before a gap.
        """
        columns = np.ascontiguousarray(self.alphabet.sortable(self.windows).T)
        order = np.lexsort(columns[::-1])
        columns = columns.take(order, axis=1)
        shared = np.zeros(len(order) + 1, np.int8)
        shared[1:-1] = _leading(columns[:, 1:] == columns[:, :-1])
        filled = _leading(np.not_equal(self.windows.T, gap(self.windows))).take(order)
        return order, np.append(0, self.counts.take(order).cumsum()), shared, filled


def check_ngrams(n: object, size: object) -> None:
    for option, value, most in [("n", n, MOST_N), ("size", size, MOST_SIZE)]:
        if not (isinstance(value, Integral) and 1 <= int(value) <= most):
            raise SrstyloError(
                "{option} must be a whole number from 1 to {most:,}, not {value!r}",
                option=option,
                most=most,
                value=value,
            )


def count_ngrams(texts: Iterable[Units], n: int) -> NgramCounts:
    """Count the windows of n units in all the texts together. None spans two texts."""
    alphabet, index = Alphabet(), KeyIndex()
    counts: Ints = np.zeros(0, np.int64)
    windows: list[Symbols] = []
    for symbols in _chunks(map(alphabet.encode, texts), n):
        new: list[Ints] = []
        numbers = index.add(window_keys(symbols, n), new)
        rows = np.ndarray(len(numbers), f"V{n * symbols.itemsize}", symbols, 0, symbols.strides)
        windows += (rows[places].view(symbols.dtype) for places in new)
        counts = tallied(counts, numbers)
    flat = np.concatenate(windows) if windows else np.zeros(0, np.uint8)
    return NgramCounts(flat.reshape(-1, n), counts[: len(index)], alphabet)


def tallied(counts: Ints, numbers: Ints) -> Ints:
    """The counts with these numbers counted in, grown if need be. ABSENT is not counted."""
    if (needed := numbers.max(initial=0) + 2) > len(counts):
        counts = np.append(counts, np.zeros(needed, np.int64))
    np.add.at(counts, numbers, 1)
    counts[ABSENT] = 0
    return counts


def _chunks(texts: Iterable[Symbols], n: int) -> Iterator[Symbols]:
    """The texts end to end with gaps between, cut so that each window is in one chunk."""
    waiting: list[Symbols] = []
    length = 0
    for symbols in texts:
        waiting += [symbols, np.full(n - 1, gap(symbols), symbols.dtype)]
        length += len(symbols) + n - 1
        if length >= CHUNK + n:
            joined = np.concatenate(waiting)
            end = (length - n) // CHUNK * CHUNK
            yield from (joined[at : at + CHUNK + n - 1] for at in range(0, end, CHUNK))
            waiting, length = [joined[end:]], length - end
    if length >= n:
        yield np.concatenate(waiting)


def _leading(flags: np.ndarray) -> Ints:
    """For each column, how many of its first flags are true."""
    unbroken = np.ones(flags.shape[1], bool)
    lengths = np.zeros(flags.shape[1], np.int8)
    for row in flags:
        unbroken &= row
        lengths += unbroken.view(np.int8)
    return lengths


def _largest(counts: Ints, size: int) -> Ints:
    """Where the `size` largest counts are, largest first and equal ones in their given order."""
    top = counts.max(initial=0)
    # A stable sort of small integers is a radix sort, linear in time.
    return (top - counts).astype(np.min_scalar_type(top)).argsort(kind="stable")[:size]
