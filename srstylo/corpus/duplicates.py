"""Texts that repeat one another, judged by how much of them lies in shared passages.

An `Overlap` is a text that gives away much of a known one, as a test text must not.
A `Duplicate` is more than that: a text that a corpus is better without.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from srstylo.corpus.fingerprints import FINE_SAMPLING, Fingerprints, sampling_for
from srstylo.corpus.passages import Matches, PassageIndex
from srstylo.messages import tr
from srstylo.progress import track

MIN_CONTAINMENT = 2 / 3  # the share of a duplicate that another text has
_MIN_OVERLAP = 0.3  # of the shorter text
# A text is pieced together if half of it is from others that each give a tenth.
_MIN_PIECED, _MIN_SOURCE = 0.5, 0.1
_PHRASE, _SENTENCE = 32, 80  # kept letters. Texts share the one by chance, and seldom the other.
_STOCK = 10  # a passage in more texts than this may be a formula or a footer
_MIN_STOCK_OVERLAP = 0.5  # with such passages counted
_ARTICLE = 3000  # characters, where only the number of texts is known


class Overlap(NamedTuple):
    """A text's likeness to known text number `known`, from 0.

    `share` is how much of the text is in known ones.
    """

    known: int
    share: float
    is_exact: bool = False


class TextIndex:
    """Normalised texts, whose copies, near copies and excerpts it recognises."""

    def __init__(self, texts: Iterable[str] = (), sampling: int = FINE_SAMPLING) -> None:
        self._index = PassageIndex(Fingerprints.of(texts, sampling))

    def find_all(self, texts: Iterable[str]) -> dict[int, Overlap]:
        """By number, the known text that each normalised text copies, is cut from or takes in."""
        return overlaps(self._index, Fingerprints.of(texts, self._index.sources.sampling))


def find_overlaps(texts: Sequence[str]) -> dict[int, Overlap]:
    """Return, by number, the normalised texts to leave out so that none gives another away.

    Of two that overlap the longer stays, and of two that are the same the earlier.
    """
    prints = Fingerprints.of(track(texts, tr("Fingerprinting")), sampling_for(texts))
    order = prints.longest_first()
    found, numbers = overlaps(PassageIndex(prints.take(order))), order.tolist()
    return {numbers[at]: one._replace(known=numbers[one.known]) for at, one in found.items()}


def overlaps(index: PassageIndex, texts: Fingerprints | None = None) -> dict[int, Overlap]:
    """The texts that overlap a source, by number.

    Without `texts`, the sources that overlap an earlier source which itself overlaps none.
    """
    sources = index.sources
    asked = sources if texts is None else texts
    shared = index.matches(texts, _PHRASE)
    is_rare = shared.depth(shared.text, (shared.start + shared.end) // 2) <= _STOCK
    rare = shared.where(is_rare)
    near = _enough(rare, asked, sources, _MIN_OVERLAP)
    for at, more in _enough(shared, asked, sources, _MIN_STOCK_OVERLAP).items():
        near[at] |= more
    pieced = np.flatnonzero(rare.covered(len(asked)) > _MIN_PIECED * asked.lengths).tolist()
    firsts = {whole: at for at, whole in reversed([*enumerate(sources.wholes.tolist())])}
    copies = {
        at: firsts[whole] for at, whole in enumerate(asked.wholes.tolist()) if whole in firsts
    }
    found: dict[int, Overlap] = {}

    def counts(source: int, at: int) -> bool:
        return texts is not None or (source < at and source not in found)

    for at in sorted({*near, *pieced, *copies}):
        length = int(asked.lengths[at])
        if at in copies and counts(copies[at], at):
            found[at] = Overlap(copies[at], 1.0, True)
        elif chosen := {one: size for one, size in near[at].items() if counts(one, at)}:
            found[at] = _overlap(shared.of_text(at), chosen, length)
        elif len((own := rare.of_text(at)).text) > 1:
            least = _needed(length, _MIN_SOURCE)
            pairs = zip(*(column.tolist() for column in own.by_source()[1:]), strict=True)
            if chosen := {one: size for one, size in pairs if size >= least and counts(one, at)}:
                overlap = _overlap(own, chosen, length)
                found |= {at: overlap} if overlap.share >= _MIN_PIECED else {}
    return found


def _enough(
    shared: Matches, texts: Fingerprints, sources: Fingerprints, share: float
) -> defaultdict[int, dict[int, float]]:
    """By text and source, the letters in common, where they are this share of the shorter."""
    text, source, letters = shared.by_source()
    is_enough = letters >= _needed(np.minimum(texts.lengths[text], sources.lengths[source]), share)
    found = defaultdict[int, dict[int, float]](dict)
    for at in is_enough.nonzero()[0].tolist():
        found[int(text[at])][int(source[at])] = float(letters[at])
    return found


def _needed(length: Any, share: float) -> Any:
    """How many letters make this share of a text. Of a short text it takes most."""
    return np.maximum(share * length, np.minimum(MIN_CONTAINMENT * length, _SENTENCE))


def _overlap(own: Matches, chosen: dict[int, float], length: int) -> Overlap:
    united = own.where(np.isin(own.source, [*chosen])).united()
    best = max(chosen, key=chosen.__getitem__)
    share = float((united.end - united.start).sum()) / length
    return Overlap(best, share)


class Duplicate(NamedTuple):
    """`share` is how much of the text is also in the one that it was matched with."""

    original: int
    share: float
    is_exact: bool


def find_duplicates(count: int, wording: Callable[[int], bytes]) -> dict[int, Duplicate]:
    """Return the duplicates by text number. Of two alike, the one with the lower number stays.

    Args:
        count: The number of texts.
        wording: Gives the `text.wording.wording` of a text by number, so none is held in memory.
    """
    texts = (wording(at).decode() for at in track(range(count), tr("Finding duplicates")))
    prints = Fingerprints.of(texts, sampling_for(count * _ARTICLE))
    duplicates: dict[int, Duplicate] = {}
    firsts: dict[int, int] = {}
    for at, whole in enumerate(prints.wholes.tolist()):
        if prints.lengths[at] and firsts.setdefault(whole, at) != at:
            duplicates[at] = Duplicate(firsts[whole], 1.0, True)

    def original(at: int) -> int:
        while at in duplicates:
            at = duplicates[at].original
        return at

    # Exact copies would match each other throughout, and show nothing that their originals do not.
    distinct = np.setdiff1d(np.arange(count), [*duplicates])
    prints = prints.take(distinct)
    text, other, letters = PassageIndex(prints).matches().by_source()
    shares, text, other = letters / prints.lengths[text], distinct[text], distinct[other]
    # An earlier brief that a later article takes in whole is the one to go, but is asked last.
    order = np.lexsort((-shares, text < other, np.maximum(text, other)))
    for at in order[shares[order] >= MIN_CONTAINMENT].tolist():
        copy, source = int(text[at]), int(other[at])
        if duplicates.keys().isdisjoint({copy, max(copy, source)}) and original(source) != copy:
            duplicates[copy] = Duplicate(source, float(shares[at]), False)
    return {at: duplicate._replace(original=original(at)) for at, duplicate in duplicates.items()}
