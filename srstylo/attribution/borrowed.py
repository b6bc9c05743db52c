"""Borrowed words are no evidence of who wrote a text, so they are left out on both sides."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.arrays import Bools, Ints
from srstylo.corpus.duplicates import overlaps
from srstylo.corpus.fingerprints import FINE_SAMPLING, Fingerprints, sampling_for
from srstylo.corpus.passages import SHORTEST, Matches, PassageIndex, in_characters
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.messages import listed, plural, tr
from srstylo.progress import track
from srstylo.text.sentences import opening

_NEAR_COPY = 0.8  # the share of a text that one other has
# Kept letters. What a writer repeats at greater length is the writer's own, and counts once.
_LONGEST_LINE = 400
_NAMED = 3  # passages in a note


class Borrowing(NamedTuple):
    """Characters `start` to `end` of the text `id`, which the text `source` has too."""

    id: str
    start: int
    end: int
    source: str
    opening: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "source": self.source,
            "opening": self.opening,
        }


class Sources:
    """The known and background texts as fingerprints, and what they share with each other.

    `left_out` has what is not their writers' own, and `emptied`, by number, the texts of
    which nothing stays.
    """

    def __init__(
        self,
        fingerprints: Fingerprints,
        ids: Sequence[str],
        borrowings: Mapping[int, list[Borrowing]] | None = None,
        emptied: Sequence[int] = (),
    ) -> None:
        self._index, self._ids = PassageIndex(fingerprints), list(ids)
        self._borrowings = dict(sorted((borrowings or {}).items()))
        self.left_out = [one for own in self._borrowings.values() for one in own]
        self.emptied = {at: self._borrowings[at][0] for at in sorted(emptied)}

    @classmethod
    def of(cls, texts: Sequence[str], ids: Sequence[str], writers: Sequence[int]) -> Self:
        """Compare normalised texts, each with its id and the number of its writer."""
        prints = Fingerprints.of(track(texts, tr("Fingerprinting")), sampling_for(texts))
        order = prints.longest_first()
        prints = prints.take(order)
        shared = PassageIndex(prints).matches()
        borrowed = _borrowed(shared, prints.lengths, np.asarray(writers, np.int64)[order])
        names = [ids[at] for at in order.tolist()]
        found = _borrowings(borrowed._replace(text=order[borrowed.text]), texts, ids, names)
        emptied = [at for at, own in found.items() if own[0][1:3] == (0, len(texts[at]))]
        return cls(_thinned(prints, shared), names, found, emptied)

    def borrows(self, at: int) -> bool:
        """Whether anything is left out of text number `at`."""
        return at in self._borrowings

    def own_words(self, at: int, text: str) -> str:
        """Text number `at`, as `of` was given it, without what it borrows. A copy gives ""."""
        return without(text, self._borrowings.get(at, []))

    def cut(self, texts: Sequence[str], ids: Sequence[str]) -> tuple[list[str], list[Borrowing]]:
        """Normalised disputed texts without what they share with any source, and what that is."""
        shared = self._index.matches(Fingerprints.of(texts, self._index.sources.sampling))
        found = _borrowings(shared, texts, ids, self._ids)
        rest = [without(text, found.get(at, [])) for at, text in enumerate(texts)]
        return rest, [one for own in found.values() for one in own]

    def repeated_by(self, texts: Sequence[str]) -> list[bool]:
        """For each normalised text, whether it is in good part a source, or takes one in."""
        found = overlaps(self._index, Fingerprints.of(texts, self._index.sources.sampling))
        return [at in found for at in range(len(texts))]

    def notes(self) -> list[str]:
        """What was left out of the sources, in a line for whole texts and one for passages."""
        return [*filter(None, [copies_note([*self.emptied.values()]), self.passages_note()])]

    def passages_note(self) -> str:
        kept = (own for at, own in self._borrowings.items() if at not in self.emptied)
        return passages_note([one for own in kept for one in own])

    def state(self) -> dict[str, Any]:
        """Plain arrays and JSON values, from which `from_state` makes the same sources."""
        return {
            **self._index.sources.state(),
            "ids": self._ids,
            "left_out": [[at, *one] for at, own in self._borrowings.items() for one in own],
            "emptied": sorted(self.emptied),
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        found = defaultdict(list)
        for at, *fields in state["left_out"]:
            found[at].append(Borrowing(*fields))
        return cls(Fingerprints.from_state(state), state["ids"], found, state["emptied"])

    @classmethod
    def from_format2(cls, index: Mapping[str, Any], ids: Sequence[str] = ()) -> Self:
        """From the `index` in such a model's header. Without `ids` the texts go by number."""
        prints = Fingerprints.from_state(index)
        return cls(prints, ids or [str(at + 1) for at in range(len(prints))])


