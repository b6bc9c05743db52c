"""Words typed in both scripts, where a letter may stand for the one it looks like."""

import re
from functools import lru_cache

from srstylo.text import codepage
from srstylo.text.codepage import CYRILLIC
from srstylo.text.spans import between_spaces, edited

_LATIN = "acejkopxyABCEHJKMOPTXY"
_CYRILLIC = "асејкорхуАВСЕНЈКМОРТХУ"
_AS_CYRILLIC = str.maketrans(_LATIN, _CYRILLIC)
# Serbian has no x or y, so Cyrillic х and у in a Latin word keep their sound.
_AS_LATIN = str.maketrans(_CYRILLIC, _LATIN.translate(str.maketrans("xyXY", "huHU")))
_UNAMBIGUOUS = set(filter(str.isalpha, codepage.PAGE)) - set(_LATIN + _CYRILLIC)

_SCRIPTS = codepage.byte_table(lambda c: "c" if c in CYRILLIC else "l" if c.isalpha() else " ")
_JOINS = re.compile(b"lc"), re.compile(b"cl")
_NEIGHBOURHOOD = 40


def unmix(text: str, data: bytes) -> tuple[str, int]:
    """Read the look-alikes in each mixed word as its own script. `data` is the encoded text."""
    scripts = data.translate(_SCRIPTS)
    joins = (found.start() for join in _JOINS for found in join.finditer(scripts))
    edits = (
        (start, end, _unmixed(text[start:end]) or _by_context(text, start, end))
        for start, end in between_spaces(scripts, joins)
    )
    return edited(text, edits)


@lru_cache(1 << 12)
def _unmixed(word: str) -> str | None:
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
