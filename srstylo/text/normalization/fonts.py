"""Repairs for text that only looked right in its own font: copied from a PDF."""

import re
import unicodedata
from collections.abc import Set
from functools import cache

from srstylo.text.lexicon import terms
from srstylo.text.normalization.likeness import could_be_a_name, is_listed_as_serbian
from srstylo.text.spans import followed, substituted

_COMMON_WORD = r"(?i)\b(?:je|i|u|da|se|na|su|za|od|sa|ne|to|ali|kao|koj[aeiu]|sam|iz|ko|kad)\b"

# What some PDF makers call each letter. All are true letters of other languages.
_MISNAMED = {"ž": "ţŢ", "đ": "ĎĊċñ", "č": "ĉĈ"}
_INTENDED = str.maketrans("ţŢĎĊċñĉĈ", "žŽđđđđčČ")
_OTHER_LANGUAGE = "[ăâîşșřěůýáíóúŭĝŝħġ¿¡]"
_PDF_SIGNS = frozenset("".join(_MISNAMED.values()))


def repair_pdf_letters(text: str, strays: Set[str]) -> tuple[str, int]:
    """Undo `moţe`, `takoĎe` and `sluĉaj`, in a text that has lost the true letter."""
    if strays.isdisjoint(_PDF_SIGNS):
        return text, 0
    # The damage leaves none of the true letter. Proof for one letter holds for the others.
    lost = {
        letter: signs
        for letter, signs in _MISNAMED.items()
        if text.count(letter) < sum(map(text.count, signs))
    }
    if not any(_is_misnamed(text, signs) for signs in lost.values()):
        return text, 0
    lines, changes = text.split("\n"), 0
    for letter, signs in lost.items():
        for at, line in enumerate(lines):
            if letter not in line and not re.search(_OTHER_LANGUAGE, line):
                lines[at], count = re.subn(f"[{signs}]", _intended, line)
                changes += count
    return followed(text, "\n".join(lines)), changes


def _is_misnamed(text: str, signs: str) -> bool:
    words = re.findall(rf"\b[^\W{signs}]*+[{signs}]\w*", text)
    words = [it for it in words if not _is_spanish_name(it)]
    if any(re.search(r"[a-z][ĎĊ]", word) or _đ_stems().search(word.lower()) for word in words):
        return True
    # A name such as Constanţa proves nothing, and neither does señor.
    is_serbian = re.search("[ćšđčž]", text) or len(re.findall(_COMMON_WORD, text)) > 1
    return bool(is_serbian) and any(word[0].islower() and "ñ" not in word for word in words)


def _is_spanish_name(word: str) -> bool:
    meant = word.translate(_INTENDED).lower()
    return "ñ" in word and could_be_a_name(word) and not is_listed_as_serbian(meant)


def _intended(sign: re.Match[str]) -> str:
    letter = sign[0].translate(_INTENDED)
    after = sign.string[sign.end() : sign.end() + 1]
    return letter.upper() if letter == "đ" and after.isupper() else letter


@cache
def _đ_stems() -> re.Pattern[str]:
    return re.compile("|".join(terms("dj-stems.txt")).replace("dj", "[ďċñ]"))


_ACCENT_SIGNS = frozenset("ˇ´")
# TeX sets the accent first, and other programs last. In Eric´s it is an apostrophe.
_ACCENT_FIRST = r"(?:ˇ ?[cszCSZ]|´[cC](?:(?<=\w..)|(?=[aeiuAEIU])))"
_ACCENT_LAST = r"(?:[cszCSZ]ˇ|[cC]´(?!s\b|est))"


def attach_accents(text: str, strays: Set[str]) -> tuple[str, int]:
    """Undo `uˇcenik` and `ku´ci`."""
    if strays.isdisjoint(_ACCENT_SIGNS):
        return text, 0
    # Between two letters that could both take it, an accent goes the way that most do.
    pattern = max(_ACCENT_FIRST, _ACCENT_LAST, key=lambda it: len(re.findall(it, text)))
    if "ˇ" not in strays and not re.search(r"(?i)[aeiu](?:´c|c´)|\b(?:´c|c´)[eu]\b", text):
        return text, 0
    return substituted(pattern, _attached, text)


def _attached(pair: re.Match[str]) -> str:
    accent = "\u030c" if "ˇ" in pair[0] else "\u0301"
    return unicodedata.normalize("NFC", pair[0].strip("ˇ´ ") + accent)
