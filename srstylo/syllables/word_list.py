"""Many distinct words laid end to end, so that they are examined and divided as arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Ints = NDArray[np.signedinteger[Any]]

EDGE = "\n"
VOWELS = "aeiou"


class WordList:
    """Words with an EDGE before and after each. A *mask* has a flag for each place in `text`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.text = EDGE.join(["", *words, ""])
        self.codes = np.frombuffer(self.text.encode("utf-32-le"), "<u4")
        self.is_edge: Flags = self.codes == ord(EDGE)
        self.edges = np.flatnonzero(self.is_edge)
        self._passing: dict[object, list[int]] = {}

    def __len__(self) -> int:
        return len(self.words)

    def where(self, letters: str) -> Flags:
        """The mask of these letters."""
        table = np.zeros(max(map(ord, letters)) + 2, bool)
        table[[*map(ord, letters)]] = True
        return table.take(self.codes, mode="clip")

    def having(self, mask: Flags) -> Flags:
        """For each word, whether the mask marks any of its places."""
        found = np.zeros(len(self) + 1, bool)
        found[self.word_at(np.flatnonzero(mask))] = True
        return found[:-1]

    def word_at(self, places: Ints) -> Ints:
        """The number of the word at each place. An edge belongs to the word after it."""
        return self._owners.take(places)

    def passing(self, test: Callable[[str], object]) -> list[int]:
        """The numbers of the words that pass a test."""
        if test not in self._passing:
            self._passing[test] = list(compress(count(), map(test, self.words)))
        return self._passing[test]

    def by_cluster(self, find: Callable[[str], Iterable[int]]) -> Flags:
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
        text = self.text
        for vowel in VOWELS[1:]:
            text = text.replace(vowel, "a")
        found = text.replace("a", "a a").replace(EDGE, f"{EDGE} {EDGE}").split(" ")[1:-1]
        clusters, numbers = numbered(found)
        widths = np.fromiter(map(len, clusters), np.intp, len(clusters)) - 1
        lengths = widths.take(numbers)
        return clusters, numbers.repeat(lengths), runs(starts_of(widths).take(numbers), lengths)

    @cached_property
    def _owners(self) -> Ints:
        return self.is_edge.cumsum(dtype=np.int32) - 1


def numbered(items: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and the number of each item among them."""
    number: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(number.__getitem__, items), np.intp, len(items))
    return list(number), numbers


def starts_of(lengths: Ints) -> Ints:
    """Where each of some runs starts when they are laid end to end."""
    return lengths.cumsum() - lengths


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The numbers of several ranges, end to end."""
    numbers = (starts - starts_of(lengths)).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers
