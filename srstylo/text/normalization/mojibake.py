"""Repairs for text that was once read in the wrong encoding.

Each repair works on a stretch of suspect characters, and only where one of them cannot be sound.
So it mends the damaged part of a text and leaves the rest.
"""

import re
from collections.abc import Iterable, Set
from functools import cache
from operator import itemgetter

from srstylo.text.codepage import CYRILLIC, DIACRITICS, PAGE, PUNCTUATION
from srstylo.text.spans import Span, edited, followed

# Suspect characters further apart than this say nothing about each other.
_MAX_GAP = 1000

_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "iso8859-2", "iso8859-5")
# Bytes that lead a character of UTF-8 as Latin, Cyrillic, an accent, punctuation or an emoji.
_LEADS = {1: b"\xc2\xc3\xc4\xc5\xc7\xc8\xcc\xd0\xd1", 2: b"\xe2\xef", 3: b"\xf0"}
_SERBIAN = frozenset(CYRILLIC + DIACRITICS + PUNCTUATION)
_EXPECTED = _SERBIAN | frozenset("àáâäçèéêëíîñóôöúüßÄÉÖÜ°§€\xa0\xad\ufeff")
_ORDINARY = frozenset(PAGE + "ÐÃĂ\xa0\xad\ufffd")


@cache
def characters(code_page: str) -> str:
    """What each byte reads as. Bytes that the page lacks come through as control characters."""
    return "".join(bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in range(256))


# Not ftfy: it cannot undo ISO 8859-5, which chardet takes Cyrillic UTF-8 with a stray byte for, it
# misses a sixth of Latin texts read as windows-1251, and it is 40 times slower on sound text.
class _MisreadUtf8:
    """UTF-8 read as one code page: `kuÄ‡a`."""

    def __init__(self, code_page: str) -> None:
        read = characters(code_page)
        self.bytes = {character: byte for byte, character in enumerate(read)}
        self.lacking = [byte for byte in range(0x80, 0xA0) if read[byte] == chr(byte)]
        if code_page == "cp1252":  # and so Latin-1, which has controls in place of its punctuation
            self.bytes |= {chr(byte): byte for byte in range(0x80, 0xA0)}
        trail = "".join(c for c, byte in self.bytes.items() if 0x80 <= byte < 0xC0) + "\ufffd"
        self.bytes[" "] = 0xA0  # a no-break space often ends up as a plain one
        leads = {count: "".join(read[byte] for byte in some) for count, some in _LEADS.items()}
        sequences = [f"[{some}][{trail}]{{{count}}}" for count, some in leads.items()]
        self.sequence = "|".join([*sequences, f"[{read[0xC5]}{read[0xD0]}] "])
        spans = {1: read[0xC2:0xE0], 2: read[0xE0:0xF0], 3: read[0xF0:0xF5]}
        self.any_sequence = "|".join(f"[{it}][{trail}]{{{count}}}" for count, it in spans.items())
        self.signs = frozenset("".join(leads.values()) + trail) - _ORDINARY
        self.decoded = cache(self._decoded)

    def repair(self, text: str) -> tuple[str, int]:
        one = re.compile(f"(?:{self.sequence})")
        stretch = rf"{one.pattern}(?:[\0-\x7f]{{0,{_MAX_GAP}}}+{one.pattern})*"
        edits = (
            (*sequence.span(), self.decoded(sequence[0]))
            for found in re.finditer(stretch, text)
            if not _inside_a_sound_word(found) and self.evidence(found[0])
            for sequence in one.finditer(text, *found.span())
        )
        return edited(text, edits)

    def evidence(self, text: str) -> int:
        """How many different sequences cannot be sound. `Рђ` and `Đ“` can, and `Ä‡` cannot."""
        if self.signs.isdisjoint(text):
            return 0
        return sum(
            self.decoded(sequence) in _EXPECTED and not self.signs.isdisjoint(sequence)
            for sequence in set(re.findall(self.sequence, text))
        )

    def _decoded(self, sequence: str) -> str:
        # U+FFFD stands for a byte that the page lacks. Often only one of them makes sense.
        readings = {
            bytes(self.bytes.get(c, lost) for c in sequence).decode(errors="replace")[0]
            for lost in self.lacking or [0]
        }
        likely = set(filter(str.islower, readings & _SERBIAN)) or readings & _SERBIAN or readings
        return likely.pop() if len(likely) == 1 else "\ufffd"


_misread_utf8 = cache(_MisreadUtf8)


def repair_utf8(text: str, strays: Iterable[Span]) -> tuple[str, int]:
    """Undo UTF-8 read as a code page. `strays` says where the unusual characters are."""
    excerpts = "\n".join({text[max(start - 2, 0) : end + 2] for start, end in strays})
    # The pages overlap, so the right one is the one that explains the most.
    proven = [(one.evidence(excerpts), one) for one in map(_misread_utf8, _CODE_PAGES)]
    for evidence, misreading in sorted(proven, key=itemgetter(0), reverse=True):
        if evidence and (repaired := misreading.repair(text))[1]:
            return repaired
    return text, 0


