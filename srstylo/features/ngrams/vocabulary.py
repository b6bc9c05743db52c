"""Texts by n-grams, as a sparse table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from srstylo.arrays import Ints
from srstylo.features.ngrams.counts import count_ngrams, tallied
from srstylo.features.ngrams.keys import ABSENT, CHUNK, KeyIndex, Keys, Symbols, window_keys
from srstylo.features.ngrams.units import Alphabet, Units
from srstylo.parallel import batches

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_Columns = Callable[[Keys], Ints]


class Rows(NamedTuple):
    """For text after text, the columns of the n-grams it has and how often it has each."""

    lengths: Ints
    columns: Ints
    counts: Ints

    def sparse(self, width: int) -> "csr_array":
        from scipy.sparse import csr_array

        starts = np.append(0, self.lengths.cumsum()).astype(np.int32)
        return csr_array((self.counts, self.columns, starts), (len(self.lengths), width))

    def dense(self, width: int) -> Ints:
        table = np.zeros((len(self.lengths), width), self.counts.dtype)
        table[np.arange(len(table)).repeat(self.lengths), self.columns] = self.counts
        return table


def ngram_rows(texts: Iterable[Symbols], n: int, column_of: _Columns) -> Rows:
    """Count each text's n-grams, leaving out those whose column is ABSENT."""
    columns, counts = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for long, alike in groupby(texts, lambda symbols: len(symbols) > CHUNK):
        for distinct, tallies in (_long_rows if long else _short_rows)(alike, n, column_of):
            columns.append(distinct.astype(np.int32))
            counts.append(tallies.astype(np.int32))
    lengths = np.array([len(row) for row in columns[1:]], np.intp)
    return Rows(lengths, np.concatenate(columns), np.concatenate(counts))


def _long_rows(
    texts: Iterable[Symbols], n: int, column_of: _Columns
) -> Iterator[tuple[Ints, Ints]]:
    """Many chunks to a text, tallied in a cell for every column."""
    for symbols in texts:
        tallies: Ints = np.zeros(0, np.int64)
        for start in range(0, len(symbols), CHUNK):
            keys = window_keys(symbols[start : start + CHUNK + n - 1], n)
            tallies = tallied(tallies, column_of(keys))
        distinct = np.flatnonzero(tallies)
        yield distinct, tallies.take(distinct)


def _short_rows(
    texts: Iterable[Symbols], n: int, column_of: _Columns
) -> Iterator[tuple[Ints, Ints]]:
    """Many texts to a chunk. None can afford a pass over all the columns, or a sort."""
    for batch in batches(texts, CHUNK):
        keys = window_keys(np.concatenate(batch), n)
        edges = pairwise(accumulate(map(len, batch), initial=0))
        own = [keys[start : max(end - n + 1, start)] for start, end in edges]
        numbers = column_of(np.concatenate(own))
        seen_at = np.empty(numbers.max(initial=0) + 2, np.intp)
        for start, end in pairwise(accumulate(map(len, own), initial=0)):
            yield tally(numbers[start:end], seen_at)


def tally(found: Ints, seen_at: Ints) -> tuple[Ints, Ints]:
    """The distinct numbers but ABSENT, and their counts. `seen_at` is scratch room for them all."""
    if len(found) > len(seen_at):
        tallies = np.bincount(found + 1)[1:]
        (distinct,) = tallies.nonzero()
        return distinct, tallies.take(distinct)
    # The repeats of an n-gram all point to one of its places, and are tallied there.
    seen_at[found] = np.arange(len(found))
    tallies = np.bincount(seen_at.take(found), minlength=len(found))
    (places,) = ((tallies != 0) & (found != ABSENT)).nonzero()
    return found.take(places), tallies.take(places)


@dataclass(frozen=True)
class Vocabulary:
    """The commonest n-grams of some texts, as the columns of a table."""

    n: int
    keys: Keys
    names: list[str]

    @classmethod
    def commonest(cls, texts: Iterable[Units], ns: Sequence[int], size: int) -> list[Self]:
        """One vocabulary for each n, from a single count."""
        counted = count_ngrams(texts, max(ns))
        ranked = {n: counted.ranked(n, size)[0] for n in ns}
        return [
            cls(n, window_keys(grams.ravel(), n, step=n), counted.alphabet.spell(grams))
            for n, grams in ranked.items()
        ]

    def rows(self, texts: Iterable[Symbols]) -> Rows:
        return ngram_rows(texts, self.n, KeyIndex(self.keys).find)

    def frequencies(self, texts: Iterable[Units]) -> np.ndarray:
        """Each column's share of all the n-grams of each text."""
        blocks = [np.zeros((0, len(self.keys)))]
        for batch in batches(map(Alphabet().encode, texts)):
            totals = np.array([max(len(symbols) - self.n + 1, 1) for symbols in batch])
            blocks.append(self.rows(batch).dense(len(self.keys)) / totals[:, None])
        return np.concatenate(blocks)
