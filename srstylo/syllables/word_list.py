"""Many distinct words laid end to end, so that they are examined and divided as arrays."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Bools, Ints, runs, starts_of

EDGE = "\n"
VOWELS = "aeiou"

_ALL_A = str.maketrans(VOWELS, "a" * len(VOWELS))
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class WordList:
    """Words with an EDGE before and after each. A *mask* has a flag for each place in `text`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.text = EDGE.join(["", *words, ""])
        self.codes = np.frombuffer(self.text.encode("utf-32-le"), "<u4")
        self.is_edge: Bools = self.codes == ord(EDGE)
        self.edges = np.flatnonzero(self.is_edge)
        self._matching: dict[re.Pattern[str], Ints] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the words alone, which are a small part of the arrays made from them."""
        return WordList, (self.words,)

    def __len__(self) -> int:
        return len(self.words)

    def where(self, letters: str) -> Bools:
        """The mask of these letters."""
        if len(letters) <= len(VOWELS):
            return np.logical_or.reduce([self.codes == ord(letter) for letter in letters])
        table = np.zeros(max(map(ord, letters)) + 2, bool)
        table[[*map(ord, letters)]] = True
        return table.take(self.codes, mode="clip")

    def having(self, mask: Bools) -> Bools:
        """For each word, whether the mask marks any of its places."""
        found = np.zeros(len(self) + 1, bool)
        found[self.word_at(np.flatnonzero(mask))] = True
        return found[:-1]

    def word_at(self, places: Ints) -> Ints:
        """The number of the word at each place. An edge belongs to the word after it."""
        return self._owners.take(places)

    def matching(self, pattern: re.Pattern[str]) -> Ints:
        """The number of the word in which each match of the pattern in `text` starts."""
        if pattern not in self._matching:
            places = np.fromiter(map(re.Match.start, pattern.finditer(self.text)), np.intp)
            self._matching[pattern] = self.word_at(places)
        return self._matching[pattern]

    def pieces(self, starts: Ints, lengths: Ints) -> tuple[list[str], Ints]:
        """The distinct ones among these pieces of `text`, and the number of each piece."""
        return _numbered_pieces(self.text, self._letters, starts, lengths)

    def by_cluster(self, find: Callable[[str], Iterable[int]]) -> Bools:
        """The mask of the offsets that `find` gives in a word, if the cluster alone decides them.

        It is asked once for each cluster, in the shortest word that has it, such as "astra".
        """
        clusters, _, cells = self.clusters
        table = bytearray()
        for cluster in clusters:
            flags, shift = bytearray(len(cluster)), cluster[0] == EDGE
            for offset in find(cluster.strip(EDGE)):
                flags[offset + shift] = True
            table += flags[1:]
        return np.append(False, np.frombuffer(table, bool).take(cells))

    @cached_property
    def clusters(self) -> tuple[list[str], Ints, Ints]:
        """The distinct runs of consonants, each with an edge or the vowel "a" on either side.

        Then, for each place but the first, the number of its cluster and its cell in their table.
        A vowel or an edge belongs to the cluster before it.
        """
        is_vowel = self.where(VOWELS)
        ends = np.flatnonzero(is_vowel | self.is_edge)
        lengths, letters = np.diff(ends), self._letters.copy()
        letters[is_vowel] = letters[is_vowel.argmax()]
        found, numbers = _numbered_pieces(self.text, letters, ends[:-1], lengths + 1)
        # Pieces too long to be packed are told apart by their vowels too.
        clusters, merged = numbered([cluster.translate(_ALL_A) for cluster in found])
        numbers = merged.take(numbers)
        widths = np.fromiter(map(len, clusters), np.intp, len(clusters)) - 1
        return clusters, numbers.repeat(lengths), runs(starts_of(widths).take(numbers), lengths)

    @cached_property
    def _letters(self) -> NDArray[np.unsignedinteger[Any]]:
        """The text in the smallest numbers from 1 up."""
        numbers = (np.bincount(self.codes) > 0).cumsum()
        return numbers.astype(np.min_scalar_type(numbers[-1])).take(self.codes)

    @cached_property
    def _owners(self) -> Ints:
        return np.arange(len(self.edges), dtype=np.int32).repeat(
            np.diff(self.edges, append=len(self.text))
        )


def numbered(items: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and the number of each item among them."""
    number: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(number.__getitem__, items), np.intp, len(items))
    return list(number), numbers


def _numbered_pieces(
    text: str, letters: NDArray[np.unsignedinteger[Any]], starts: Ints, lengths: Ints
) -> tuple[list[str], Ints]:
    """Nearly every piece fits into eight bytes, and so is one integer and needs no string."""
    room = 8 // letters.itemsize
    eight_bytes = np.ndarray(len(letters), "<u8", letters.tobytes() + bytes(8), 0, letters.strides)
    masks = np.array([(1 << 8 * letters.itemsize * n) - 1 for n in range(room + 1)], np.uint64)
    keys = eight_bytes[starts] & masks.take(lengths, mode="clip")

    def spelled(chosen: Ints) -> list[str]:
        spans = zip(starts[chosen].tolist(), lengths[chosen].tolist(), strict=True)
        return [text[start : start + length] for start, length in spans]

    # No short piece has a first letter of 0.
    long = np.flatnonzero(lengths > room)
    keys[long] = numbered(spelled(long))[1] << 8 * letters.itemsize
    distinct, numbers = _numbered_keys(keys)
    instances = np.empty(distinct, np.intp)
    instances[numbers] = np.arange(len(numbers))
    return spelled(instances), numbers


def _numbered_keys(keys: NDArray[np.uint64]) -> tuple[int, Ints]:
    """How many keys differ, and each one's number. `np.unique` takes five times as long."""
    ordered = np.sort(keys)
    distinct = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    bits = (16 * len(distinct)).bit_length()
    guesses = np.zeros(1 << bits, np.intp)
    guesses[(distinct * _SCRAMBLE >> 64 - bits).view(np.int64)] = np.arange(len(distinct))
    numbers = guesses.take((keys * _SCRAMBLE >> 64 - bits).view(np.int64))
    wrong = np.flatnonzero(distinct.take(numbers) != keys)
    numbers[wrong] = distinct.searchsorted(keys.take(wrong))
    return len(distinct), numbers
