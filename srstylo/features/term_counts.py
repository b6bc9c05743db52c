"""How often each text has each of its n-grams, from one pass over the texts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from srstylo.arrays import Ints
from srstylo.features.ngrams.keys import KeyIndex, Keys
from srstylo.features.ngrams.units import Splitter
from srstylo.features.ngrams.vocabulary import Rows, Vocabulary, tally
from srstylo.features.terms import (
    SEPARATOR,
    Numbered,
    Tokens,
    Windows,
    number_tokens,
    number_windows,
    number_words,
)
from srstylo.messages import tr
from srstylo.parallel import batches, parallel_map
from srstylo.text.words import words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ESCAPED_SEPARATOR = SEPARATOR.decode(errors="surrogateescape")


@dataclass(frozen=True)
class TermCounts:
    """Every n-gram of some texts, numbered up to `width`, and the rows of each batch of texts."""

    n: int
    width: int
    batches: list[Rows]
    spellings: list[Any]

    @classmethod
    def of(cls, texts: Iterable[Any], split: Splitter, n: int) -> Self:
        index, rows, taken = KeyIndex(), [], []
        counted = parallel_map(partial(_count, split, n), batches(texts), tr("Counting"))
        for own, keys, spellings in counted:
            new: list[Ints] = [np.zeros(0, np.intp)]
            numbers = index.add(keys, new).astype(np.int32)
            rows.append(own._replace(columns=numbers.take(own.columns)))
            taken.append(spellings.take(np.concatenate(new)))
        return cls(n, len(index), rows, taken)

    @cached_property
    def lengths(self) -> Ints:
        """How many n-grams each text has."""
        sums = [np.bincount(_owners(it), it.counts, len(it.lengths)) for it in self.batches]
        return np.concatenate([[], *sums]).astype(np.int64)

    @cached_property
    def totals(self) -> Ints:
        """How often each term occurs in all the texts."""
        totals = np.zeros(self.width, np.int64)
        for rows in self.batches:
            np.add.at(totals, rows.columns, rows.counts.astype(np.int64))
        return totals

    def commonest(self, size: int, least_texts: int = 1) -> tuple[Vocabulary, Ints]:
        """The commonest terms among those that so many texts have, and their numbers.

        Terms that are equally common come in byte order.
        """
        texts = np.zeros(self.width, np.int64)
        for rows in self.batches:
            np.add.at(texts, rows.columns, 1)
        totals = np.where(texts < least_texts, 0, self.totals)
        rarest = np.partition(totals, -size)[-size] if size < len(totals) else 0
        (kept,) = (totals >= max(rarest, 1)).nonzero()
        if not len(kept):
            return Vocabulary(self.n, np.zeros(0, np.uint64), []), kept
        kind = Windows if isinstance(self.spellings[0], Windows) else Tokens
        return kind.ranked(self.spellings, kept, totals.take(kept), size)

    def table(self, numbers: Ints) -> np.ndarray:
        """The counts of these terms, with a row for each text."""
        table = np.zeros((len(self.lengths), len(numbers)))
        for texts, columns, counts in self._cells(numbers):
            table[texts, columns] = counts
        return table

    def sparse(self, numbers: Ints) -> "csr_array":
        """The same as `table`, for many terms."""
        from scipy.sparse import csr_array

        texts, columns, counts = map(np.concatenate, zip(*self._cells(numbers), strict=True))
        return csr_array((counts, (texts, columns)), (len(self.lengths), len(numbers)), float)

    def _cells(self, numbers: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
        column_of, first = np.full(self.width, -1, np.int32), 0
        column_of[numbers] = np.arange(len(numbers))
        for rows in self.batches:
            columns = column_of.take(rows.columns)
            (kept,) = (columns >= 0).nonzero()
            yield first + _owners(rows).take(kept), columns.take(kept), rows.counts.take(kept)
            first += len(rows.lengths)


def word_counts(texts: Iterable[str]) -> Counter[str]:
    """How often each of `words` occurs in all these texts."""
    counted = TermCounts.of(texts, words, 1)
    spellings = map(bytes.decode, chain.from_iterable(counted.spellings))
    return Counter(dict(zip(spellings, counted.totals.tolist(), strict=True)))


def _count(split: Splitter, n: int, texts: list[Any]) -> tuple[Rows, Keys, Tokens | Windows]:
    numbered, keys, spellings = _numbered(split, n, texts)
    scratch = np.empty(len(keys) + 1, np.intp)
    columns, counts = zip(*(tally(numbers, scratch) for numbers in numbered), strict=True)
    joined = np.concatenate(counts)
    # An archive of articles has many millions of counts, nearly all small.
    narrow: np.ndarray = joined.astype(np.int16 if joined.max(initial=0) < 2**15 else np.int64)
    return Rows(np.array([*map(len, columns)]), np.concatenate(columns), narrow), keys, spellings


def _numbered(split: Splitter, n: int, texts: list[Any]) -> Numbered[Tokens | Windows]:
    if (split, n) == (words, 1):
        return number_words(texts)
    units: list[Any] = list(map(split, texts))
    if n > 1 or isinstance(units[0], bytes | str):
        return number_windows(units, n)
    joined = map(_ESCAPED_SEPARATOR.join, units)
    return number_tokens([text.encode(errors="surrogateescape") for text in joined])


def _owners(rows: Rows) -> Ints:
    return np.arange(len(rows.lengths), dtype=np.int32).repeat(rows.lengths)
