"""Finds the Serbian for a finished English sentence, by the template that it was made from.

The library writes plain English f-strings, so translation works backwards: a template's fixed
words are matched, and what stood in its placeholders is carried over.
dictionaries/messages/README.md describes the files.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

from srstylo.tables import with_decimal_comma

NUMBER = r"[-+−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?%?"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
# On the Serbian side: a mark, a name, and perhaps the forms of a plural.
SLOT = re.compile(r"\{([#~*]?)(\w+)(?:\|([^{}]*))?\}")
_STAYS_LATIN = re.compile(
    r"\{=([^{}]*)\}|\{[#~*]?\w+[|}]"  # what the translator marked, and the names of placeholders
    r"|`[^`]*`|(?<![\w}])--?[a-z][\w-]*"  # options
    r"|[\w/-]*\.[a-z]\w+|\b[A-Z][A-Z\d_]+\b"  # file names and acronyms
)
# Where the library joins whole sentences, a cause and its cure, or a file and its message.
_JOINT = re.compile(r"(?<=[.?!])\s+|[;:] ")
_MOST_JOINTS = 60
_AND_MORE = "{names} and {n} more"


class Translation(NamedTuple):
    """`matched` counts the letters of fixed English that were recognised; the most wins."""

    matched: int
    text: str


@dataclass(frozen=True)
class Entry:
    english: str
    serbian: str

    @cached_property
    def fixed(self) -> list[str]:
        return PLACEHOLDER.split(self.english)[::2]

    def match(self, text: str) -> dict[str, str] | None:
        """What stands in each placeholder, if the text was made from this template."""
        found = self._pattern.fullmatch(text)
        names = PLACEHOLDER.findall(self.english)
        return dict(zip(names, found.groups(), strict=True)) if found else None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        numbers = {name for mark, name, forms in SLOT.findall(self.serbian) if mark == "#" or forms}
        groups = [
            f"({NUMBER if name in numbers else '.*?'})"
            for name in PLACEHOLDER.findall(self.english)
        ]
        pairs = zip(map(re.escape, self.fixed), [*groups, ""], strict=True)
        return re.compile("".join(map("".join, pairs)), re.DOTALL)


def parse(text: str) -> Iterator[Entry]:
    """English stands at the margin, and its Serbian is indented under it."""
    for english, serbian in re.findall(r"^([^#\s].*?)\s*\n[ \t]+([^#\s].*?)\s*$", text, re.M):
        yield Entry(english, serbian)


@cache
def entries() -> list[Entry]:
    folder = files("srstylo.dictionaries") / "messages"
    areas = sorted((file for file in folder.iterdir() if file.name.endswith(".txt")), key=str)
    return [entry for file in areas for entry in parse(file.read_text("utf-8-sig"))]


class Catalogue:
    def __init__(self, known: Iterable[Entry], cyrillic: bool) -> None:
        self._cyrillic = cyrillic
        self._entries = {entry.english: entry for entry in known}
        self._templates = [
            (max(entry.fixed, key=len), entry)
            for entry in self._entries.values()
            if len(entry.fixed) > 1
        ]
        self._best = lru_cache(1 << 14)(self._translate)

    def translate(self, english: str) -> str:
        """The text in Serbian. What the catalogue lacks stays in English."""
        text = english.strip()
        return english.replace(text, self._best(text).text, 1)

    def _translate(self, text: str) -> Translation:
        """The best reading of a text as one message, or as several in a row."""
        if re.fullmatch(rf"{NUMBER}(?:(?:[ –/()\[\]±×=<>]|, )+{NUMBER})*[)\]]?", text):
            return Translation(1, re.sub(NUMBER, lambda it: with_decimal_comma(it[0]), text))
        joints = [joint.span() for joint in _JOINT.finditer(text)][:_MOST_JOINTS]
        starts = [0, *(after for _, after in joints)]
        best = [Translation(0, "")]  # of the text up to each start
        for end, after in [*joints, (len(text), len(text))]:
            readings = []
            for start, before in zip(starts, best, strict=False):
                piece = text[start:end]
                found = self._message(piece)
                if piece != text and not _is_surely_ours(piece, found.matched):
                    found = Translation(0, piece)
                joined = before.text + found.text + text[end:after]
                readings.append(Translation(before.matched + found.matched, joined))
            best.append(max(readings, key=lambda reading: reading.matched))
        return best[-1]

    def _message(self, text: str) -> Translation:
        """One message, which may have been given a capital and a full stop for a caption."""
        readings = [Translation(0, text), *self._matches(text)]
        bare = text.removesuffix(".")
        for plain in dict.fromkeys([bare, bare[:1].lower() + bare[1:]]):
            for matched, serbian in self._matches(plain) if plain != text else []:
                if plain != bare:
                    serbian = serbian[:1].upper() + serbian[1:]
                readings.append(Translation(matched, serbian + text[len(bare) :]))
        return max(readings, key=lambda reading: reading.matched)

    def _matches(self, text: str) -> Iterator[Translation]:
        if text in self._entries:
            yield self._filled(self._entries[text], {})
        for longest, entry in self._templates:
            if longest in text and (values := entry.match(text)):
                yield self._filled(entry, values)

    def _filled(self, entry: Entry, values: dict[str, str]) -> Translation:
        matched = sum(map(len, entry.fixed))

        def fill(slot: re.Match[str]) -> str:
            nonlocal matched
            mark, name, forms = slot.groups()
            value = values.get(name, slot[0])
            if forms:
                return forms.split("|")[: plural_form(value) + 1][-1]
            if mark == "#":
                return with_decimal_comma(value)
            if mark == "~":
                inner = self._best(value.strip())
                matched += inner.matched
                return value.replace(value.strip(), inner.text, 1)
            return self._list(value) if mark == "*" else value

        serbian = SLOT.sub(fill, _in_script(entry.serbian, self._cyrillic))
        return Translation(matched, serbian)

    def _list(self, names: str) -> str:
        """Users' names, of which only the ending that `errors.listed` adds is ours."""
        entry = self._entries.get(_AND_MORE)
        values = entry and entry.match(names)
        return self._filled(entry, values).text if entry and values else names


def _is_surely_ours(piece: str, matched: int) -> bool:
    """A short piece between joints may be a user's name or title that looks like our words."""
    is_sentence = piece[:1].isupper() and piece.endswith((".", "?"))
    return (
        matched >= 10
        and piece.count(" ") >= 2
        and (is_sentence or matched > 20 or not piece[:1].isupper())
    )


def plural_form(number: str) -> int:
    """0 for 1, 21 and 101 (tekst); 1 for 2 to 4 and 22 (teksta); 2 for the rest (tekstova)."""
    tens, ones = re.findall(r"\d", f"00{number}")[-2:]
    if "." in number:
        return 1
    return 2 if tens == "1" or ones not in "1234" else int(ones != "1")


@cache
def _in_script(template: str, cyrillic: bool) -> str:
    if not cyrillic:
        return re.sub(r"\{=([^{}]*)\}", r"\1", template)
    from srstylo.text.transliteration.cyrillic import to_cyrillic

    pieces, done = [], 0
    for kept in _STAYS_LATIN.finditer(template):
        pieces += [to_cyrillic(template[done : kept.start()]), kept[1] or kept[0]]
        done = kept.end()
    return "".join(pieces) + to_cyrillic(template[done:])
