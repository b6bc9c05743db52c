"""The ways in which a text can be saved in one encoding and read in another."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import permutations

from srstylo.messages import tr
from srstylo.text.codepage import CYRILLIC, DIACRITICS, PAGE, PUNCTUATION
from srstylo.text.spans import Edit

# The name of each code page, and the cost of supposing it, as in `likeness`.
_CODE_PAGES = {
    "cp1250": ("windows-1250", 0.0),
    "cp1251": ("windows-1251", 0.0),
    "cp1252": ("windows-1252", 0.0),
    "iso8859-2": ("ISO 8859-2", 0.5),
    "iso8859-5": ("ISO 8859-5", 1.0),
    "cp852": ("DOS 852", 1.0),
    "cp855": ("DOS 855", 1.5),
    "cp437": ("DOS 437", 2.0),
    "cp850": ("DOS 850", 2.0),
    "cp866": ("DOS 866", 4.0),
    "mac-roman": ("Mac Roman", 3.0),
    "mac-croatian": ("Mac Croatian", 3.0),
    "mac-cyrillic": ("Mac Cyrillic", 3.0),
}
SERBIAN = frozenset(CYRILLIC + DIACRITICS + PUNCTUATION)

# The seven-bit code put letters in place of brackets. Its Cyrillic fonts also used q, w and x.
YUSCII_SIGNS = "`@{[}]~^|\\"
_YUSCII = dict(zip(YUSCII_SIGNS, "žŽšŠćĆčČđĐ", strict=True))
_YUSCII_CYRILLIC = {"q": "lj", "w": "nj", "x": "dž", "Q": "Lj", "W": "Nj", "X": "Dž"}
_NOT_YUSCII = r"://|www\.|\w@[\w.-]+\.[a-z]{2}|[=<>_$]|\{\{|\\[a-z]+\{.*\}|^\W*[XIV]+\W*$"

# Bytes that lead a character of UTF-8 as Latin, Cyrillic, an accent, punctuation or an emoji.
_LEADS = {1: b"\xc2\xc3\xc4\xc5\xc7\xc8\xcc\xd0\xd1", 2: b"\xe2\xef", 3: b"\xf0"}
_EXPECTED = SERBIAN | frozenset("àáâäçèéêëíîñóôöúüßÄÉÖÜ°§€\xa0\xad\ufeff")
_ORDINARY = frozenset(PAGE + "ÐÃĂ\xa0\xad\ufffd")


@cache
def characters(code_page: str) -> str:
    """What each byte reads as. Bytes that the page lacks come through as control characters."""
    read = bytes(range(256)).decode(code_page, "replace")
    return "".join(chr(byte) if it == "\ufffd" else it for byte, it in enumerate(read))


@cache
def _bytes_of(code_page: str) -> dict[str, int]:
    found = {character: byte for byte, character in enumerate(characters(code_page)) if byte > 127}
    if code_page == "cp1252":  # and so Latin-1, which has controls in place of its punctuation
        found |= {chr(byte): byte for byte in range(0x80, 0xA0)}
    return found


@cache
def is_in_a_code_page(character: str) -> bool:
    return any(character in _bytes_of(page) for page in _CODE_PAGES)


class Misreading:
    """One way to garble a text. `rarity` is the cost of supposing it."""

    name: str
    rarity: float
    order = ""  # settles a tie
    # Finds the stretches between spaces on which this misreading bears.
    chunks = r"(?<![^\0- ])[!-\x7f]*+[^\0-\x7f][^\0- ]*+"
    is_serbian_only = True

    def undone(self, chunk: str) -> str | None:
        """What was written, or None if this misreading cannot have given the chunk."""
        raise NotImplementedError

    def edits(self, chunk: str) -> Iterator[Edit]:
        """The same, a character at a time."""
        raise NotImplementedError

    def unexplained(self, text: str) -> str:
        """The text with what this misreading accounts for made sound."""
        return re.sub(self.chunks, lambda it: self.undone(it[0]) or it[0], text)

    def is_spaced(self, chunk: str) -> bool:
        """Whether the space after a chunk may be the rest of its last character."""
        return False


class _ByTable(Misreading):
    table: dict[str, str]

    def undone(self, chunk: str) -> str | None:
        if any(it not in self.table and "\x7f" < it != "\ufffd" for it in chunk):
            return None
        return "".join([self.table.get(it, it) for it in chunk])

    def edits(self, chunk: str) -> Iterator[Edit]:
        for at, character in enumerate(chunk):
            if (written := self.table.get(character, character)) != character:
                yield at, at + 1, written


class _WrongPage(_ByTable):
    """One code page read as another: `veæ juèe`."""

    def __init__(self, saved: str, read: str) -> None:
        self.saved, self.read, self.order = saved, read, saved + read
        self.rarity = _CODE_PAGES[saved][1] + _CODE_PAGES[read][1]
        if _CODE_PAGES[saved][0][:3] == _CODE_PAGES[read][0][:3]:  # pages of one system go together
            self.rarity = max(_CODE_PAGES[it][1] for it in (saved, read))
        self.is_cyrillic = "ж" in _bytes_of(saved)

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        saved, read = (_CODE_PAGES[it][0] for it in (self.saved, self.read))
        is_short = saved.startswith("windows-")
        return tr(
            "{saved} read as {read}", saved=saved, read=read.removeprefix("windows-" * is_short)
        )

    @cached_property
    def table(self) -> dict[str, str]:  # type: ignore[override]
        meant = characters(self.saved)
        return {character: meant[byte] for character, byte in _bytes_of(self.read).items()}


class _Yuscii(_ByTable):
    """`ve} do{ao`."""

    name = "YUSCII"

    def __init__(self, table: dict[str, str], rarity: float) -> None:
        self.table, self.rarity = table, rarity
        self.chunks = rf"(?<!\S)\S*?[{re.escape(''.join(table) + DIACRITICS + CYRILLIC)}]\S*+"

    def undone(self, chunk: str) -> str | None:
        if not re.search("[A-Za-z]", chunk) and chunk.isascii():
            return chunk
        if re.search(_NOT_YUSCII, chunk):
            return chunk
        if re.search(f"[{DIACRITICS}{CYRILLIC}]", chunk):
            return None
        return "".join([self.table.get(it, it) for it in chunk])


# Not ftfy: it cannot undo ISO 8859-5, which chardet takes Cyrillic UTF-8 with a stray byte for, it
# misses a sixth of Latin texts read as windows-1251, and it is 40 times slower on sound text.
class _MisreadUtf8(Misreading):
    """UTF-8 read as a code page: `kuÄ‡a`."""

    name = tr("UTF-8 read as a code page")
    is_serbian_only = False

    def __init__(self, code_page: str) -> None:
        read, self.order = characters(code_page), code_page
        self.rarity = _CODE_PAGES.get(code_page, ("", 0.0))[1]
        self.bytes = {**_bytes_of(code_page), " ": 0xA0}  # a no-break space often becomes plain
        self.lacking = [byte for byte in range(0x80, 0xA0) if read[byte] == chr(byte)]
        trail = "".join(c for c, byte in _bytes_of(code_page).items() if byte < 0xC0) + "\ufffd"
        leads = {count: "".join(read[byte] for byte in some) for count, some in _LEADS.items()}
        sequences = [f"[{some}][{trail}]{{{count}}}" for count, some in leads.items()]
        spaced = f"[{read[0xC5]}{read[0xD0]}] " if read[0xA0] == "\xa0" else "(?!)"
        self.sequence = "|".join([*sequences, spaced])
        self.chunks = rf"(?<![^\0- ])(?:[^\0- ]*?(?:{self.sequence}))++[^\0- ]*+"
        spans = {1: read[0xC2:0xE0], 2: read[0xE0:0xF0], 3: read[0xF0:0xF5]}
        self.any_sequence = "|".join(f"[{it}][{trail}]{{{count}}}" for count, it in spans.items())
        self.signs = frozenset("".join(leads.values()) + trail) - _ORDINARY
        self.decoded = cache(self._decoded)

    def undone(self, chunk: str) -> str | None:
        pieces = re.split(f"({self.sequence})", chunk)
        if any(it.isalpha() and not it.isascii() for it in "".join(pieces[::2])):
            return chunk  # a sound word, such as Рђав
        pieces[1::2] = map(self.decoded, pieces[1::2])
        return "".join(pieces)

    def edits(self, chunk: str) -> Iterator[Edit]:
        return ((*it.span(), self.decoded(it[0])) for it in re.finditer(self.sequence, chunk))

    def is_spaced(self, chunk: str) -> bool:
        return bool(re.fullmatch(self.sequence, f"{chunk[-1]} "))

    def unexplained(self, text: str) -> str:
        return re.sub(self.sequence, "a", text)  # what it gives may have been misread before

    def is_evident(self, text: str) -> bool:
        """Whether some sequence cannot be sound. `Рђ` and `Đ“` can, and `Ä‡` cannot."""
        return not self.signs.isdisjoint(text) and any(
            self.decoded(sequence) in _EXPECTED and not self.signs.isdisjoint(sequence)
            for sequence in set(re.findall(self.sequence, text))
        )

    def _decoded(self, sequence: str) -> str:
        # U+FFFD stands for a byte that the page lacks. Often only one of them makes sense.
        readings = {
            bytes(self.bytes.get(c, lost) for c in sequence).decode(errors="replace")[0]
            for lost in self.lacking or [0]
        }
        likely = set(filter(str.islower, readings & SERBIAN)) or readings & SERBIAN or readings
        return likely.pop() if len(likely) == 1 else "\ufffd"


misread_utf8 = cache(_MisreadUtf8)
_wrong_page = cache(_WrongPage)
_YUSCIIS = _Yuscii(_YUSCII, 1.5), _Yuscii(_YUSCII | _YUSCII_CYRILLIC, 7)


def misreadings_of(chunk: str) -> set[Misreading]:
    """Those that would turn some character of the chunk into a Serbian one."""
    found: set[Misreading] = set(_YUSCIIS if any(map(chunk.__contains__, YUSCII_SIGNS)) else ())
    others = [it for it in chunk if it > "\x7f"]
    is_latin = bool(re.search("[A-Za-z]", chunk))
    for character in set(others):
        found.update(it for it in _pages_giving(character) if not (is_latin and it.is_cyrillic))
    for first, second in zip(chunk, chunk[1:] + " ", strict=True):
        if first > "\x7f" and not "!" <= second <= "\x7f":
            found.update(_utf8_leading(first, second))
    return found


@cache
def _pages_giving(character: str) -> list[_WrongPage]:
    return [
        _wrong_page(saved, read)
        for saved, read in permutations(_CODE_PAGES, 2)
        if saved in _serbian_pages() and (byte := _bytes_of(read).get(character))
        if character != characters(saved)[byte] in SERBIAN
    ]


@cache
def _serbian_pages() -> set[str]:
    return {page for page in _CODE_PAGES if not _bytes_of(page).keys().isdisjoint("ćћ")}


def _utf8_leading(first: str, second: str) -> Iterator[Misreading]:
    for page in _pages_leading(first):
        if second in " \ufffd" or _bytes_of(page).get(second, 0xC0) < 0xC0:
            yield misread_utf8(page)


@cache
def _pages_leading(character: str) -> list[str]:
    leads = b"".join(_LEADS.values())
    return [page for page in _CODE_PAGES if _bytes_of(page).get(character, 0) in leads]
