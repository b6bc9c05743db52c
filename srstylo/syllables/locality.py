"""Dividing a long list of words a cluster at a time, for the syllabifiers that allow it."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from srstylo.arrays import Bools
    from srstylo.syllables.word_list import WordList

F = TypeVar("F")
Exceptions = Callable[[], Sequence[re.Pattern[str]]]


class ClusterRule(NamedTuple):
    """A promise that the cuts between two vowels depend only on the consonants between them.

    `divide` is the rule. `exceptions` gives patterns that find, in a text with a line end
    before and after each word, at least the words for which it does not hold.
    """

    divide: Callable[[str], Sequence[str]]
    exceptions: Exceptions

    def __call__(self, words: "WordList") -> tuple["Bools", Iterable[int]]:
        singly = {at for one in self.exceptions() for at in words.matching(one).tolist()}
        return words.by_cluster(lambda word: cuts_in(self.divide(word))), sorted(singly)


def decided_by_cluster(
    divide: Callable[[str], Sequence[str]], unless: Exceptions = tuple
) -> Callable[[F], F]:
    """Give a syllabifier its `divide_list`."""

    def mark(syllabifier: F) -> F:
        vars(syllabifier)["divide_list"] = ClusterRule(divide, unless)
        return syllabifier

    return mark


def cuts_in(division: Sequence[str]) -> Iterable[int]:
    return accumulate(map(len, division[:-1]))
