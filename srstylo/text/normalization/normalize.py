"""The text as the engine sees it: Latin NFC, without what the keyboard, editor or file did."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Set
from functools import cache
from operator import itemgetter
from typing import Any

from srstylo.messages import tr
from srstylo.text import codepage, line_ends
from srstylo.text.codepage import LIGATURES, LOWER, MARKS, UPPER
from srstylo.text.normalization import fonts, mojibake
from srstylo.text.normalization.garbled import garbled_lines, is_misread
from srstylo.text.normalization.lookalikes import mixed_words, unmix
from srstylo.text.spans import Runs, Span, edited, followed, offsets_of
from srstylo.text.transliteration.latin import (
    ACCENTED,
    among_capitals,
    count_cyrillic,
    romanized,
    romanized_around,
)

_SPACES = "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = (
    "\xad\u034f\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufeff"
)
# Control characters that are letters and punctuation in windows-1252. It lacks five of them.
_CONTROLS = {chr(byte): bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)}
# A character, and all after it that may join it: anything but a Latin or Cyrillic letter.
_COMPOSABLE = r"(?s).[^\0-\u02ffЀ-ҁ]*"
_ETH = tr("eth for Đ")
_REPLACEMENTS: dict[str, dict[str, str]] = {
    tr("windows-1252 read as Latin-1"): _CONTROLS,
    tr("half characters"): dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd"),
    tr("line ends"): dict.fromkeys("\u2028\u2029", "\n"),
    tr("no-break and other spaces"): dict.fromkeys(_SPACES, " "),
    tr("no-break hyphens"): dict.fromkeys("\u2010\u2011", "-"),
    tr("invisible marks"): dict.fromkeys(_INVISIBLE, ""),
    tr("one-code-point digraphs and ligatures"): {
        joined: unicodedata.normalize("NFKC", joined) for joined in LIGATURES
    },
    _ETH: {"Ð": "Đ"},
    tr("look-alikes from other alphabets"): dict(zip("іІѕЅ", "iIsS", strict=True)),
}
# Worded once, for that takes longer than most steps do.
_LINE_ENDS = tr("line ends")
_TWO_SCRIPTS = tr("words in two scripts")
_CYRILLIC = tr("Cyrillic letters")
_DIGRAPHS = tr("half-raised digraphs")
_PDF_LETTERS = tr("letters misnamed by a PDF")
_ACCENTS = tr("detached accents")
_BROKEN_WORDS = tr("words broken at a line end")
_DECOMPOSED = tr("decomposed letters")
_GARBLED = tr("garbled lines that could not be mended")


def normalize(text: str) -> str:
    """Return the text in Latin NFC, with the damage from keyboards and encodings repaired.

    Args:
        text: Text in either script. Its case, punctuation, paragraphs and dialect are kept.
    """
    return _Normalizer(text).text


def explain_normalization(text: str) -> dict[str, int]:
    """Return how many changes of each kind `normalize` makes, such as `{"line ends": 1}`.

    Args:
        text: Text in either script.
    """
    return _Normalizer(text).changes


class _Normalizer:
    """Takes a text through every step, and counts what each one changes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.changes: dict[str, int] = {}
        self.garbled = 0  # lines
        self.may_join_lines = not isinstance(text, Runs)
        if "\r" in text and self.may_join_lines:
            self.apply(_LINE_ENDS, _line_feeds)
        # One repair can uncover the need for another, as in text that was misread twice.
        while self.one_pass():
            pass
        if self.garbled:
            self.changes[_GARBLED] = self.garbled

    def one_pass(self) -> bool:
        """Returns whether another pass is needed."""
        data = codepage.encode(self.text)
        runs = codepage.stray_runs(data)
        stray_text = "".join([self.text[start:end] for start, end in runs])
        strays = set(stray_text)
        if strays and self.mend(self.suspects(strays, data)):
            return True
        garbled = list(garbled_lines(self.text, strays)) if strays else []
        self.garbled = len(garbled)
        if strays and self.repair_characters(strays, runs, garbled):
            return True
        cyrillic = count_cyrillic(data) + sum(map(stray_text.count, strays & ACCENTED.keys()))
        mixed = mixed_words(data) if cyrillic else []
        if cyrillic and self.mend(mojibake.suspects_in_cyrillic(self.text, mixed, cyrillic)):
            return True
        # In Latin these would look like words, and be past mending. Lost letters are so already.
        if cyrillic and (kept := [(a, b) for a, b in garbled if is_misread(self.text[a:b])]):
            if self.romanize_around(kept, mixed):
                return True
        elif cyrillic:
            encoded = None if self.apply(_TWO_SCRIPTS, unmix, mixed) else data
            self.apply(_CYRILLIC, lambda text: (romanized(text, encoded), cyrillic))
            if strays:  # an accent may now have a letter to join
                return True
        if self.apply(_DIGRAPHS, _digraph_case):
            return True
        return (
            self.apply(_PDF_LETTERS, fonts.repair_pdf_letters, strays)
            or self.apply(_ACCENTS, fonts.attach_accents, strays)
            or self.mend(mojibake.suspects_in_latin(self.text))
            or self.rejoin(line_ends.rejoin_in_prose)
        )

    def suspects(self, strays: Set[str], data: bytes) -> list[int]:
        found = mojibake.suspects_among(self.text, strays)
        if not strays.isdisjoint(_CONTROLS):  # once they are replaced, no pair would fit
            found += mojibake.suspects_in_cyrillic(self.text, mixed_words(data), len(data))
        return found

    def romanize_around(self, kept: list[Span], mixed: list[Span]) -> bool:
        self.apply(_TWO_SCRIPTS, unmix, [it for it in mixed if not _is_in(kept, it[0])])
        old = self.text
        self.text = romanized_around(old, kept)
        before, after = (count_cyrillic(codepage.encode(it)) for it in (old, self.text))
        self.apply(_CYRILLIC, lambda text: (text, before - after))
        return self.text != old

    def mend(self, suspects: list[int]) -> bool:
        mending = mojibake.mend(self.text, suspects) if suspects else None
        return bool(mending and self.apply(mending.name, lambda _: (mending.text, mending.changes)))

    def rejoin(self, step: Callable[[str], tuple[str, int]]) -> bool:
        return self.may_join_lines and self.apply(_BROKEN_WORDS, step)

    def repair_characters(self, strays: Set[str], runs: list[Span], garbled: list[Span]) -> bool:
        """Make the first kind of repair that the text's unusual characters call for."""
        if "\xad" in strays and self.rejoin(line_ends.rejoin_soft):
            return True
        found = [(c, kind) for c in sorted(strays) for kind, it in _REPLACEMENTS.items() if c in it]
        if garbled and "Ð" in strays:  # there it is seldom an eth
            found.remove(("Ð", _ETH))
            edits = [
                (at, at + 1, "Đ") for at in offsets_of("Ð", self.text) if not _is_in(garbled, at)
            ]
            if self.apply(_ETH, edited, edits):
                return True
        for stray, kind in found:
            self.apply(kind, _replaced, stray, _REPLACEMENTS[kind][stray])
        return bool(found) or self.apply(_DECOMPOSED, _composed, runs)

    def apply(self, kind: str, step: Callable[..., tuple[str, int]], *arguments: Any) -> bool:
        self.text, count = step(self.text, *arguments)
        if count:
            self.changes[kind] = self.changes.get(kind, 0) + count
        return count > 0


