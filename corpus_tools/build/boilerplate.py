"""Paragraphs that a site or a column repeats across articles.

Reprints and follow-ups share paragraphs too, and those are real text. So an article speaks
against a paragraph only if most of the article is its own.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

import numpy as np

from corpus_tools.articles import Paragraph
from srstylo.messages import tr
from srstylo.progress import track

# How many articles it takes: at the start or end of a text; inside it, or for a short line; and
# where the articles are briefs that the repeated paragraphs outweigh.
_AT_AN_EDGE, _INSIDE, _IN_BRIEFS = 3, 5, 10
_SHORT = 25  # letters. Anyone may write "Ne." or "Videćemo."


class Boilerplate:
    """Counts the paragraphs of every article, in 12 bytes each, and then strips the repeated."""

    def __init__(self) -> None:
        self._hashes, self._sizes, self._ends = array("q"), array("I"), array("q", [0])
        self._seen: set[int] = set()
        self._at_edges: set[int] = set()
        self._anywhere: set[int] = set()

    def add(self, paragraphs: Sequence[Paragraph]) -> None:
        wordings = tuple(paragraph.wording for paragraph in paragraphs if paragraph.wording)
        if hash(wordings) not in self._seen:
            self._seen.add(hash(wordings))
            distinct = dict.fromkeys(wordings)
            self._hashes.extend(map(hash, distinct))
            self._sizes.extend(map(len, distinct))
            self._ends.append(len(self._hashes))

    def detect(self) -> None:
        """Decide what is repeated, once all articles are in."""
        _, which, uses = np.unique(self._hashes, return_inverse=True, return_counts=True)
        counts = uses[which]
        votes: Counter[tuple[int, bool, bool]] = Counter()
        for start, end in track(
            pairwise(self._ends), tr("Finding boilerplate"), len(self._ends) - 1
        ):
            self._vote(start, counts[start:end].tolist(), votes)
        for (key, at_edge, is_short), weight in votes.items():
            needed = _AT_AN_EDGE if at_edge and not is_short else _INSIDE
            if weight >= needed * _IN_BRIEFS and (at_edge or not is_short):
                (self._at_edges if at_edge else self._anywhere).add(key)

    def _vote(self, start: int, counts: list[int], votes: Counter[tuple[int, bool, bool]]) -> None:
        if max(counts, default=0) < _AT_AN_EDGE:
            return
        sizes = self._sizes[start : start + len(counts)]
        shared = [size for size, count in zip(sizes, counts, strict=True) if count > 1]
        own = 1 - sum(shared) / sum(sizes)
        if own < 1 / 4:
            return
        weight = _IN_BRIEFS if own >= 1 / 2 and len(shared) <= 3 else _AT_AN_EDGE
        inside = _interior([count > 1 for count in counts])
        for at, count in enumerate(counts):
            if count >= _AT_AN_EDGE:
                votes[self._hashes[start + at], at not in inside, sizes[at] < _SHORT] += weight

    def repeated(self, paragraphs: list[Paragraph]) -> list[int]:
        """The positions of an article's repeated paragraphs."""
        keys = [hash(paragraph.wording) for paragraph in paragraphs]
        if self._at_edges.isdisjoint(keys) and self._anywhere.isdisjoint(keys):
            return []
        skipped = (self._at_edges, self._anywhere, {hash(b"")})
        inside = _interior([any(key in group for group in skipped) for key in keys])
        return [at for at, key in enumerate(keys) if at not in inside or key in self._anywhere]


def _interior(repeated: list[bool]) -> range:
    """The positions between the run of repeated paragraphs at the start and that at the end."""
    opening, closing = (len(list(takewhile(bool, run))) for run in (repeated, repeated[::-1]))
    return range(opening, len(repeated) - closing)
