"""Mending text that was once read in the wrong encoding.

One rule serves every pair of encodings: undo the pair, and keep the result only where it is far
more like Serbian. So the damaged part of a text is mended, and the rest is left.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from srstylo.text.codepage import PAGE
from srstylo.text.normalization.garbled import is_misread
from srstylo.text.normalization.likeness import (
    cost,
    could_be_a_name,
    is_listed_as_serbian,
    serbian_evidence,
)
from srstylo.text.normalization.misreadings import (
    YUSCII_SIGNS,
    Misreading,
    characters,
    is_in_a_code_page,
    misread_utf8,
    misreadings_of,
)
from srstylo.text.spans import Edit, Span, edited

# Costs, as in `likeness`: what a mending must gain, and more for each sound word that borders it.
_LEAST_GAIN = 3.0
_SOUND_IN_THE_LINE, _SOUND_IN_ANOTHER = 6.0, 4.0
_NEARBY, _SOUND_NEARBY = 20, 0.4  # and for each sound one among so many on either side
_MOST_FOR_A_LETTER, _MOST_FOR_A_SIGN = 14.0, 6.0
_TRIFLE = 0.01
_PLAINLY_SOUND = -7.0  # a word that would lose more than this ends a stretch
_IMPOSSIBLE = -100.0

# Latin-1's controls and eth are replaced in any case, so undoing a pair must do better.
_AS_1252 = str.maketrans(characters("latin-1"), characters("cp1252").replace("Ð", "Đ"))

_CHUNK: Callable[..., Any] = re.compile(r"[^\0- ]*").match

_REACH = 300  # characters further apart say nothing about each other
_CONTEXT = 80  # characters that show the language
_SHOWN = 2000  # characters that show whether a mending is whole
_LONGEST_CHUNK = 200
_SAMPLES = 12  # places tried for each suspect character, at its start and again through the text
_MOST_PAIRS, _MOST_PLACES = 6, 3


class _Chunk(NamedTuple):
    start: int
    end: int
    gain: float


class Mending(NamedTuple):
    text: str
    name: str  # of the misreading
    changes: int


def sampled(text: str, signs: Iterable[str]) -> Iterator[int]:
    """Some of the places of each of these characters."""
    for sign in signs:
        at = text.find(sign)
        for count in range(2 * _SAMPLES + 1):
            if at < 0:
                break
            yield at
            at = text.find(sign, at + 1 + (count >= _SAMPLES) * (len(text) // _SAMPLES))


def suspects_among(text: str, strays: Set[str]) -> list[int]:
    """Some places of a text's unusual characters."""
    places = sampled(text, filter(is_in_a_code_page, strays - {"\xa0"}))
    return [at for at in places if text[at] != "\xad" or text[at + 1 : at + 2].strip()]


