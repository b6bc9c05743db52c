"""How often each text has each of its n-grams, which are numbered alike in all the texts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.features.ngrams.alphabets import Alphabet, Lexicon
from srstylo.features.ngrams.counts import BATCH, count_ngrams, reaching_top
from srstylo.features.ngrams.encoding import EncodedTexts, encode_in_batches
from srstylo.features.ngrams.keys import ABSENT, KeyIndex, Symbols, window_keys
from srstylo.features.ngrams.units import Splitter
from srstylo.features.ngrams.vocabulary import Rows, Vocabulary, dense, sparse
from srstylo.text.words import words

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class TermCounts:
    """`grams` has the symbols of each term. `lengths` says how many n-grams each text has."""

    alphabet: Alphabet
    grams: Symbols
    batches: list[Rows]
    lengths: Ints

    @classmethod
    def of(cls, texts: Iterable[Any], split: Splitter, n: int) -> Self:
        """The n-grams of the units that `split` gives, from one pass over the texts."""
        return cls.of_encoded(encode_in_batches(texts, split), n)

    @classmethod
    def of_encoded(cls, parts: Iterable[EncodedTexts], n: int) -> Self:
        """The parts have one alphabet."""
        alphabet: Alphabet = Lexicon()
        index, rows = KeyIndex(), []
        grams, lengths = [np.zeros((0, n), np.uint8)], [np.zeros(0, np.int64)]
        for texts in (batch for part in parts for batch in part.batches(BATCH)):
            [counted], stream, alphabet = count_ngrams(texts, [n]), texts.stream(), texts.alphabet
            new: list[Ints] = [np.zeros(0, np.intp)]
            keys = window_keys(stream.astype(np.uint32), n, places=counted.places)
            columns = index.add(keys, new).astype(np.int32)
            grams.append(counted._replace(places=counted.places[np.concatenate(new)]).grams(stream))
            # An archive of articles has many millions of counts, nearly all small.
            narrow = np.int16 if counted.counts.max(initial=0) < 2**15 else np.int64
            rows.append(Rows(counted.lengths, columns, counted.counts.astype(narrow)))
            lengths.append(counted.totals)
        return cls(alphabet, np.concatenate(grams), rows, np.concatenate(lengths))

    @cached_property
    def totals(self) -> Ints:
        """How often each term occurs in all the texts."""
        totals = np.zeros(len(self.grams), np.int64)
        for rows in self.batches:
            np.add.at(totals, rows.columns, rows.counts.astype(np.int64))
        return totals

    def commonest(self, size: int, least_texts: int = 1) -> tuple[Vocabulary, Ints]:
        """The commonest terms among those that so many texts have, and their numbers.

        Terms that are equally common come in byte order.
        """
        totals = self.totals
        if least_texts > 1:
            texts = np.zeros(len(totals), np.int64)
            for rows in self.batches:
                np.add.at(texts, rows.columns, 1)
            totals = np.where(texts < least_texts, 0, totals)
        numbers = reaching_top(totals, size)
        spelling = self.alphabet.sortable(self.grams[numbers]).T[::-1]
        numbers = numbers.take(np.lexsort([*spelling, -totals.take(numbers)])[:size])
        grams, n = self.grams[numbers], self.grams.shape[1]
        return Vocabulary(n, self.alphabet.keys(grams), self.alphabet.spell(grams)), numbers

    def table(self, numbers: Ints) -> Floats:
        """The counts of these terms, with a row for each text."""
        return dense(self._rows(numbers), (len(self.lengths), len(numbers)))

    def sparse(self, numbers: Ints) -> "csr_array":
        """The same as `table`, for many terms."""
        return sparse(self._rows(numbers), (len(self.lengths), len(numbers))).astype(float)

    def _rows(self, numbers: Ints) -> Iterator[Rows]:
        column_of = np.full(len(self.grams), ABSENT, np.int32)
        column_of[numbers] = np.arange(len(numbers))
        return (rows._replace(columns=column_of.take(rows.columns)) for rows in self.batches)


def word_counts(texts: Iterable[str]) -> Counter[str]:
    """How often each of `words` occurs in all these texts."""
    counted = TermCounts.of_encoded((one.joined() for one in encode_in_batches(texts, words)), 1)
    spellings = counted.alphabet.spell(counted.grams)
    return Counter(dict(zip(spellings, counted.totals.tolist(), strict=True)))
