"""Stretches of a text, by their offsets."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import AnyStr, NamedTuple

Span = tuple[int, int]
# Where a stretch starts and ends, and what is written for it.
Edit = tuple[int, int, str]


class Located(NamedTuple):
    """A word or a sentence, which is `whole[start:end]` of the text that it was found in."""

    text: str
    start: int
    end: int


def offsets_of(character: AnyStr, text: AnyStr) -> Iterator[int]:
    """For a rare character, this is ten times as fast as a pattern."""
    at = -1
    while (at := text.find(character, at + 1)) >= 0:
        yield at


def between_spaces(data: bytes, offsets: Iterable[int]) -> Iterator[Span]:
    """The stretches between spaces that hold these offsets, once each and in order."""
    end = 0
    for at in sorted(offsets):
        if at >= end:
            start, end = data.rfind(b" ", 0, at) + 1, data.find(b" ", at)
            end = len(data) if end < 0 else end
            yield start, end


def cut(text: str, offsets: Iterable[int]) -> tuple[str, ...]:
    return tuple([text[start:end] for start, end in pairwise(sorted({0, *offsets, len(text)}))])


def edited(text: str, edits: Iterable[Edit]) -> tuple[str, int]:
    """The text after these edits, which come in order, and how many they were."""
    pieces, done = list[str](), 0
    for start, end, written in edits:
        pieces += text[done:start], written
        done = end
    return "".join([*pieces, text[done:]]), len(pieces) // 2
