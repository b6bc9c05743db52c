"""Words typed in both scripts, where a letter may stand for the one it looks like."""

import re
from collections.abc import Iterable
from functools import lru_cache

from srstylo.text import codepage
from srstylo.text.codepage import CYRILLIC
from srstylo.text.spans import Span, between_spaces, edited

LATIN_LOOKALIKES = "acejkopxyABCEHJKMOPTXY"
CYRILLIC_LOOKALIKES = "асејкорхуАВСЕНЈКМОРТХУ"
_AS_CYRILLIC = str.maketrans(LATIN_LOOKALIKES, CYRILLIC_LOOKALIKES)
# Serbian has no x or y, so Cyrillic х and у in a Latin word keep their sound.
_AS_LATIN = str.maketrans(
    CYRILLIC_LOOKALIKES, LATIN_LOOKALIKES.translate(str.maketrans("xyXY", "huHU"))
)
_UNAMBIGUOUS = set(filter(str.isalpha, codepage.PAGE)) - set(LATIN_LOOKALIKES + CYRILLIC_LOOKALIKES)

_SCRIPTS = codepage.byte_table(lambda c: "c" if c in CYRILLIC else "l" if c.isalpha() else " ")
# The search is quick when it starts from the script that the text has less of.
_JOINS = {b"l": re.compile(b"l(?:c|(?<=cl))"), b"c": re.compile(b"c(?:l|(?<=lc))")}
_NEIGHBOURHOOD = 40


def mixed_words(data: bytes) -> list[Span]:
    """The words of an encoded text that have letters of both scripts."""
    scripts = data.translate(_SCRIPTS)
    joins = map(re.Match.start, _JOINS[min(_JOINS, key=scripts[:2000].count)].finditer(scripts))
    return list(between_spaces(scripts, joins))


def unmix(text: str, mixed: Iterable[Span]) -> tuple[str, int]:
    """Read the look-alikes in each of these mixed words as its own script."""
    edits = (
        (start, end, unmixed(text[start:end]) or _by_context(text, start, end))
        for start, end in mixed
    )
    return edited(text, edits)


@lru_cache(1 << 12)
def unmixed(word: str) -> str | None:
    """The word as its unambiguous letters say it should be, or None if it has none."""
    if re.fullmatch("[IVXLCMХСМ]+", word) and re.search("[IVL]", word):
        return word.translate(str.maketrans("ХСМ", "XCM"))
    cyrillic, latin = _unambiguous_letters(word)
    if cyrillic and latin:  # the keyboard was switched: each letter means its sound
        return word
    return word.translate(_AS_CYRILLIC if cyrillic else _AS_LATIN) if cyrillic or latin else None


def _by_context(text: str, start: int, end: int) -> str:
    before = re.split("[.!?\n]", text[max(start - _NEIGHBOURHOOD, 0) : start])[-1]
    after = re.split("[.!?\n]", text[end : end + _NEIGHBOURHOOD])[0]
    cyrillic, latin = _unambiguous_letters(before + after)
    if cyrillic == latin:
        cyrillic = sum(letter in CYRILLIC for letter in text[start:end])
        latin = end - start - cyrillic
    return text[start:end].translate(_AS_CYRILLIC if cyrillic > latin else _AS_LATIN)


def _unambiguous_letters(text: str) -> tuple[int, int]:
    """How many letters can only be Cyrillic, and how many only Latin."""
    unambiguous = [letter in CYRILLIC for letter in text if letter in _UNAMBIGUOUS]
    return sum(unambiguous), len(unambiguous) - sum(unambiguous)
