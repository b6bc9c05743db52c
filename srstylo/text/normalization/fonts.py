"""Repairs for text that only looked right in its own font: copied from a PDF, or in YUSCII."""

import re
import unicodedata
from collections.abc import Set
from functools import cache

from srstylo.text.codepage import CYRILLIC, DIACRITICS
from srstylo.text.lexicon import terms
from srstylo.text.spans import followed, substituted

_COMMON_WORD = r"(?i)\b(?:je|i|u|da|se|na|su|za|od|sa|ne|to|ali|kao|koj[aeiu]|sam|iz|ko|kad)\b"
_SOUND_LINE = f"[{DIACRITICS}{CYRILLIC}]"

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
    if any(re.search(r"[a-z][ĎĊ]", word) or _đ_stems().search(word.lower()) for word in words):
        return True
    # A name such as Constanţa proves nothing, and neither does señor.
    is_serbian = re.search("[ćšđčž]", text) or len(re.findall(_COMMON_WORD, text)) > 1
    return bool(is_serbian) and any(word[0].islower() and "ñ" not in word for word in words)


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


_YUSCII = dict(zip("`@{[}]~^|\\", "žŽšŠćĆčČđĐ", strict=True))
# The Cyrillic fonts of the time also put three letters on keys that Serbian has no use for.
_YUSCII_CYRILLIC = {"q": "lj", "w": "nj", "x": "dž", "Q": "Lj", "W": "Nj", "X": "Dž"}
_YUSCII_SIGN = r"[`@{\[}\]~^|\\]"
_INSIDE_A_WORD = (
    r"[`{}~|](?<=[a-z].)(?=[a-z])|\}(?<=[aeiou].)(?<!\{..)|[@\[\]^](?<=[A-Z].)(?=[A-Z])"
)
_CODE = r"=|\\(?:[a-z]{2,}\{|begin|item)|</|\);|\w_\w|\{\{"
_YUSCII_WORD = r"\S*(?:://|www\.|@[\w.-]+\.[a-z]{2})\S*|((?:[A-Za-z]|" + _YUSCII_SIGN + ")+)"


def repair_yuscii(text: str) -> tuple[str, int]:
    """Undo the seven-bit code that put letters in place of brackets: `ve} do{ao`."""
    if not ("{" in text or "}" in text or "~" in text or "^" in text):
        return text, 0
    lines = text.split("\n")
    is_sound, is_code = re.compile(_SOUND_LINE).search, re.compile(_CODE).search
    suspect = [at for at, line in enumerate(lines) if not (is_sound(line) or is_code(line))]
    if not _is_yuscii(sample := "\n".join(lines[at] for at in suspect)):
        return text, 0
    is_cyrillic = len(re.findall("[a-z][qw]", sample)) > 3 * len(re.findall("[ln]j", sample))
    table = str.maketrans(_YUSCII | (_YUSCII_CYRILLIC if is_cyrillic else {}))

    def as_letters(found: re.Match[str]) -> str:
        is_a_word = found[1] and re.search("[A-Za-z]", found[1])
        return found[0].translate(table) if is_a_word and found[1].strip("XIV") else found[0]

    for at in suspect:
        lines[at] = re.sub(_YUSCII_WORD, as_letters, lines[at])
    mended = "\n".join(lines)
    return mended, sum(text.count(chr(key)) - mended.count(chr(key)) for key in table)


def _is_yuscii(text: str) -> bool:
    # Braces that pair off around a word are braces: {ime}.
    inside = re.findall(_INSIDE_A_WORD, re.sub(r"(?<![a-z])\{[\w ]*\}(?![a-z])", "", text))
    # A bar divides columns, and a backtick is a common apostrophe.
    is_varied = len(set(inside)) > 1 and not set(inside) <= set("`|@")
    is_unpaired = ("{" in inside and "}" not in text) or ("}" in inside and "{" not in text)
    common = len(re.findall(_COMMON_WORD, text))
    is_dense = len(inside) > len(text) / 200
    return (is_varied or is_unpaired) and is_dense and common > len(text) / 150
