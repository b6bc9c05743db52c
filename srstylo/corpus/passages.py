"""The passages that texts share, across scripts, lost diacritics and light edits.

Where a text follows a source, their common fingerprints lie along a diagonal: the place in the
one less the place in the other stays about the same. A passage is a run along such a diagonal.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from srstylo.arrays import Bools, Floats, Ints, runs
from srstylo.corpus.fingerprints import (
    SHINGLE,
    Fingerprints,
    letter_offsets,
    sampling_for,
)
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.sentences import sentence_ends

# Kept letters, of which a word has about four. Less than this is a phrase that anyone may repeat.
SHORTEST = 48
_DRIFT = 24  # how far an edit may move the diagonal
_GAP = 96  # the most between two fingerprints of one passage
_FEWEST_FINGERPRINTS = 3
# A stock phrase may be in every text, and following it to all would take quadratic time.
_MOST_HOLDERS = 16
_SIEVE_SHIFT = 11
_BATCH = 1 << 16  # fingerprints
# Characters. A match stops short of its passage's edge, or runs past it by chance.
_SHORT_BY, _PAST_BY = 48, 8
_LINE_END, _SPACE = re.compile(r"\n\s*"), re.compile(r"\s+")


class Passage(NamedTuple):
    """Characters `start` to `end` of text number `text`, and where they are in `source`."""

    text: int
    start: int
    end: int
    source: int
    source_start: int
    source_end: int


class Matches(NamedTuple):
    """Shared passages as columns, by text, source and start. Places count kept letters."""

    text: Ints
    start: Ints
    end: Ints
    source: Ints
    source_start: Ints
    source_end: Ints

    def where(self, chosen: Bools | Ints) -> Self:
        return type(self)(*(column[chosen] for column in self))

    def of_text(self, text: int) -> Self:
        return self.where(np.arange(*self.text.searchsorted([text, text + 1])))

    def rows(self) -> Iterator[Passage]:
        return map(Passage, *(column.tolist() for column in self))

    def depth(self, text: Ints, place: Ints) -> Ints:
        """How many of the passages lie over each of these places in these texts."""
        points = _along(text, place)
        begun = np.sort(_along(self.text, self.start)).searchsorted(points, "right")
        return begun - np.sort(_along(self.text, self.end)).searchsorted(points, "right")

    def united(self) -> Self:
        """By text and start, with those that overlap as one, which has the longest one's source."""
        each = self.where(np.lexsort((self.start, self.text)))
        reached = np.maximum.accumulate(_along(each.text, each.end))
        is_first = np.ones(len(reached), bool)
        is_first[1:] = _along(each.text, each.start)[1:] > reached[:-1]
        longest = each.where(np.lexsort((each.start - each.end, is_first.cumsum()))[is_first])
        ends = np.maximum.reduceat(each.end, is_first.nonzero()[0])
        return longest._replace(start=each.start[is_first], end=ends)

    def by_source(self) -> tuple[Ints, Ints, Floats]:
        """Each text and source that match, and how many of the text's letters that covers."""
        is_first = _changes(_along(self.text, self.source))
        text, source = self.text[is_first], self.source[is_first]
        letters = self._replace(text=is_first.cumsum() - 1).covered(len(text))
        return text, source, letters

    def covered(self, count: int) -> Floats:
        """For each of so many texts, the letters that lie in any passage."""
        united = self.united()
        return np.bincount(united.text, united.end - united.start, count).astype(float)


