"""A cache for functions of a word, whose memory is bounded whatever the input."""

from collections.abc import Callable
from typing import AnyStr, TypeVar

T = TypeVar("T")

# A full cache takes about 100 MB.
_MAX_ENTRIES = 300_000
_MAX_KEY_LENGTH = 64


class BoundedCache(dict[AnyStr, T]):
    """`memo[text]` is `function(text)`. A hit is one dictionary look-up, with no Python call."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[AnyStr], T]) -> None:
        self._function: Callable[[AnyStr], T] = function

    def __missing__(self, text: AnyStr) -> T:
        value = self._function(text)
        if len(text) <= _MAX_KEY_LENGTH:
            if len(self) >= _MAX_ENTRIES:
                self.clear()
            self[text] = value
        return value
