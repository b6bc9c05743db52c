"""Serbian text at one byte a character, where whole texts are searched and mapped at C speed.

The page holds ASCII, both alphabets and common punctuation. Any other character is a *stray*: it
is encoded as `?`, and put back when the bytes are decoded.
"""

import codecs
import re
from collections.abc import Callable, Sequence

CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџшАБВГДЂЕЖЗИЈКЛЉМНЊОПРСТЋУФХЦЧЏШ"
DIACRITICS = "čćšžđČĆŠŽĐ"
PUNCTUATION = "„“”‚‘’«»‹›–—…"
PAGE = "".join(map(chr, range(128))) + CYRILLIC + DIACRITICS + PUNCTUATION

# Ranges for regular expressions. They reach past Serbian, to the accented letters of names.
UPPER = "A-ZÀ-ÖØ-ÞČĆŠŽĐЀ-Я"
LOWER = "a-zß-öø-ÿčćšžđа-џ"
MARKS = "\u0300-\u036f"

_UNUSED = "\ufffe"  # how `codecs` marks a byte with no character
_ENCODING = codecs.charmap_build(PAGE.ljust(256, _UNUSED))
_PLACEHOLDER = re.compile(rb"\?")


def encode(text: str) -> bytes:
    """One byte for each character, so an offset means the same in the text and in its bytes."""
    return codecs.charmap_encode(text, "replace", _ENCODING)[0]


def stray_offsets(data: bytes) -> list[int]:
    """Where the strays are. A real question mark counts as one."""
    return [found.start() for found in _PLACEHOLDER.finditer(data)]


def strays(text: str, data: bytes) -> list[str]:
    return [text[offset] for offset in stray_offsets(data)]


def decode(data: bytes, table: str, held: Sequence[str]) -> str:
    """Read the bytes through a table of characters, with the next held string for each `?`."""
    text = codecs.charmap_decode(data, "strict", table)[0]  # type: ignore[arg-type]
    if held.count("?") == len(held):
        return text
    pieces = [""] * (2 * len(held) + 1)
    pieces[::2], pieces[1::2] = text.split("?"), held
    return "".join(pieces)


def text_table(change: Callable[[str], str]) -> str:
    """A table for `decode`, from a function of one character to one character."""
    return "".join(map(change, PAGE)).ljust(256, _UNUSED)


def byte_table(change: Callable[[str], str]) -> bytes:
    """The same for `bytes.translate`."""
    return encode(text_table(change))
