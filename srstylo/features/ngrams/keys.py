"""N-grams as 64-bit keys, and a hash table that numbers whole arrays of keys at a time.

Saved models hold these keys, so the hash is part of the file format. The table is our own
because it numbers keys faster than `np.unique` and pandas, and Numba takes too long to import.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Ints

Symbols = NDArray[np.unsignedinteger[Any]]
Keys = NDArray[np.uint64]

ABSENT = -1
# NumPy is several times quicker on arrays that stay in the processor's cache.
CHUNK = 1 << 16

_ONES = np.uint64(2**64 - 1)
# No text has these bytes, in UTF-8 or UTF-32, so no short run has the key 0.
_SEED = np.uint64(0xC0F5C1F6C0F7C1F8)
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_SLOTS_PER_KEY = 3


def window_keys(symbols: Symbols, n: int, step: int = 1, places: Ints | None = None) -> Keys:
    """A key for every `step`-th run of n symbols, or for those of them at some `places`.

    Runs of up to eight bytes never share a key; longer ones do about once in 2**64 pairs.
    """
    count = max((len(symbols) - n) // step + 1, 0)
    width, stride = int(n) * symbols.itemsize, int(step) * symbols.itemsize
    raw = symbols.tobytes() + bytes(8 if count else width)
    keys = np.full(count if places is None else len(places), _SEED)
    for offset in range(0, width, 8):
        if offset:
            keys ^= keys >> 32
            keys *= _GOLDEN_RATIO
            keys ^= keys >> 29
        eight_bytes = np.ndarray(count, "<u8", raw, offset, (stride,))
        if places is not None:
            eight_bytes = eight_bytes[places]
        keys ^= eight_bytes & (_ONES >> 8 * max(offset + 8 - width, 0))
        keys *= _GOLDEN_RATIO
    return keys


def span_keys(data: bytes, starts: Ints, ends: Ints) -> Keys:
    """A key for each stretch of the bytes, which must go on for seven more. Never saved."""
    eight_bytes = np.ndarray(len(data) - 7, "<u8", data, 0, (1,))

    def mixed(keys: Keys, at: Ints, left: Ints) -> Keys:
        keys ^= eight_bytes[at] & _FIRST_BYTES.take(left, mode="clip")
        keys *= _GOLDEN_RATIO
        keys ^= keys >> 32
        return keys * _GOLDEN_RATIO

    lengths, offset = ends - starts, 8
    keys = mixed(_SEED + _GOLDEN_RATIO * lengths.astype(np.uint64), starts, lengths)
    (longer,) = (lengths > offset).nonzero()
    while len(longer):
        left = lengths.take(longer) - offset
        keys[longer] = mixed(keys.take(longer), starts.take(longer) + offset, left)
        longer, offset = longer[left > 8], offset + 8
    return keys


class KeyIndex:
    """Numbers distinct keys 0, 1, 2… by open addressing. The key 0 is never held.

    A slot of the table holds its key's number plus one, so that 0 means free.
    """

    def __init__(self, distinct: Keys | None = None) -> None:
        held = np.zeros(0, np.uint64) if distinct is None else distinct
        self._size = len(held)
        self._rebuild(held, room=len(held))

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> Keys:
        """The keys held, in the order of their numbers."""
        return self._stored[1 : self._size + 1]

    def find(self, keys: Keys) -> Ints:
        """Each key's number, or ABSENT."""
        return self._numbers(keys, None)

    def add(self, keys: Keys, new: list[Ints] | None = None) -> Ints:
        """Each key's number, giving the next free numbers to keys not seen before.

        `new` is extended with a place in `keys` for each of those, in the order of their numbers.
        """
        return self._numbers(keys, [] if new is None else new)

    def _numbers(self, keys: Keys, new: list[Ints] | None) -> Ints:
        numbers = np.empty(len(keys), np.intp)
        for start in range(0, len(keys), CHUNK):
            chunk = keys[start : start + CHUNK]
            if new is not None and self._size + len(chunk) >= len(self._stored):
                self._rebuild(self.keys, room=2 * (self._size + len(chunk)))
            slots = self._home(chunk)
            entries = numbers[start : start + CHUNK]
            entries[:] = self._table.take(slots, mode="clip")
            is_open = self._stored.take(entries, mode="clip") != chunk
            (at,) = (is_open & (entries != 0) if new is None else is_open).nonzero()
            slots = slots.take(at) + (entries.take(at) != 0)
            while len(at):
                slots &= len(self._table) - 1
                if new is not None:
                    new.append(start + self._claim(chunk, at, slots))
                entries[at] = found = self._table.take(slots, mode="clip")
                (taken,) = ((self._stored.take(found) != chunk.take(at)) & (found != 0)).nonzero()
                at, slots = at.take(taken), slots.take(taken) + 1
            entries -= 1
        return numbers

    def _home(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.int64)

    def _claim(self, keys: Keys, at: Ints, slots: Ints) -> Ints:
        """Give each free slot to one of the keys that want it, and say where those keys are."""
        (free,) = (self._table.take(slots, mode="clip") == 0).nonzero()
        slots, claimants = slots.take(free), np.arange(len(free), dtype=np.int32)
        self._table[slots] = claimants
        (won,) = (self._table.take(slots, mode="clip") == claimants).nonzero()
        first, places = self._size + 1, at.take(free.take(won))
        self._table[slots.take(won)] = claimants[: len(won)] + first
        self._stored[first : first + len(won)] = keys.take(places)
        self._size += len(won)
        return places

    def _rebuild(self, keys: Keys, room: int) -> None:
        bits = (_SLOTS_PER_KEY * (room + 1)).bit_length()
        self._shift = 64 - bits
        self._table = np.zeros(1 << bits, np.int32)
        self._stored = np.zeros(len(self._table) // _SLOTS_PER_KEY, np.uint64)
        self._stored[1 : len(keys) + 1] = keys
        waiting, slots = np.arange(1, len(keys) + 1, dtype=np.int32), self._home(keys)
        self._table[slots] = waiting
        while len(lost := np.flatnonzero(self._table.take(slots) != waiting)):
            waiting, slots = waiting.take(lost), (slots.take(lost) + 1) & (len(self._table) - 1)
            free = self._table.take(slots) == 0
            self._table[slots[free]] = waiting[free]