def suspects_in_cyrillic(text: str, mixed: list[Span], letters: int) -> list[int]:
    """Some of the `mixed` words, and what may be a dash or a quotation mark in Latin text."""
    found = [start for start, _ in mixed[:: len(mixed) // (8 * _SAMPLES) + 1]]
    return [*found, *sampled(text, ["вЂ", "В«", "В»", "Рђ"])] if 4 * letters < len(text) else found


def suspects_in_latin(text: str) -> list[int]:
    """The damage that leaves no unusual character: `do{ao`, `kuŠa`, `meĐu`."""
    found = []
    if signs := [*filter(text.__contains__, YUSCII_SIGNS)]:
        found += [
            at
            for at in sampled(text, signs)
            if re.search("[A-Za-z]", text[max(at - 1, 0) : at + 2])
        ]
    # These two are other Serbian letters in the neighbouring code pages, where č never survives.
    if "č" not in text and ("Š" in text or "Đ" in text):
        is_bare = not any(map(text.__contains__, "ćšžđ"))
        found += [at for at in sampled(text, "ŠĐ") if is_bare or text[at - 1 : at].islower()]
    return found


def mend(text: str, suspects: Iterable[int]) -> Mending | None:
    """Undo the misreading that best explains the characters at these offsets, if any does."""
    votes: defaultdict[Misreading, list[_Chunk]] = defaultdict(list)
    for start, end in sorted({_chunk_at(text, at) for at in suspects}):
        for misreading, gain in _gains(text[start:end]):
            votes[misreading].append(_Chunk(start, end, gain))
    totals = {it: sum(chunk.gain for chunk in votes[it]) - it.rarity for it in votes}
    least = max(_LEAST_GAIN / 2, max(totals.values(), default=0) / 3)
    likely = sorted(
        (it for it in totals if totals[it] > least), key=lambda it: (-totals[it], it.order)
    )
    if not (trials := {it: _trial(text, it, votes[it]) for it in likely[:_MOST_PAIRS]}):
        return None
    best = max(trials, key=trials.__getitem__)
    if trials[best] <= 0:
        return None
    signs = {sign for it in votes[best] for sign in _changed_signs(best, text[it.start : it.end])}
    new, count = edited(text, _edits(text, best, signs))
    return Mending(new, best.name, count) if count else None


def _chunk_at(text: str, at: int) -> Span:
    start = max(at - _LONGEST_CHUNK // 4, 0)
    before, after = _CHUNK(text[start:at][::-1]), _CHUNK(text, at, at + _LONGEST_CHUNK // 4)
    return at - before.end(), after.end()


@lru_cache(1 << 12)
def _gains(chunk: str) -> list[tuple[Misreading, float]]:
    """The misreadings whose undoing would make a chunk more like Serbian."""
    # UTF-8 may end in what was a no-break space.
    gains = (
        (it, max(_gain(it, chunk), it.is_spaced(chunk) * _LEAST_GAIN))
        for it in misreadings_of(chunk)
    )
    return [(misreading, gain) for misreading, gain in gains if gain > 1]


@lru_cache(1 << 16)
def _gain(misreading: Misreading, chunk: str) -> float:
    chunk = chunk[:_LONGEST_CHUNK]
    if (undone := misreading.undone(chunk)) is None:
        return _IMPOSSIBLE
    if undone == chunk:
        return 0.0
    if not misreading.is_serbian_only:
        return cost(chunk) - cost(undone)
    gain = cost(chunk.translate(_AS_1252)) - cost(undone) + _TRIFLE
    is_serbian = all(written[0] in PAGE for _, _, written in misreading.edits(chunk))
    return gain if is_serbian else min(gain, _TRIFLE)


def _trial(text: str, misreading: Misreading, votes: list[_Chunk]) -> float:
    """What the misreading gains around the places that speak for it most."""
    places = sorted(votes, key=lambda it: (-it.gain, it.start))[:_MOST_PLACES]
    regions = [_around(text, it.start, it.end) for it in places]
    totals = (sum(gain for _, gain in _stretches(text, misreading, *it)) for it in set(regions))
    return max(totals)


def _around(text: str, start: int, end: int) -> Span:
    start, end = max(start - _REACH, 0), min(end + _REACH, len(text))
    return _chunk_at(text, start)[0], _chunk_at(text, end)[1]


def _changed_signs(misreading: Misreading, chunk: str) -> Iterator[str]:
    return (chunk[start] for start, _, _ in misreading.edits(f"{chunk} "))


def _edits(text: str, misreading: Misreading, signs: Set[str]) -> Iterator[Edit]:
    some, done = re.escape("".join(sorted(signs))), 0
    for found in re.finditer(f"[{some}](?:[^{some}]{{0,{2 * _REACH}}}+[{some}])*+", text):
        for chunks, _ in _stretches(text, misreading, *_around(text, *found.span())):
            for start, end, gain in chunks:
                if gain and start >= done:
                    done = end
                    for first, last, written in misreading.edits(text[start:end]):
                        yield start + first, start + last, written


def _stretches(
    text: str, misreading: Misreading, start: int, end: int
) -> Iterator[tuple[list[_Chunk], float]]:
    """The stretches that are better undone, each with what it gains beyond the least."""
    found = re.compile(misreading.chunks).finditer(text, start, end)
    chunks = [_Chunk(*it.span(), _gain(misreading, it[0])) for it in found]
    for is_sound, group in groupby(chunks, lambda it: it.gain < _PLAINLY_SOUND):
        if is_sound or not (stretch := _without_sound_lines(text, list(group))):
            continue
        first, last = bisect_left(chunks, stretch[0]), bisect_right(chunks, stretch[-1])
        gaps = [text[it.end : stretch[0].start] for it in chunks[first - 1 : first] if it.gain < 0]
        gaps += [text[stretch[-1].end : it.start] for it in chunks[last : last + 1] if it.gain < 0]
        doubt = _LEAST_GAIN + misreading.rarity * (1 + len(gaps))
        doubt += sum(_SOUND_IN_ANOTHER if "\n" in it else _SOUND_IN_THE_LINE for it in gaps)
        gain = proof = sum(it.gain for it in stretch)
        if misreading.is_serbian_only and gain > doubt:
            nearby = chunks[max(first - _NEARBY, 0) : first] + chunks[last : last + _NEARBY]
            doubt += _SOUND_NEARBY * sum(it.gain < _PLAINLY_SOUND for it in nearby)
            doubt += _foreignness(text, misreading, stretch)
            proof = _proof_in(text, misreading, stretch)
        if proof > doubt and not _stays_garbled(
            misreading, text[stretch[0].start : stretch[-1].end]
        ):
            yield stretch, gain - doubt


def _stays_garbled(misreading: Misreading, text: str) -> bool:
    """Half a mending would hide what was done to a text."""
    return is_misread(misreading.unexplained(text[:_SHOWN]))


def _proof_in(text: str, misreading: Misreading, stretch: list[_Chunk]) -> float:
    """A name that comes again is no more garbled for that, and counts once."""
    proofs: dict[object, float] = {}
    for start, end, gain in stretch:
        chunk = text[start:end]
        name = could_be_a_name(chunk) and "".join(filter(str.isalpha, chunk))
        proofs[name or start] = _proof(misreading, chunk, gain)
    return sum(proofs.values())


def _proof(misreading: Misreading, chunk: str, gain: float) -> float:
    """One letter may be a scanner's mistake, however well another would fit there.

    A foreign name is unlike Serbian by nature, so it is mended only beside other damage.
    """
    if could_be_a_name(chunk) and not _is_surely_serbian(misreading, chunk):
        return min(gain, 0)
    if gain <= _MOST_FOR_A_SIGN:
        return gain
    are_letters = (written.isalpha() for _, _, written in misreading.edits(chunk))
    return min(gain, sum(_MOST_FOR_A_LETTER if it else _MOST_FOR_A_SIGN for it in are_letters))


def _is_surely_serbian(misreading: Misreading, name: str) -> bool:
    """Whether it is a word that we know, or has the commonest damage of all, as Vuèiæ has."""
    words = re.findall(r"\w{3,}", (misreading.undone(name) or "").lower())
    is_usual = not misreading.rarity and any("č" in it or "ć" in it for it in words)
    return is_usual or any(map(is_listed_as_serbian, words))


def _without_sound_lines(text: str, stretch: list[_Chunk]) -> list[_Chunk]:
    """Without the first and last lines, as long as those gain nothing."""
    lines = [[stretch[0]]]
    for chunk in stretch[1:]:
        if text.find("\n", lines[-1][-1].end, chunk.start) >= 0:
            lines.append([])
        lines[-1].append(chunk)
    gaining = [at for at, line in enumerate(lines) if sum(it.gain for it in line) > 0]
    return [it for line in lines[gaining[0] : gaining[-1] + 1] for it in line] if gaining else []


def _foreignness(text: str, misreading: Misreading, stretch: list[_Chunk]) -> float:
    """What speaks against the text here being Serbian, even once it is undone."""
    start, end = stretch[0].start, stretch[-1].end
    before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    undone = [misreading.undone(it) or it for it in text[start:end].split(" ")]
    return 2 * max(-serbian_evidence(" ".join([before, *undone, after])), 0)


def repair_utf8_read_as(text: str, code_page: str) -> str:
    """Undo UTF-8 that was just read as this page, as it is for the sake of one stray byte."""
    misreading = misread_utf8(code_page)
    if not misreading.is_evident(text):
        return text
    pieces = re.split(f"({misreading.any_sequence})", text)
    rest = "".join(pieces[::2])
    strays = len(rest) - len(rest.encode("ascii", "ignore"))
    if strays > len(pieces):  # the page is right for most of it
        return edited(text, _edits(text, misreading, misreading.signs))[0]
    if strays <= max(3, len(pieces) / 200):  # too few to be letters of that page
        pieces[::2] = [re.sub(r"[^\0-\x7f]", "\ufffd", piece) for piece in pieces[::2]]
    pieces[1::2] = map(misreading.decoded, pieces[1::2])
    return "".join(pieces)
