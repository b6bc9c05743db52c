"""Numbering the words of texts without making a string of each, which takes most of the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Ints, runs
from srstylo.features.ngrams.keys import CHUNK, KeyIndex, span_keys

_SPACE = b" "


class Tokens(NamedTuple):
    """The distinct tokens of some texts, the number of each running one, and how many each has."""

    distinct: list[str]
    numbers: Ints
    lengths: Ints


def spaced_tokens(texts: Sequence[str]) -> Tokens:
    """What stands between the spaces of these texts."""
    encoded = [text.encode() for text in texts]
    data, index = _SPACE.join([b"", *encoded, bytes(8)]), KeyIndex()
    edges = np.cumsum([1, *(len(text) + 1 for text in encoded)])
    numbers, firsts = [np.zeros(0, np.int32)], [np.zeros((2, 0), np.intp)]
    before = np.zeros(len(edges), np.intp)
    for spans in _spans(data):
        new: list[Ints] = []
        numbers.append(index.add(span_keys(data, *spans), new).astype(np.int32))
        firsts += (spans[:, places] for places in new)
        before += np.searchsorted(spans[0], edges)
    starts, ends = np.hstack(firsts)
    distinct = np.frombuffer(data, np.uint8).take(runs(starts, ends + 1 - starts)).tobytes()
    return Tokens(distinct.decode().split(" ")[:-1], np.concatenate(numbers), np.diff(before))


def _spans(data: bytes) -> Iterator[Ints]:
    """The starts and the ends of the tokens, for one stretch of the bytes after another."""
    start, last = 0, data.rindex(_SPACE)
    while start < last:
        end = data.index(_SPACE, min(start + 4 * CHUNK, last))
        inside = np.frombuffer(data, np.uint8, end + 1 - start, start) != _SPACE[0]
        changes = np.flatnonzero(inside[1:] != inside[:-1]) + (start + 1)
        yield np.ascontiguousarray(changes.reshape(-1, 2).T)
        start = end
