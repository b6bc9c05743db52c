"""Stretches of a text, by their offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import AnyStr, NamedTuple, Self

Span = tuple[int, int]
# Where a stretch starts and ends, and what is written for it.
Edit = tuple[int, int, str]


class Located(NamedTuple):
    """A word or a sentence, which is `whole[start:end]` of the text that it was found in."""

    text: str
    start: int
    end: int


class Runs(str):
    """Prose, free of markup, that knows the offsets where its formatting changes.

    `edited` and `followed` move these `cuts` along with each edit. Its line ends are part of its
    formatting, so no edit may add or remove one.
    """

    cuts: Sequence[int]

    def __new__(cls, text: str, cuts: Sequence[int] = ()) -> Self:
        runs = super().__new__(cls, text)
        runs.cuts = cuts
        return runs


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
    pieces, done, edits = list[str](), 0, list(edits)
    for start, end, written in edits:
        pieces += text[done:start], written
        done = end
    return followed(text, "".join([*pieces, text[done:]]), edits) if edits else text, len(edits)


def substituted(
    pattern: str | re.Pattern[str], written: Callable[[re.Match[str]], str], text: str
) -> tuple[str, int]:
    """`re.subn`, by way of `edited`."""
    return edited(text, ((*it.span(), written(it)) for it in re.finditer(pattern, text)))


def followed(old: str, new: str, edits: Iterable[Edit] = ()) -> str:
    """`new`, with the cuts of `old` if that has any. Only edits that change a length matter."""
    return Runs(new, moved(old.cuts, edits)) if isinstance(old, Runs) else new


def moved(offsets: Sequence[int], edits: Iterable[Edit]) -> Sequence[int]:
    """Where offsets are after these edits. What is written belongs with the text before it."""
    if not offsets:
        return offsets
    growing = [
        (start, end, len(it) - end + start) for start, end, it in edits if len(it) != end - start
    ]
    if not growing:
        return offsets
    starts, ends, growths = zip(*growing, strict=True)
    shifts, places = [0, *accumulate(growths)], []
    for at in offsets:
        done = bisect_right(ends, at)
        is_inside = done < len(starts) and starts[done] < at
        places.append(ends[done] + shifts[done + 1] if is_inside else at + shifts[done])
    return places
