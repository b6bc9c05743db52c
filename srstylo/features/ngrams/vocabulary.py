"""Texts by n-grams, as a table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.features.ngrams.counts import BATCH, count_ngrams
from srstylo.features.ngrams.encoding import EncodedTexts
from srstylo.features.ngrams.keys import ABSENT, KeyIndex, Keys, window_keys

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Rows(NamedTuple):
    """For text after text, the columns of the n-grams it has and how often it has each.

    `lengths` says how many each text has. One whose column is ABSENT is in no table.
    """

    lengths: Ints
    columns: Ints
    counts: Ints


def dense(batches: Iterable[Rows], shape: tuple[int, int]) -> Floats:
    """The counts as one table."""
    table = np.zeros(shape)
    for texts, columns, counts in _cells(batches):
        table[texts, columns] = counts
    return table


def sparse(batches: Iterable[Rows], shape: tuple[int, int]) -> "csr_array":
    """The same as `dense`, for many columns."""
    from scipy.sparse import csr_array

    none = np.zeros((3, 0), np.int32)
    texts, columns, counts = map(np.concatenate, zip(none, *_cells(batches), strict=True))
    return csr_array((counts, (texts, columns)), shape)


def _cells(batches: Iterable[Rows]) -> Iterator[tuple[Ints, Ints, Ints]]:
    first = 0
    for lengths, columns, counts in batches:
        texts = np.arange(first, first := first + len(lengths), dtype=np.int32).repeat(lengths)
        (kept,) = (columns != ABSENT).nonzero()
        yield texts.take(kept), columns.take(kept).astype(np.int32), counts.take(kept)


@dataclass(frozen=True)
class Vocabulary:
    """Some n-grams, as the columns of a table."""

    n: int
    keys: Keys
    names: list[str]

    def rows(self, texts: EncodedTexts) -> Iterator[Rows]:
        """The counts of these n-grams, for some texts after others."""
        for batch in texts.batches(BATCH):
            [counted] = count_ngrams(batch, [self.n])
            keys = window_keys(batch.alphabet.codes(batch.stream()), self.n, places=counted.places)
            yield Rows(counted.lengths, self._index.find(keys), counted.counts.astype(np.int32))

    def frequencies(self, texts: EncodedTexts) -> Floats:
        """Each column's share of all the n-grams of each text."""
        table = dense(self.rows(texts), (len(texts), len(self.keys)))
        table /= np.maximum(texts.lengths - self.n + 1, 1)[:, None]
        return table

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)
