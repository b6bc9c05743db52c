"""Texts by n-grams, as a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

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
    starts = texts.searchsorted(np.arange(shape[0] + 1, dtype=np.int32))
    return csr_array((counts, columns, starts.astype(np.int32)), shape)


def _cells(batches: Iterable[Rows]) -> Iterator[tuple[Ints, Ints, Ints]]:
    first = 0
    for lengths, columns, counts in batches:
        texts = np.arange(first, first := first + len(lengths), dtype=np.int32).repeat(lengths)
        (kept,) = (columns != ABSENT).nonzero()
        yield texts.take(kept), columns.take(kept), counts.take(kept)


@dataclass(frozen=True)
class Vocabulary:
    """Some n-grams, as the columns of a table."""

    n: int
    keys: Keys
    names: list[str]

    @classmethod
    def commonest(cls, texts: EncodedTexts, sizes: Mapping[int, int]) -> list[Self]:
        """For each n in `sizes`, so many of the commonest n-grams of all the texts together."""
        whole, found = texts.in_byte_order().joined(), {}
        for counted in count_ngrams(whole, sorted(sizes)):
            grams = counted.commonest(sizes[counted.n]).grams(whole.stream())
            found[counted.n] = whole.alphabet.keys(grams), whole.alphabet.spell(grams)
        return [cls(n, *found[n]) for n in sizes]

    def frequencies(self, texts: EncodedTexts) -> Floats:
        """Each column's share of all the n-grams of each text."""
        table = dense((rows for [rows] in _rows([self], texts)), (len(texts), len(self.keys)))
        table /= np.maximum(texts.lengths - self.n + 1, 1)[:, None]
        return table

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex(self.keys)


def count_matrix(vocabularies: Sequence[Vocabulary], texts: EncodedTexts) -> "csr_array":
    """A row for each text, and the columns of one vocabulary after another's."""
    from scipy.sparse import hstack

    batches = [*_rows(vocabularies, texts)]
    tables = [
        sparse((rows[at] for rows in batches), (len(texts), len(one.keys)))
        for at, one in enumerate(vocabularies)
    ]
    return hstack(tables, format="csr")


def _rows(vocabularies: Sequence[Vocabulary], texts: EncodedTexts) -> Iterator[list[Rows]]:
    """For some texts after others, their rows in each vocabulary. No two have the same n."""
    indexes = {one.n: one.index for one in vocabularies}
    for batch in texts.batches(BATCH):
        codes, found = batch.alphabet.codes(batch.stream()), {}
        for n, places, counts, lengths, _ in count_ngrams(batch, sorted(indexes)):
            columns = indexes[n].find(window_keys(codes, n, places=places))
            found[n] = Rows(lengths, columns.astype(np.int32), counts.astype(np.int32))
        yield [found[one.n] for one in vocabularies]