def copies_note(copies: Sequence[Borrowing]) -> str:
    """Names texts that were left out whole, or is empty if there are none."""
    names = [tr("{id} (also in {source})", id=one.id, source=one.source) for one in copies]
    if not names:
        return ""
    return tr("left out, being copies of other texts: {texts}", texts=listed(names))


def passages_note(borrowings: Sequence[Borrowing]) -> str:
    """Names the longest passages that were left out, or is empty if there are none."""
    if not borrowings:
        return ""
    longest: dict[str, Borrowing] = {}
    for one in sorted(borrowings, key=lambda one: one.start - one.end):
        longest.setdefault(one.opening, one)
    names = [
        tr("{opening} in {id} and {source}", opening=one.opening, id=one.id, source=one.source)
        for one in longest.values()
    ]
    return plural(
        "left out {n:,} passage that another text has too: {passages}",
        "left out {n:,} passages that other texts have too: {passages}",
        len(borrowings),
        passages=listed(names, _NAMED),
    )


def _borrowed(shared: Matches, lengths: Ints, writers: Ints) -> Matches:
    """The matches to leave out. What one writer has in two texts stays in the lower-numbered."""
    text, source, letters = shared.by_source()
    pairs = np.column_stack([text, source])[letters >= _NEAR_COPY * lengths[text]].tolist()
    is_repeat: Bools = np.zeros(len(lengths), bool)
    originals: dict[int, int] = {}
    for copy, other in pairs:
        if writers[copy] != writers[other]:
            originals.setdefault(copy, other)
        elif other < copy and not is_repeat[other]:
            originals.setdefault(copy, other)
            is_repeat[copy] = True
    shared = shared.where(~is_repeat[shared.source])  # a second copy is no second occurrence
    is_line = shared.end - shared.start <= _LONGEST_LINE
    recurs = is_line & (shared.depth(shared.text, (shared.start + shared.end) // 2) > 1)
    is_anothers = writers[shared.text] != writers[shared.source]
    passages = shared.where(is_anothers | recurs | (shared.source < shared.text))
    text, source = np.array([*originals.items()], np.int64).reshape(-1, 2).T
    copies = Matches(text, 0 * text, lengths[text], source, 0 * text, lengths[source])
    return Matches(*map(np.concatenate, zip(copies, passages, strict=True)))


def _thinned(prints: Fingerprints, shared: Matches) -> Fingerprints:
    """Half as many fingerprints find a quotation. All stay where a short line may recur again."""
    if prints.sampling > FINE_SAMPLING or prints.places is None:
        return prints
    return prints.thinned(
        (prints.hashes % 2 == 0) | (shared.depth(prints.owners, prints.places) > 0)
    )


def _borrowings(
    matches: Matches, texts: Sequence[str], ids: Sequence[str], source_ids: Sequence[str]
) -> dict[int, list[Borrowing]]:
    """Each text's matches as passages that lie apart, each named for the source of most of it."""
    united = matches.united()
    starts, ends = in_characters(texts, united.text, united.start, united.end)
    spans: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for one in united._replace(start=starts, end=ends).rows():
        spans[one.text].append((one.start, one.end, one.source))
    found = {}
    for at, own in spans.items():
        text = texts[at]
        found[at] = [
            Borrowing(ids[at], start, end, source_ids[source], opening(text[start : start + 200]))
            for start, end, source in _without_scraps(own, len(text))
        ]
    return found


def _without_scraps(spans: list[tuple[int, int, int]], length: int) -> list[tuple[int, int, int]]:
    """Join spans that touch. If all but a few words would go, those go too."""
    joined = spans[:1]
    for start, end, source in spans[1:]:
        first, last, other = joined[-1]
        if start > last:
            joined.append((start, end, source))
        else:
            joined[-1] = first, max(end, last), source if end - start > last - first else other
    if length - sum(end - start for start, end, _ in joined) < SHORTEST:
        return [(0, length, max(joined, key=lambda span: span[1] - span[0])[2])]
    return joined


def without(text: str, borrowings: Sequence[Borrowing]) -> str:
    if not borrowings:
        return text
    edges = [0, *(edge for one in borrowings for edge in (one.start, one.end)), len(text)]
    pieces = excerpts(text, [text[a:b] for a, b in pairwise(edges)])
    rest = []
    for kept, cut in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        # A paragraph still ends where it did, though its last sentence is gone.
        gaps = (piece[len(piece.rstrip()) :] for piece in (kept, cut))
        rest.append(kept.rstrip() + (max(gaps, key=lambda gap: gap.count("\n")) or " "))
    conllu = "\n".join(filter(str.strip, map(conllu_of, pieces[::2])))
    words = "".join(rest).strip()
    return annotated(words, conllu) if words else ""
