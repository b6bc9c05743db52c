"""Marking the syllabifiers that can divide a long list of words a cluster at a time."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

F = TypeVar("F")
Exceptions = Callable[[], Sequence[re.Pattern[str]]]


class ClusterRule(NamedTuple):
    """A promise that the cuts between two vowels depend only on the consonants between them.

    `divide` is the rule. `exceptions` gives patterns that find, in a text with a line end
    before and after each word, at least the words for which it does not hold.
    """

    divide: Callable[[str], Sequence[str]]
    exceptions: Exceptions


def decided_by_cluster(
    divide: Callable[[str], Sequence[str]], unless: Exceptions = tuple
) -> Callable[[F], F]:
    """Give a syllabifier its `cluster_rule`."""

    def mark(syllabifier: F) -> F:
        vars(syllabifier)["cluster_rule"] = ClusterRule(divide, unless)
        return syllabifier

    return mark
