"""From a word as it is written to the plain word that a syllabifier sees, and back."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from srstylo.syllables.memo import Memo
from srstylo.text.latin import to_latin

is_plain = re.compile("[a-zčćšžđ]+").fullmatch

# Letters that have no Serbian letter as their base: Latin, then Russian and pre-reform Cyrillic.
_NEAREST = dict(
    zip(
        "æœøıłßþðыэіѣѵйщѳяюєъь",
        [*"eeeilstđieieijšf", "ja", "ju", "je", "", ""],
        strict=True,
    )
)


def _plain_letter(character: str) -> str:
    """Lower-case Latin without accents; nothing for a mark, an apostrophe or a soft hyphen."""
    latin = to_latin(character).lower()
    if is_plain(latin):
        return latin
    if latin in _NEAREST:
        return _NEAREST[latin]
    bases = to_latin(unicodedata.normalize("NFKD", latin)).lower()
    letters = (_NEAREST.get(base, base) for base in bases if base.isalpha() and base != "ʼ")
    return "".join(letters)


_PLAIN = Memo(_plain_letter)


def plain(word: str) -> str:
    return "".join(map(_PLAIN.__getitem__, word))


def cut(word: str, offsets: Iterable[int]) -> tuple[str, ...]:
    return tuple(word[start:end] for start, end in pairwise(sorted({0, *offsets, len(word)})))


def respell(pieces: Sequence[str], word: str) -> tuple[str, ...]:
    """Cut `word` where its plain form was cut into `pieces`. Marks stay with their letter."""
    ends = list(accumulate(map(len, map(_PLAIN.__getitem__, word))))
    return cut(word, (bisect_right(ends, end) for end in accumulate(map(len, pieces))))
