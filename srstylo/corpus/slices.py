"""Cutting a long text into pieces of about one size."""

import re
from itertools import pairwise

from srstylo.errors import SrstyloError
from srstylo.text.sentences import sentence_ends

# Characters. A run this long with no sentence end is a list, a table or unpunctuated text.
LONGEST_SENTENCE = 2000
# A slice may fill up among the marks and spaces that close a sentence.
_CLOSING = 10


def slices(text: str, size: int, language: str = "sr") -> list[str]:
    """Pieces of normalised text that join back to it, each `size` bytes and the rest of a sentence.

    A last piece under half the mean of the others joins the one before it.
    """
    if size < 1:
        raise SrstyloError("a slice cannot be {size} bytes long; give a positive size", size=size)
    pieces, start = [], 0
    while start < len(text):
        full = start + len(text[start : start + size].encode()[:size].decode(errors="ignore"))
        end = _next_cut(text, max(full, start + 1), language)
        pieces.append(text[start:end])
        start = end
    if len(pieces) > 1:
        last = len(pieces[-1].encode())
        if 2 * last * (len(pieces) - 1) < len(text.encode()) - last:
            pieces[-2:] = ["".join(pieces[-2:])]
    return pieces


def equal_slices(text: str, size: int) -> list[str]:
    """Equal pieces of `size` to twice `size` characters, so that an article stays whole."""
    count = max(len(text) // size, 1)
    marks = [len(text) * at // count for at in range(1, count)]
    cuts = [max(text.find(" ", mark, mark + size // 10), mark) for mark in marks]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if end > start]


def _next_cut(text: str, start: int, language: str) -> int:
    stop = start + LONGEST_SENTENCE
    for end in sentence_ends(text, language, max(start - _CLOSING, 0), stop):
        if end >= start:
            return end
    space = re.compile(r"\s+").search(text, start, stop)
    return space.end() if space else min(stop, len(text))