def _is_in(spans: list[Span], at: int) -> bool:
    following = bisect_right(spans, at, key=itemgetter(0))
    return following > 0 and at < spans[following - 1][1]


def _line_feeds(text: str) -> tuple[str, int]:
    return text.replace("\r\n", "\n").replace("\r", "\n"), text.count("\r")


def _replaced(text: str, old: str, new: str) -> tuple[str, int]:
    edits = ((at, at + 1, new) for at in offsets_of(old, text))
    return followed(text, text.replace(old, new), edits), text.count(old)


def _composed(text: str, runs: list[Span]) -> tuple[str, int]:
    """NFC for the strays alone. For the whole text, one accent would cost ten times as much."""
    spans = ((max(start - 1, 0), end) for start, end in runs)  # each with the letter before it
    edits = (
        (*letter.span(), unicodedata.normalize("NFC", letter[0]))
        for start, end in spans
        if not unicodedata.is_normalized("NFC", text[start:end])
        for letter in re.compile(_COMPOSABLE).finditer(text, start, end)
        if not unicodedata.is_normalized("NFC", letter[0])
    )
    return edited(text, edits)


def _digraph_case(text: str) -> tuple[str, int]:
    edits = []
    for title in ("Lj", "Nj", "Dž"):
        raised = title.upper()
        if title[0] in text:
            edits += [(*it.span(), raised) for it in among_capitals(title).finditer(text)]
        # Capital J and Ž are rare, so only their places are tried.
        starts = (at - 1 for at in offsets_of(raised[1], text) if text[at - 1] == raised[0])
        edits += [(at, at + 2, title) for at in starts if _opening_a_word(raised).match(text, at)]
    return edited(text, sorted(edits))


@cache
def _opening_a_word(digraph: str) -> re.Pattern[str]:
    """Finds a raised digraph that opens a word in lower case, or is an initial."""
    initial = rf"(?<!, NJ)\. ?[{UPPER}]"  # "Trenton, NJ." is not one
    return re.compile(rf"{digraph}(?<![\w{MARKS}]..)(?=[{LOWER}]|{initial})")
