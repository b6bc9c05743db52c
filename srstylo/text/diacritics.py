"""Telling that a text lacks its diacritics, and comparing it with texts that have them."""

import re
from enum import IntEnum
from functools import cache

from srstylo.text.codepage import DIACRITICS, LOWER, UPPER
from srstylo.text.lexicon import terms
from srstylo.text.words import words


class DiacriticLoss(IntEnum):
    """What became of č, ć, š, ž and đ. Folding at one level hides the levels below it too."""

    NONE = 0
    STRIPPED = 1  # kuca, medju
    LOST = 2  # ku?a


# Sound Serbian has one of č, ć, š and ž in about 40 characters, and one of these words in 30.
_COMMONEST_WORDS = (" je ", " i ", " u ", " da ", " na ", " su ", " za ", " od ", " sa ")
_FEW_DIACRITICS = 1 / 60
_ALMOST_NONE = 1 / 1000
# A shorter text may have no diacritics by chance.
_LONG_ENOUGH = 400

# Question marks where none belongs. One that opens the query of a web address does.
_INSIDE_A_WORD = re.compile(r"\?(?=[a-zšž]++(?![\w-]{0,30}+=))")
_ENDING_A_WORD = re.compile(r"\?(?<=[a-z]\?)(?=,| [a-z])")


def damage(text: str) -> DiacriticLoss:
    """The damage that normalised text shows positive signs of."""
    surviving = sum(map(text.count, "čćČĆ"))
    if _has_lost_letters(text, surviving):
        return DiacriticLoss.LOST
    if _is_stripped(text, surviving + sum(map(text.count, "šžŠŽ"))) or _has_dj_for_đ(text):
        return DiacriticLoss.STRIPPED
    return DiacriticLoss.NONE


def _has_lost_letters(text: str, surviving: int) -> bool:
    marked = text.replace("\ufffd", "?")
    inside = len(_INSIDE_A_WORD.findall(marked))
    if 2 * inside <= surviving or inside < len(text) / 1000:
        return False
    return inside + len(_ENDING_A_WORD.findall(marked)) >= 2 and _could_be_serbian(text)


def _is_stripped(text: str, diacritics: int) -> bool:
    if diacritics >= _FEW_DIACRITICS * len(text) or not _could_be_serbian(text):
        return False
    if len(text) >= _LONG_ENOUGH and diacritics <= _ALMOST_NONE * len(text):
        return True
    stripped_words = sum(map(_stripped_words().__contains__, words(text)))
    # Stripping leaves about one such word for every six diacritics it removes.
    return 10 * stripped_words > diacritics and stripped_words + sum(_common_words(text)) >= 2


def _has_dj_for_đ(text: str) -> bool:
    if "dj" not in text or "đ" in text or not _could_be_serbian(text):
        return False
    return len(_dj_stems().findall(text.lower())) >= 2


def _could_be_serbian(text: str) -> bool:
    counts = _common_words(text)
    # Any one of them may be common in another language: French je, English I.
    return sum(counts) - max(counts) >= len(text) // 200


def _common_words(text: str) -> list[int]:
    return list(map(text.lower().count, _COMMONEST_WORDS))


@cache
def _stripped_words() -> frozenset[str]:
    return frozenset(terms("stripped-words.txt"))


@cache
def _dj_stems() -> re.Pattern[str]:
    return re.compile("|".join(terms("dj-stems.txt")).replace("$", r"\b"))


def fold(text: str, level: DiacriticLoss) -> str:
    """Normalised text, changed so that it is the same with or without damage up to this level."""
    if level == DiacriticLoss.NONE:
        return text
    return _fold_stripped(text) if level == DiacriticLoss.STRIPPED else _fold_lost(text)


def stripped(text: str, dj: str = "dj") -> str:
    """The text as it is typed without diacritics, by someone who types đ as `dj`."""
    if not text.isascii():
        for marked, plain in zip(DIACRITICS, [*"ccsz", dj, *"CCSZ", dj.title()], strict=True):
            text = text.replace(marked, plain)
    return text


def _fold_stripped(text: str) -> str:
    return re.sub("D[jJ]+", "D", re.sub("dj+", "d", stripped(text, "d")))


# The last letter before a new sentence may have been a question mark. In these it was not:
# s Markom, iz Niša, Petrović Marko. Saved models were folded with just these marks.
_MAYBE_A_QUESTION = rf"""(?x)
    c (?= [“”"»«’)]? (?: \s*\Z | \s+ [{UPPER}„"»«—–-] ) )
    (?<!\Wc) (?<!\W[iu]c) (?<![oe]vic)
"""


def _fold_lost(text: str) -> str:
    """A `?` may hide any of five letters in either case, and so may c, s, z and dj. All become c.

    Question marks and capitals are then guessed from what is left, so every copy gets the same.
    A plain d stays: it is seldom đ, and too common to give up.
    """
    for letter in (*DIACRITICS, *"?\ufffdszCSZ", "dj", "Dj", "DJ"):
        text = text.replace(letter, "c")
    text = re.sub(rf"c(?:(?=[{UPPER}])|(?<=[{UPPER}]{{2}}c)(?![{LOWER}]))", "C", text)
    text = re.sub(r"c(?:(?<![^\n„]c)|(?<=[.!…—] c))", "C", text)
    return re.sub(_MAYBE_A_QUESTION, "?", text)
