"""A whole list of words as one strategy divides it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from srstylo.arrays import Bools, Ints, runs, starts_of
from srstylo.syllables.locality import cuts_in
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.word_list import WordList
from srstylo.text.spans import cut

Division = tuple[str, ...]


@dataclass(frozen=True)
class Divisions:
    """`cuts` is the mask of the letters that open a syllable other than a word's first."""

    words: WordList
    cuts: Bools

    @classmethod
    def of(cls, words: WordList, strategy: Strategy) -> Self:
        """Divide plain words that each have a syllable, as `strategy.divide` would.

        A syllabifier's `divide_list`, if it has one, gives the cuts in all the words at once, and
        the numbers of the words that it leaves to `divide`.
        """
        cuts, singly = getattr(strategy.function, "divide_list", _none_at_once)(words)
        numbers = np.fromiter(singly, np.intp)
        starts, ends = words.edges.take(numbers) + 1, words.edges.take(numbers + 1)
        cuts[runs(starts, ends - starts)] = False
        divided = map(strategy.divide, map(words.words.__getitem__, numbers.tolist()))
        places = [
            start + offset
            for start, division in zip(starts.tolist(), divided, strict=True)
            for offset in cuts_in(division)
        ]
        cuts[places] = True
        return cls(words, cuts)

    def __getitem__(self, number: int) -> Division:
        start, end = self.words.edges[number : number + 2]
        return cut(self.words.words[number], self.cuts[start + 1 : end].nonzero()[0].tolist())

    @cached_property
    def lengths(self) -> Ints:
        """The number of syllables in each word."""
        return np.diff(
            np.flatnonzero(self.words.is_edge.take(self._starts - 1)), append=len(self._starts)
        )

    @cached_property
    def syllables(self) -> tuple[list[str], Ints]:
        """The distinct syllables, and the number of each syllable of word after word."""
        ends = np.append(self._starts[1:], len(self.cuts))
        return self.words.pieces(
            self._starts, ends - self.words.is_edge.take(ends - 1) - self._starts
        )

    def places(self, numbers: Ints) -> Ints:
        """Where the syllables of these words stand among those of all the words."""
        return runs(self._firsts.take(numbers), self.lengths.take(numbers))

    @cached_property
    def _starts(self) -> Ints:
        return np.flatnonzero(self.cuts[1:] | self.words.is_edge[:-1]) + 1

    @cached_property
    def _firsts(self) -> Ints:
        return starts_of(self.lengths)


def _none_at_once(words: WordList) -> tuple[Bools, Iterable[int]]:
    return np.zeros(len(words.text), bool), range(len(words))