class PassageIndex:
    """Finds what other texts share with the texts of these fingerprints.

    A passage that very many of them have is traced only to the first sixteen, and to the one that
    is otherwise closest to the text.
    """

    def __init__(self, sources: Fingerprints) -> None:
        self.sources = sources

    def matches(self, texts: Fingerprints | None = None, shortest: int = SHORTEST) -> Matches:
        """The passages of `texts` that a source has, with at least `shortest` letters in common.

        Without `texts` the sources are compared with each other, so most passages come twice.
        """
        asked = self.sources if texts is None else texts
        parts = [self._copies(asked, shortest)]
        ends = asked.sizes.cumsum()
        edges = [0, *ends[_changes(ends // _BATCH)].tolist(), len(asked.hashes)]
        batches = [(start, end) for start, end in pairwise(edges) if start < end]
        for start, end in track(batches, tr("Comparing texts")) if len(batches) > 2 else batches:
            own, theirs = self._hits(asked, start, end)
            if len(own):
                parts.append(self._runs(asked, own, theirs, shortest))
        found = Matches(
            *(np.concatenate(part, dtype=np.int64) for part in zip(*parts, strict=True))
        )
        if texts is None:
            found = found.where(found.text != found.source)
        found = found.where(np.lexsort((-found.end, found.start, found.source, found.text)))
        # What lies within another match of the same two texts adds nothing.
        pair = _changes(_along(found.text, found.source)).cumsum()
        return found.where(_changes(np.maximum.accumulate(_along(pair, found.end))))

    @cached_property
    def _table(self) -> NDArray[np.uint64]:
        """Each hash, once for a text, followed by its number among the fingerprints. Sorted."""
        keys = _keys(self.sources.hashes, np.arange(len(self.sources.hashes), dtype=np.uint32))
        keys.sort()
        is_first = _changes(self.sources.owners[keys.astype(np.uint32)])
        return keys[is_first | _changes((keys >> np.uint64(32)).astype(np.uint32))]

    @cached_property
    def _may_recur(self) -> Bools:
        """A sieve that spares looking up the hashes of one text only, which most are."""
        hashes = self._table >> np.uint64(32)
        sieve = np.zeros(2**32 >> _SIEVE_SHIFT, bool)
        sieve[hashes[~_changes(hashes)] >> _SIEVE_SHIFT] = True
        return sieve

    @cached_property
    def _by_whole(self) -> tuple[NDArray[np.uint64], Ints]:
        order = self.sources.wholes.argsort(kind="stable")
        return self.sources.wholes[order], order

    def _copies(self, texts: Fingerprints, shortest: int) -> Matches:
        """Texts that are the same in every letter, which a sample of them might not show."""
        wholes, order = self._by_whole
        firsts = wholes.searchsorted(texts.wholes)
        text, found = _first_holders(firsts, wholes.searchsorted(texts.wholes, "right"))
        zeros, lengths = np.zeros_like(text), texts.lengths[text]
        return Matches(text, zeros, lengths, order[found], zeros, lengths).where(
            lengths >= shortest
        )

    def _hits(self, texts: Fingerprints, start: int, end: int) -> tuple[Ints, Ints]:
        """Pairs of equal fingerprints: the number of one of these, and that of a source's."""
        table, owners = self._table, self.sources.owners
        asked = np.arange(start, end)
        if texts is self.sources:
            asked = asked[self._may_recur[texts.hashes[start:end] >> _SIEVE_SHIFT]]
        asked = asked[texts.hashes[asked].argsort()]  # in order, the table stays in the cache
        hashes = texts.hashes[asked]
        firsts = table.searchsorted(_keys(hashes, 0))
        lasts = table.searchsorted(_keys(hashes, 2**32 - 1), "right")
        at, found = _first_holders(firsts, lasts)
        own, theirs = asked[at], table[found].astype(np.uint32).astype(np.intp)
        if texts is self.sources:
            apart = owners[own] != owners[theirs]
            at, own, theirs = at[apart], own[apart], theirs[apart]
        is_stock = lasts - firsts > _MOST_HOLDERS
        if not is_stock.any():
            return own, theirs
        # A stock phrase is also followed to the source that has most of its text's other ones.
        is_rare = ~is_stock[at]
        closest = _commonest(texts.owners[own[is_rare]], owners[theirs[is_rare]], len(texts))
        stock = (is_stock & (closest[texts.owners[asked]] >= 0)).nonzero()[0]
        source = closest[texts.owners[asked[stock]]]
        found = table.searchsorted(_keys(hashes[stock], self.sources.starts[source]))
        more = table.take(found, mode="clip").astype(np.uint32)
        is_new = (firsts[stock] + _MOST_HOLDERS <= found) & (found < lasts[stock])
        is_new &= owners[more] == source
        return np.append(own, asked[stock[is_new]]), np.append(theirs, more[is_new])

    def _runs(self, texts: Fingerprints, own: Ints, theirs: Ints, shortest: int) -> Matches:
        assert texts.places is not None
        text, source = texts.owners[own].astype(np.int64), self.sources.owners[theirs]
        place = texts.places[own].astype(np.int64)
        # Where the sources have no places, any fingerprints that stand together make a run.
        shift = 0 * place if self.sources.places is None else self.sources.places[theirs] - place
        pair = (text - text.min()) * len(self.sources) + source
        diagonal = pair * (np.ptp(shift) + _DRIFT + 1) + shift
        order = diagonal.argsort()
        band = _changes(diagonal[order], _DRIFT).cumsum()
        is_full = np.bincount(band)[band] >= _FEWEST_FINGERPRINTS
        order = order[is_full]
        along = _along(band[is_full], place[order])
        by_place = along.argsort()
        order, along = order[by_place], along[by_place]
        is_first = _changes(along, _GAP)
        firsts = is_first.nonzero()[0]
        place, shift = place[order], shift[order]
        # A short gap on the very same diagonal is one that the sampling left, and no edit.
        is_even = ~_changes(shift) & (self.sources.places is not None)
        steps = np.minimum(np.diff(place, prepend=0), np.where(is_even, 2 * SHINGLE, SHINGLE))
        letters = np.add.reduceat(np.where(is_first, SHINGLE, steps), firsts)
        return Matches(
            text[order[firsts]],
            place[firsts],
            np.maximum.reduceat(place, firsts) + SHINGLE,
            source[order[firsts]],
            np.minimum.reduceat(place + shift, firsts),
            np.maximum.reduceat(place + shift, firsts) + SHINGLE,
        ).where(letters >= shortest)


def shared_passages(
    texts: Sequence[str], sources: Sequence[str] | None = None, shortest: int = SHORTEST
) -> list[Passage]:
    """Find the passages that normalised texts share with their sources, or with each other.

    Args:
        texts: The texts in which to look.
        sources: Where their passages may come from. Without these, each text is compared with
            those before it, so texts in order of date are traced to the earlier ones.
        shortest: The fewest letters in common. Spaces, marks, and c, s, z, d and j do not count.

    Returns:
        The passages, by text, source and start. Each is whole words, and whole sentences where
        it comes close to their ends.
    """
    origins = texts if sources is None else sources
    sampling = sampling_for(origins)
    index = PassageIndex(Fingerprints.of(track(origins, tr("Fingerprinting")), sampling))
    found = index.matches(None if sources is None else Fingerprints.of(texts, sampling), shortest)
    if sources is None:
        found = found.where(found.source < found.text)
    here = in_characters(texts, found.text, found.start, found.end)
    there = in_characters(origins, found.source, found.source_start, found.source_end)
    return [*Matches(found.text, *here, found.source, *there).rows()]


def in_characters(texts: Sequence[str], text: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Spans of kept letters as spans of characters, moved to the nearest ends of sentences."""
    starts, ends = start.copy(), end.copy()
    order = text.argsort()
    for own in np.split(order, _changes(text[order]).nonzero()[0])[1:]:
        whole = texts[int(text[own[0]])]
        offsets = letter_offsets(whole)
        firsts, lasts = offsets[start[own]], offsets[end[own] - 1] + 1
        starts[own] = [_opening_edge(whole, at) for at in firsts.tolist()]
        ends[own] = [_closing_edge(whole, at) for at in lasts.tolist()]
        # Both ends of a very short span may move to the same edge.
        is_lost = starts[own] >= ends[own]
        starts[own[is_lost]], ends[own[is_lost]] = firsts[is_lost], lasts[is_lost]
    return starts, ends


def _opening_edge(text: str, at: int) -> int:
    low = max(at - _SHORT_BY, 0)
    if edges := _edges(text, low, at + _PAST_BY + 1):
        return max(edges)
    return max(text.rfind(" ", low, at) + 1, low)


def _closing_edge(text: str, at: int) -> int:
    high = min(at + _SHORT_BY, len(text))
    if edges := [edge for edge in _edges(text, max(at - _PAST_BY, 1), high + 1) if edge]:
        return min(edges)
    space = _SPACE.search(text, at, high)
    return space.end() if space else at


def _edges(text: str, low: int, high: int) -> list[int]:
    """Where sentences and lines begin between two offsets, and the text's own ends."""
    lines = (line.end() for line in _LINE_END.finditer(text, low, high))
    ends = (end for end in (0, len(text)) if low <= end < high)
    return [*sentence_ends(text, start=low, stop=min(high, len(text))), *lines, *ends]


def _keys(hashes: NDArray[np.uint32], numbers: Any) -> NDArray[np.uint64]:
    keys = hashes.astype(np.uint64)
    keys <<= np.uint64(32)
    keys |= np.asarray(numbers, np.uint32)
    return keys


def _first_holders(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Pairs of a range's number and one of its first few places."""
    counts = np.minimum(ends - starts, _MOST_HOLDERS)
    return np.arange(len(starts)).repeat(counts), runs(starts, counts)


def _commonest(text: Ints, source: Ints, count: int) -> Ints:
    """For each of so many texts, the source that it is paired with most often, or -1."""
    pairs, times = np.unique(_along(text, source), return_counts=True)
    pairs = pairs[np.lexsort((-times, pairs >> 32))]
    pairs = pairs[_changes(pairs >> 32)]
    commonest = np.full(count, -1)
    commonest[pairs >> 32] = pairs.astype(np.int32)
    return commonest


def _along(group: Ints, place: Ints) -> Ints:
    """One number that sorts by group and then by place, with the groups far apart."""
    return (group.astype(np.int64) << 32) + place


def _changes(values: NDArray[Any], by: int = 0) -> Bools:
    """Marks the first value, and each that differs from the one before, or exceeds it `by` more."""
    marks = np.ones(len(values), bool)
    marks[1:] = values[1:] - values[:-1] > by if by else values[1:] != values[:-1]
    return marks
