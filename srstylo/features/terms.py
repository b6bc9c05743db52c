"""Numbering the terms of a batch of texts: single tokens, or windows of n units."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from srstylo.arrays import Ints
from srstylo.features.ngrams.counts import NgramCounts
from srstylo.features.ngrams.keys import CHUNK, KeyIndex, Keys, Symbols, span_keys, window_keys
from srstylo.features.ngrams.units import Alphabet, Units
from srstylo.features.ngrams.vocabulary import Vocabulary
from srstylo.syllables.word_list import runs
from srstylo.text.words import spaced_words

# Stands between tokens. No UTF-8 text has this byte.
SEPARATOR = b"\xff"


class Tokens(NamedTuple):
    """Words or syllables, as places in UTF-8 bytes. Few are ever needed as strings."""

    data: bytes
    starts: Ints
    ends: Ints

    def take(self, places: Ints) -> list[bytes]:
        spans = map(slice, self.starts.take(places).tolist(), self.ends.take(places).tolist())
        return list(map(self.data.__getitem__, spans))

    def spelled(self) -> list[str]:
        """All of them as strings. None may have a space in it."""
        with_separators = runs(self.starts, self.ends + 1 - self.starts)
        joined = np.frombuffer(self.data, np.uint8).take(with_separators).tobytes()
        return joined.replace(SEPARATOR, b" ").decode().split(" ")[:-1]

    @staticmethod
    def ranked(taken: list[Any], numbers: Ints, totals: Ints, size: int) -> tuple[Vocabulary, Ints]:
        """The commonest of these terms, from all that `take` gave, and their numbers."""
        tokens = map(list(chain.from_iterable(taken)).__getitem__, numbers.tolist())
        order = sorted(zip((-totals).tolist(), tokens, numbers.tolist(), strict=True))[:size]
        names = [token.decode() for _, token, _ in order]
        keys = window_keys(Alphabet().encode(names), 1)
        return Vocabulary(1, keys, names), np.array([number for *_, number in order])


class Windows(NamedTuple):
    """A row of symbols for each n-gram."""

    grams: Symbols
    alphabet: Alphabet

    def take(self, places: Ints) -> "Windows":
        return Windows(self.grams[places], self.alphabet)

    @staticmethod
    def ranked(taken: list[Any], numbers: Ints, totals: Ints, size: int) -> tuple[Vocabulary, Ints]:
        """The commonest of these terms, from all that `take` gave, and their numbers."""
        alphabet = Alphabet(chain.from_iterable(one.alphabet.items() for one in taken))
        windows = np.concatenate([one.grams for one in taken])[numbers]
        n = windows.shape[1]
        grams = NgramCounts(windows, totals, alphabet).ranked(n, size)[0]
        keys, every = (window_keys(one.ravel(), n, step=n) for one in (grams, windows))
        return Vocabulary(n, keys, alphabet.spell(grams)), numbers[KeyIndex(every).find(keys)]


Spellings = TypeVar("Spellings", bound=Tokens | Windows, covariant=True)


class Numbered(NamedTuple, Generic[Spellings]):
    """Each text as the numbers of its terms, and the key and the spelling of each number."""

    texts: list[Ints]
    keys: Keys
    spellings: Spellings


def number_tokens(texts: Sequence[bytes]) -> Numbered[Tokens]:
    """The texts have one `SEPARATOR` or more between their tokens."""
    data, index = SEPARATOR.join([b"", *texts, bytes(8)]), KeyIndex()
    edges = np.cumsum([1, *(len(text) + 1 for text in texts)])
    numbers, firsts, before = [], [np.zeros((2, 0), np.intp)], np.zeros(len(edges), np.intp)
    for spans in _token_spans(data):
        new: list[Ints] = []
        numbers.append(index.add(span_keys(data, *spans), new).astype(np.int32))
        firsts += (spans[:, places] for places in new)
        before += np.searchsorted(spans[0], edges)
    every = np.concatenate(numbers)
    own = [every[start:end] for start, end in pairwise(before.tolist())]
    return Numbered(own, index.keys, Tokens(data, *np.hstack(firsts)))


def number_words(texts: Sequence[str]) -> Numbered[Tokens]:
    """Those that `words` finds in normalised texts."""
    return number_tokens([spaced_words(text).encode().replace(b" ", SEPARATOR) for text in texts])


def _token_spans(data: bytes) -> Iterator[Ints]:
    """The starts and the ends of the tokens, for one stretch of the bytes after another."""
    start, last = 0, data.rindex(SEPARATOR)
    while start < last:
        end = data.index(SEPARATOR, min(start + 4 * CHUNK, last))
        inside = np.frombuffer(data, np.uint8, end + 1 - start, start) != SEPARATOR[0]
        changes = np.flatnonzero(inside[1:] != inside[:-1]) + (start + 1)
        yield np.ascontiguousarray(changes.reshape(-1, 2).T)
        start = end


def number_windows(texts: Sequence[Units], n: int) -> Numbered[Windows]:
    """Windows that span two texts get a number too, which no text has."""
    alphabet, index = Alphabet(), KeyIndex()
    encoded = list(map(alphabet.encode, texts))
    joined = np.concatenate(encoded)
    every, grams = np.empty(len(joined), np.int32), [np.zeros((0, n), joined.dtype)]
    for start in range(0, len(joined) - n + 1, CHUNK):
        new: list[Ints] = []
        symbols = joined[start : start + CHUNK + n - 1]
        numbers = index.add(window_keys(symbols, n), new)
        every[start : start + len(numbers)] = numbers
        grams += map(sliding_window_view(symbols, n).__getitem__, new)
    edges = pairwise(np.cumsum([0, *map(len, encoded)]).tolist())
    own = [every[start : max(end - n + 1, start)] for start, end in edges]
    return Numbered(own, index.keys, Windows(np.concatenate(grams), alphabet))
