"""N-grams as 64-bit keys, and a hash table that numbers whole arrays of keys at a time.

Saved models hold these keys, so the hash is part of the file format.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.unsignedinteger[Any]]
Keys = NDArray[np.uint64]
Ints = NDArray[np.signedinteger[Any]]

ABSENT = -1
# NumPy is several times quicker on arrays that stay in the processor's cache.
CHUNK = 1 << 15

_ONES = np.uint64(2**64 - 1)
# No text has these bytes, in UTF-8 or UTF-32, so no short run has the key 0.
_SEED = np.uint64(0xC0F5C1F6C0F7C1F8)
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_SLOTS_PER_KEY = 4


def window_keys(symbols: Symbols, n: int, step: int = 1) -> Keys:
    """A key for every `step`-th run of n symbols.

    Runs of up to eight bytes never share a key; longer ones do about once in 2**64 pairs.
    """
    count = max((len(symbols) - n) // step + 1, 0)
    width, stride = n * symbols.itemsize, step * symbols.itemsize
    raw = symbols.tobytes() + bytes(8 if count else width)
    keys = np.full(count, _SEED)
    for offset in range(0, width, 8):
        if offset:
            keys ^= keys >> 32
            keys *= _GOLDEN_RATIO
            keys ^= keys >> 29
        eight_bytes = np.ndarray(count, "<u8", raw, offset, (stride,))
        keys ^= eight_bytes & (_ONES >> 8 * max(offset + 8 - width, 0))
        keys *= _GOLDEN_RATIO
    return keys


class KeyIndex:
    """Numbers distinct keys 0, 1, 2… by open addressing. The key 0 is never held."""

    def __init__(self, distinct: Keys | None = None) -> None:
        self._stored = np.zeros(0, np.uint64) if distinct is None else distinct
        self._size = len(self._stored)
        self._rebuild(self._size)

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> Keys:
        """The keys held, in the order of their numbers."""
        return self._stored[: self._size]

    def find(self, keys: Keys) -> Ints:
        """Each key's number, or ABSENT."""
        numbers = np.empty(len(keys), np.intp)
        for start in range(0, len(keys), CHUNK):
            chunk = keys[start : start + CHUNK]
            numbers[start : start + CHUNK] = self._probe(chunk, self._home(chunk), insert=False)
        return numbers

    def add(self, keys: Keys) -> Ints:
        """Each key's number, giving the next free numbers to keys not seen before."""
        numbers = np.empty(len(keys), np.intp)
        for start in range(0, len(keys), CHUNK):
            chunk = keys[start : start + CHUNK]
            if self._size + len(chunk) >= len(self._stored):
                self._rebuild(2 * self._size + len(keys[start : start + 4 * CHUNK]))
            numbers[start : start + CHUNK] = self._probe(chunk, self._home(chunk), insert=True)
        return numbers

    def _home(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.int64)

    def _probe(self, keys: Keys, slots: Ints, insert: bool) -> Ints:
        numbers = self._table.take(slots, mode="wrap")
        # ABSENT indexes the spare last cell of the stored keys, which stays 0.
        (missed,) = (self._stored.take(numbers, mode="wrap") != keys).nonzero()
        if not len(missed):
            return numbers
        taken = numbers.take(missed) != ABSENT
        if not insert:
            missed = missed.compress(taken)
            numbers[missed] = self._probe(keys.take(missed), slots.take(missed) + 1, insert)
            return numbers
        keys, slots = keys.take(missed), slots.take(missed) + taken
        (free,) = (self._table.take(slots, mode="wrap") == ABSENT).nonzero()
        self._claim(keys.take(free), slots.take(free) & (len(self._table) - 1))
        numbers[missed] = self._probe(keys, slots, insert)
        return numbers

    def _claim(self, keys: Keys, slots: Ints) -> None:
        """Give each of these free slots to one of the keys that want it."""
        claimants = np.arange(len(keys), dtype=np.int32)
        self._table[slots] = claimants
        (won,) = (self._table.take(slots) == claimants).nonzero()
        start, self._size = self._size, self._size + len(won)
        self._table[slots.take(won)] = claimants[: len(won)] + start
        self._stored[start : self._size] = keys.take(won)

    def _rebuild(self, room: int) -> None:
        keys = self.keys
        bits = (_SLOTS_PER_KEY * (room + 1)).bit_length()
        self._shift = 64 - bits
        self._table = np.full(1 << bits, ABSENT, np.int32)
        self._stored = np.zeros(len(self._table) // _SLOTS_PER_KEY, np.uint64)
        self._stored[: len(keys)] = keys
        waiting, slots = np.arange(len(keys), dtype=np.int32), self._home(keys)
        while len(waiting):
            free = self._table.take(slots) == ABSENT
            self._table[slots[free]] = waiting[free]
            lost = self._table.take(slots) != waiting
            waiting, slots = waiting[lost], (slots[lost] + 1) & (len(self._table) - 1)