def repair_utf8_read_as(text: str, code_page: str) -> str:
    """Undo UTF-8 that was just read as this page, as it is for the sake of one stray byte."""
    misreading = _misread_utf8(code_page)
    if not misreading.evidence(text):
        return text
    pieces = re.split(f"({misreading.any_sequence})", text)
    rest = "".join(pieces[::2])
    strays = len(rest) - len(rest.encode("ascii", "ignore"))
    if strays > len(pieces):  # the page is right for most of it
        return misreading.repair(text)[0]
    if strays <= max(3, len(pieces) / 200):  # too few to be letters of that page
        pieces[::2] = [re.sub(r"[^\0-\x7f]", "\ufffd", piece) for piece in pieces[::2]]
    pieces[1::2] = map(misreading.decoded, pieces[1::2])
    return "".join(pieces)


def _inside_a_sound_word(stretch: re.Match[str]) -> bool:
    start, end = stretch.span()
    neighbours = stretch.string[max(start - 1, 0) : start] + stretch.string[end : end + 1]
    return any(c.isalpha() and not c.isascii() for c in neighbours)


# windows-1251 read as 1252 turns whole words into accented letters: `Áåîãðàä`.
_AS_1251 = "À-ÖØÙà-öøù÷×€ŠŒŽšœžŸ£¼\x80-\x9f"
_CYRILLIC_WORD = f"[{_AS_1251}](?<![A-Za-z{_AS_1251}].)[{_AS_1251}]*+(?![A-Za-z])"
_CYRILLIC_STRETCH = (
    rf"{_CYRILLIC_WORD}(?:[\0-\x7f{PUNCTUATION}\xa0§°]{{0,{_MAX_GAP}}}+{_CYRILLIC_WORD})*"
)
_CYRILLIC_TEST = "(?=.?.?[àåèîóÀÅÈÎÓ])(?=.?.?[áâãäæçêëìíïðñòÁÂÃÄÆÇÊËÌÍÏÐÑÒ])[À-ÿ]{4}"
_CYRILLIC_SIGNS = frozenset("åëìíîïðñòÅËÌÍÎÏÑÒ")


def repair_1251(text: str, strays: Set[str]) -> tuple[str, int]:
    """Undo windows-1251 read as 1252."""
    if len(_CYRILLIC_SIGNS & strays) < 2:
        return text, 0
    table = str.maketrans(characters("cp1252") + characters("latin-1"), 2 * characters("cp1251"))

    def undo(stretch: re.Match[str]) -> str:
        return stretch[0].translate(table) if re.search(_CYRILLIC_TEST, stretch[0]) else stretch[0]

    mended = re.sub(_CYRILLIC_STRETCH, undo, text)
    return followed(text, mended), 0 if mended == text else sum(map(str.__ne__, text, mended))


# windows-1250 read as 1252 turns č, ć and đ into è, æ and ð, and so leaves none of the three.
_AS_1250 = "èæðÈÆ"
_LATIN_STRETCH = f"[{_AS_1250}](?:[^{_AS_1250}čćđČĆ]{{0,{_MAX_GAP}}}+[{_AS_1250}])*"
# Places where a consonant fits and a vowel does not. Icelandic names have a true ð.
_CONSONANT = r"""(?x)
    [èæÈÆ] (?: (?=[aeiouAEIOU]) | (?<=[aeiouAEIOU].) (?=[nkNK]|lj|\b) )
    | ð (?=[aeiou]) (?: (?<=Með) | (?<=Takoð) | (?<=[DP]oð) | (?<=Đ..ð) )
    | \b [èÈ] (?=v[or]|l[ae])
    | \b [a-zšž]* ð [aeiou]
"""
_FOREIGN = r"""(?ix)
    \b (?: the|and|of|with|was|le|les|et|est|une?|dans|il|di|che|della|og|er|að|af|und|der ) \b
    | [àìòùȁȅȉȍȕþøåç]
"""
# A č cannot stand here, so this è is a vowel even among damaged words: sè, Molière.
_MISREAD = "[æðÈÆ]|è(?!re)(?:(?<![bcdfghjklmnpstvz]è)|(?=[aeiouj]))"
_AS_INTENDED = dict(zip(_AS_1250, "čćđČĆ", strict=True))


def repair_1250(text: str, strays: Set[str]) -> tuple[str, int]:
    """Undo windows-1250 read as 1252, in Latin text: `veæ juèe doðe`."""
    if strays.isdisjoint(_AS_1250):
        return text, 0
    stretches = (found.span() for found in re.finditer(_LATIN_STRETCH, text))
    edits = (
        (*found.span(), _AS_INTENDED[found[0]])
        for start, end in stretches
        if _is_misread_serbian(text, start, end)
        for found in re.compile(_MISREAD).finditer(text, start, end + 2)  # it looks ahead
        if found.start() < end
    )
    return edited(text, edits)


def _is_misread_serbian(text: str, start: int, end: int) -> bool:
    before = text[max(start - 100, 0) : start].rpartition("\n")[2]
    after = text[end : end + 100].partition("\n")[0]
    own_before = re.split("[čćđČĆèæðÈÆ]", before)[-1]
    own_after = re.split("[čćđČĆèæðÈÆ]", after)[0]
    evidence = len(re.findall(_CONSONANT, own_before + text[start:end] + own_after))
    return evidence > len(re.findall(_FOREIGN, before + text[start:end] + after))
