"""A cache for functions of a string, whose memory is bounded however long the strings are."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Room for about 300,000 ordinary words, which take under 100 MB.
_BUDGET = 12_000_000
_OVERHEAD = 32


class Memo(dict[str, T]):
    """`memo[text]` is `function(text)`. A hit is one dictionary look-up, with no Python call."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function
        self._room = _BUDGET

    def __missing__(self, text: str) -> T:
        self._room -= len(text) + _OVERHEAD
        if self._room < 0:
            self.clear()
            self._room = _BUDGET
        self[text] = value = self._function(text)
        return value
