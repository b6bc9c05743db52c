"""Finding text that is plainly garbled, whether or not it can be mended."""

import re
from collections.abc import Iterator, Set
from functools import cache

from srstylo.text import codepage
from srstylo.text.diacritics import DiacriticLoss, damage
from srstylo.text.marks import SOFT_HYPHEN
from srstylo.text.spans import Span

# No text has these against its letters: controls, frames, loose accents and rare signs.
_DEBRIS = "\x80-\x9f\ufffd¤¦¨¬¯¸ˇ˘˙˛˝ˆ˜‡─-▓"
_ACCENTED = "À-ÖØ-öø-ąĈ-ċĎďĒ-şŢ-ż"
_GARBLED_WORD = rf"""(?x)
      [{_DEBRIS}] (?: [^\W\d_] | (?<=[^\W\d_].) | (?<=\ufffd) \ufffd )
    | [§©®±¶°¹†‰™€№×÷£¢¥] (?<=[^\W\d_].) [^\W\d_]{{2}}
    | [{_ACCENTED}]{{4}} | [ÃÄÅÐÑĂĹ][?¡-¿] | ï¿½ | ďż˝ | пїЅ
    | [À-ÖØ-ÞЙЩ-Я] (?<=[a-zа-џ].) | [Ѐ-Я]{{3}} (?<=[а-џ]...) | [Α-ω] (?<=[a-z]{{2}}.)
"""
# A line is garbled if it has so many such words, and they are this share of it.
_ENOUGH = ((2, 0.15), (3, 0.06))
_SIGN = f"[{_DEBRIS}{_ACCENTED}¡-¬®-¿†‰™€№Α-ωЀ-џ]"
_LOST_LETTERS = r"[?\ufffd](?:(?<=\ufffd)\w*|(?<!\w.)\?+(?:,? \?+){3}|(?<=\w.)(?P<inside>[a-z]+))"
_LONGEST_SAMPLE = 2000


def garbled_lines(text: str, strays: Set[str]) -> Iterator[Span]:
    """The lines, or parts of long ones, that are garbled. `strays` has the unusual characters."""
    places, end = {sign: text.find(sign) for sign in filter(_is_sign, strays)}, 0
    while places := {sign: at for sign, at in places.items() if at >= 0}:
        at = min(places.values())
        start = max(text.rfind("\n", end, at) + 1, end, at - _LONGEST_SAMPLE // 10)
        end = text.find("\n", at, at + _LONGEST_SAMPLE)
        end = min(len(text), at + _LONGEST_SAMPLE) if end < 0 else end
        if is_garbled(text[start:end]):
            yield start, end
        places = {sign: text.find(sign, end) if at < end else at for sign, at in places.items()}


def garbled_sample(text: str) -> str | None:
    """A word that shows the text to be garbled, or to have lost letters to `?`, if any does."""
    text = text.replace(SOFT_HYPHEN, "")  # each would be a stray, and `hyphenate` writes millions
    runs = codepage.stray_runs(codepage.encode(text))
    for start, end in garbled_lines(text, set("".join([text[a:b] for a, b in runs]))):
        return _garbled_words(text[start:end])[0]
    lost = re.search(_LOST_LETTERS, text) if "\ufffd" in text or "?" in text else None
    if lost and (not lost["inside"] or damage(text[: _LONGEST_SAMPLE * 10]) == DiacriticLoss.LOST):
        return text[: lost.start()][-20:].rpartition(" ")[2].split("\n")[-1] + lost[0]
    return None


def is_garbled(line: str) -> bool:
    count = len(_garbled_words(line))
    return any(count >= least and count >= share * line.count(" ") for least, share in _ENOUGH)


def is_misread(line: str) -> bool:
    """Whether a line is garbled in other ways than by letters that are lost."""
    return is_garbled(line.replace("\ufffd", ""))


def _garbled_words(text: str) -> list[str]:
    search = re.compile(_GARBLED_WORD).search
    return [word for word in text.split() if not word.isascii() and search(word)]


@cache
def _is_sign(character: str) -> bool:
    return bool(re.match(_SIGN, character))
