"""Marking the syllabifiers that can divide a long list of words a cluster at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

F = TypeVar("F")


class ClusterRule(NamedTuple):
    """A promise that the cuts between two vowels depend only on the consonants between them.

    `divide` is the rule. It holds for every word that passes none of the `exceptions` tests.
    """

    divide: Callable[[str], Sequence[str]]
    exceptions: Sequence[Callable[[str], object]] = ()


def decided_by_cluster(
    divide: Callable[[str], Sequence[str]], unless: Sequence[Callable[[str], object]] = ()
) -> Callable[[F], F]:
    """Give a syllabifier its `cluster_rule`."""

    def mark(syllabifier: F) -> F:
        vars(syllabifier)["cluster_rule"] = ClusterRule(divide, unless)
        return syllabifier

    return mark
