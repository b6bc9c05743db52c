"""How often each text has each of its n-grams, from one pass over the texts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from srstylo.features.ngrams.counts import NgramCounts
from srstylo.features.ngrams.keys import CHUNK, Ints, KeyIndex, Symbols, window_keys
from srstylo.features.ngrams.units import Alphabet, Splitter, Units
from srstylo.features.ngrams.vocabulary import Rows, Vocabulary
from srstylo.parallel import batches, parallel_map
from srstylo.text.words import word_counts, words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# The numbers of one text's terms, and how often it has each.
Row = tuple[Ints, Ints]


class _Tokens(dict[str, int]):
    """Numbers single words or syllables. Python counts these faster than they can be coded."""

    def __missing__(self, token: str) -> int:
        self[token] = number = len(self)
        return number

    def rows(self, texts: Sequence[Any]) -> list[Row]:
        counted = (text if isinstance(text, Counter) else Counter(text) for text in texts)
        return [(self.merge(one), np.fromiter(one.values(), np.int32, len(one))) for one in counted]

    def merge(self, other: Any) -> Ints:
        return np.fromiter(map(self.__getitem__, other), np.int32, len(other))

    def ranked(self, numbers: Ints, totals: Ints, size: int) -> tuple[Vocabulary, Ints]:
        tokens = list(self)
        order = sorted(zip((-totals).tolist(), map(tokens.__getitem__, numbers), strict=True))
        names = [token for _, token in order[:size]]
        return Vocabulary(1, window_keys(Alphabet().encode(names), 1), names), self.merge(names)


class _Windows:
    """Numbers runs of n units by their keys."""

    def __init__(self, n: int) -> None:
        self.n, self.alphabet, self.index = n, Alphabet(), KeyIndex()
        self.windows: list[Symbols] = []

    def __len__(self) -> int:
        return len(self.index)

    def rows(self, texts: Sequence[Units]) -> list[Row]:
        encoded = list(map(self.alphabet.encode, texts))
        # Windows that span two texts get a number too, and no count.
        joined = np.concatenate(encoded)
        numbers = np.empty(len(joined), np.int32)
        for start in range(0, len(joined) - self.n + 1, CHUNK):
            symbols = joined[start : start + CHUNK + self.n - 1]
            found = self._add(window_keys(symbols, self.n), sliding_window_view(symbols, self.n))
            numbers[start : start + len(found)] = found
        rows, start = [], 0
        for length in map(len, encoded):
            counts = np.bincount(numbers[start : start + max(length - self.n + 1, 0)])
            (own,) = (counts != 0).nonzero()
            rows.append((own, counts.take(own)))
            start += length
        return rows

    def merge(self, other: Any) -> Ints:
        self.alphabet.update(other.alphabet)
        if not len(other):
            return np.zeros(0, np.int32)
        return self._add(other.index.keys, np.concatenate(other.windows)).astype(np.int32)

    def ranked(self, numbers: Ints, totals: Ints, size: int) -> tuple[Vocabulary, Ints]:
        windows = np.concatenate(self.windows).take(numbers, axis=0)
        grams = NgramCounts(windows, totals, self.alphabet).ranked(self.n, size)[0]
        keys = window_keys(grams.ravel(), self.n, step=self.n)
        return Vocabulary(self.n, keys, self.alphabet.spell(grams)), self.index.find(keys)

    def _add(self, keys: np.ndarray, windows: Symbols) -> Ints:
        new: list[Ints] = []
        numbers = self.index.add(keys, new)
        self.windows += (windows[places] for places in new)
        return numbers


@dataclass(frozen=True)
class TermCounts:
    """Every n-gram of some texts, numbered, with a row of counts for each text."""

    n: int
    terms: _Tokens | _Windows
    rows: list[Row]

    @classmethod
    def of(cls, texts: Iterable[str], split: Splitter, n: int) -> Self:
        terms: _Tokens | _Windows = _Tokens()
        rows: list[Row] = []
        for own, counted in parallel_map(partial(_count, split, n), batches(texts), "Counting"):
            terms = terms if rows else _Tokens() if isinstance(own, _Tokens) else _Windows(n)
            numbers = terms.merge(own)
            rows += ((numbers.take(local), _narrow(counts)) for local, counts in counted)
        return cls(n, terms, rows)

    @cached_property
    def lengths(self) -> Ints:
        """How many n-grams each text has."""
        return np.array([counts.sum(dtype=np.int64) for _, counts in self.rows], np.int64)

    def commonest(self, size: int, least_texts: int = 1) -> tuple[Vocabulary, Ints]:
        """The commonest terms among those that so many texts have, and their numbers.

        Terms that are equally common come in byte order.
        """
        totals, texts = np.zeros((2, len(self.terms)), np.int64)
        for numbers, counts in self.rows:
            totals[numbers] += counts
            if least_texts > 1:
                texts[numbers] += 1
        if least_texts > 1:
            totals[texts < least_texts] = 0
        rarest = np.partition(totals, -size)[-size] if size < len(totals) else 0
        (kept,) = (totals >= max(rarest, 1)).nonzero()
        if not len(kept):
            return Vocabulary(self.n, np.zeros(0, np.uint64), []), kept
        return self.terms.ranked(kept, totals.take(kept), size)

    def table(self, numbers: Ints) -> np.ndarray:
        """The counts of these terms, with a row for each text."""
        spare = len(numbers)
        column = np.full(len(self.terms), spare)
        column[numbers] = np.arange(spare)
        table = np.zeros((len(self.rows), spare + 1))
        for cells, (own, counts) in zip(table, self.rows, strict=True):
            cells[column.take(own)] = counts
        return table[:, :spare]

    def sparse(self, numbers: Ints) -> "csr_array":
        """The same as `table`, for many terms."""
        terms, counts = map(np.concatenate, zip(*self.rows, strict=True))
        lengths = np.array([len(own) for own, _ in self.rows])
        return Rows(lengths, terms, counts.astype(float)).sparse(len(self.terms))[:, numbers]


def _count(split: Splitter, n: int, texts: list[str]) -> tuple[_Tokens | _Windows, list[Row]]:
    units: list[Any] = [word_counts([t]) if (split, n) == (words, 1) else split(t) for t in texts]
    terms = _Windows(n) if n > 1 or isinstance(units[0], bytes | str) else _Tokens()
    return terms, terms.rows(units)


def _narrow(counts: Ints) -> Ints:
    """An archive of articles has many millions of counts, nearly all small."""
    return counts.astype(np.int16 if counts.max(initial=0) < 2**15 else np.int64)
