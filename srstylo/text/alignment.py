"""The edits that lead from one spelling of a text to another."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from srstylo.text.spans import Edit
from srstylo.text.transliteration.letters import letter_table


def edits_between(
    old: str, new: str, cuts: Sequence[int], start: int = 0, separators: str = "\n "
) -> Iterator[Edit]:
    """Edits for `old`, which stands at `start`, as fine as they must be for none to hold a cut.

    Lines are paired, then words, then letters, so that no slip can leave its paragraph.
    """
    if old == new:
        return
    if bisect_right(cuts, start) == bisect_left(cuts, start + len(old)):
        yield start, start + len(old), new
    elif not separators:
        places = pairwise(_places_in(old, new))
        yield from ((at, at + 1, new[a:b]) for at, (a, b) in enumerate(places, start))
    else:
        olds, news = old.split(separators[0]), new.split(separators[0])
        for before, after in (
            zip(olds, news, strict=True) if len(olds) == len(news) else [(old, new)]
        ):
            yield from edits_between(before, after, cuts, start, separators[1:])
            start += len(before) + 1


@lru_cache(1 << 12)
def _places_in(old: str, new: str) -> list[int]:
    """Where each offset of `old` falls in `new`. What was added goes with the letter before it."""
    before, after = [*map(_sounds, old)], [*map(_sounds, new)]
    matcher = SequenceMatcher(None, "".join(before), "".join(after), autojunk=False)
    matched = [
        min(to + offset, to_end)
        for _, start, end, to, to_end in matcher.get_opcodes()
        for offset in range(end - start)
    ]
    starts = [0, *accumulate(map(len, after))]
    places = []
    for at in [*accumulate(map(len, before))][:-1]:
        place = bisect_left(starts, matched[at]) if at < len(matched) else len(new)
        while place < len(new) and not after[place]:  # an accent stays with its letter
            place += 1
        places.append(place)
    return [0, *places, len(new)]


@cache
def _sounds(character: str) -> str:
    """What a character is in every script and case, without its accents: Џ and ǆ are `dz`."""
    parts = unicodedata.normalize("NFKD", character)
    latin = "".join(letter_table().get(it, it) for it in parts).lower().replace("đ", "dj")
    return "".join(
        it for it in unicodedata.normalize("NFD", latin) if not unicodedata.combining(it)
    )
