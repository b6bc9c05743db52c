"""Serbian text at one byte a character, where whole texts are searched and mapped at C speed.

The page holds ASCII, both alphabets and common punctuation. Any other character is a *stray*: it
is encoded as a placeholder, and must be held back if the bytes are to be decoded again.
"""

import codecs
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from srstylo.text.spans import Span

CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџшАБВГДЂЕЖЗИЈКЛЉМНЊОПРСТЋУФХЦЧЏШ"
DIACRITICS = "čćšžđČĆŠŽĐ"
PUNCTUATION = "„“”‚‘’«»‹›–—…"
LIGATURES = "ǄǅǆǇǈǉǊǋǌĲĳﬀﬁﬂﬃﬄﬅﬆ"  # digraphs and ligatures that Unicode has as one character
PAGE = "".join(map(chr, range(128))) + CYRILLIC + DIACRITICS + PUNCTUATION

# Ranges for regular expressions. They reach past Serbian, to the accented letters of names.
UPPER = "A-ZÀ-ÖØ-ÞČĆŠŽĐЀ-Я"
LOWER = "a-zß-öø-ÿčćšžđа-џ"
MARKS = "\u0300-\u036f"

_PLACEHOLDER = b"\xff"
_UNUSED = "\ufffe"  # how `codecs` marks a byte with no character
_ENCODING = codecs.charmap_build(PAGE.ljust(256, _UNUSED))
_end_of_run: Callable[..., Any] = re.compile(_PLACEHOLDER + b"+").match
_decode: Callable[..., tuple[str, int]] = codecs.charmap_decode


def _placeholders(error: Any) -> tuple[bytes, int]:
    return _PLACEHOLDER * (error.end - error.start), error.end


codecs.register_error("srstylo.stray", _placeholders)


def encode(text: str) -> bytes:
    """One byte for each character, so an offset means the same in the text and in its bytes."""
    return codecs.charmap_encode(text, "srstylo.stray", _ENCODING)[0]


def stray_runs(data: bytes) -> list[Span]:
    runs, end = [], 0
    while (start := data.find(_PLACEHOLDER, end)) >= 0:
        end = _end_of_run(data, start).end()
        runs.append((start, end))
    return runs


def hold(data: bytes, spans: Iterable[Span]) -> bytes:
    """Put one placeholder for each of these stretches, which come in order."""
    edges = [0, *chain.from_iterable(spans), len(data)]
    return _PLACEHOLDER.join(map(data.__getitem__, map(slice, edges[::2], edges[1::2])))


def decode(data: bytes, table: str, held: Sequence[str]) -> str:
    """Read bytes through a table of characters, with the next held string for each placeholder."""
    view, pieces, start = memoryview(data), list[str](), 0
    for text in held:
        end = data.index(_PLACEHOLDER, start)
        pieces += _decode(view[start:end], "strict", table)[0], text
        start = end + 1
    return "".join([*pieces, _decode(view[start:], "strict", table)[0]])


def text_table(change: Callable[[str], str]) -> str:
    """A table for `decode`, from a function of one character to one character."""
    return "".join(map(change, PAGE)).ljust(256, _UNUSED)


def byte_table(change: Callable[[str], str]) -> bytes:
    """The same for `bytes.translate`."""
    return encode("".join(map(change, PAGE))).ljust(256, _PLACEHOLDER)
