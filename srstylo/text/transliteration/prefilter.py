"""The few places in a Latin text where changing letter for letter may be wrong.

A look-up for every word would take ten times as long as the change itself. Each search here starts
with a fixed byte, which `re` finds at the speed of a plain loop in C.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from srstylo.text import codepage
from srstylo.text.lexicon import terms
from srstylo.text.spans import offsets_of
from srstylo.text.transliteration.digraphs import context_pattern
from srstylo.text.transliteration.foreign import DOMAINS, abbreviations, common_words

_LETTER = "[a-zčćšžđAI]"


def _shape(character: str) -> str:
    """One byte for all the characters that start the same search."""
    if character in "qwxyQWXY@":
        return "x"
    if character in "IV":
        return "I"
    if character.isupper():
        return "A"
    return "0" if character.isdigit() else " " if character.isspace() else character


_SHAPES = codepage.byte_table(_shape)


class Prefilter:
    """Offsets in a text, by what may stand there. `data` is the encoded text."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.shapes = data.translate(_SHAPES)

    def spellings(self) -> Iterator[int]:
        """Within foreign words, addresses, false digraphs and dj."""
        for search in _spelling_searches():
            yield from map(re.Match.start, search.finditer(self.shapes))
        yield from offsets_of(b"x", self.shapes)
        for found in re.finditer(b"A(?<![AI]A)[AI]{1,3}+(?![AI])", self.shapes):
            if self.data[found.start() : found.end()] in _abbreviations():
                yield found.start()
        yield from (at for at in offsets_of(b"/", self.data) if self.data[at - 1] == ord(":"))
        for pair in (b"NJ", b"DJ", codepage.encode("DŽ")):
            yield from (
                at for at in offsets_of(pair[1:], self.data) if self.data[at - 1] == pair[0]
            )
        yield from (at for at in offsets_of(b"D", self.data) if self.data[at + 1 : at + 2] == b"j")
        # Doubled letters: a byte that equals the one before it gives zero.
        number = int.from_bytes(self.shapes)
        repeats = (number ^ number >> 8).to_bytes(len(self.shapes))
        for at in map(re.Match.start, re.finditer(b"\0\0*", repeats)):
            if self.shapes[at] in b"bcefglmnoprstz":
                yield at

    def numerals(self) -> Iterator[int]:
        """Within words of capitals that have an I or a V."""
        return map(re.Match.start, _numeral_search().finditer(self.shapes))

    def units(self) -> Iterator[int]:
        """At the last digit before a unit."""
        return map(re.Match.start, _unit_search().finditer(self.shapes))


@cache
def _spelling_searches() -> list[re.Pattern[bytes]]:
    names = [_shaped(name) for name in terms("foreign-words.txt")]
    firsts = {name[0] for name in names}
    endings = {first: [name[1:] for name in names if name[0] == first] for first in firsts}
    searches = [
        "h(?<=[Acgpst]h)",
        "c(?:k(?![aiou])|A)",
        "nj" + context_pattern("nj"),
        "dj",
        "u(?:(?<=ou)|ser)",
        "m(?<=nam)e(?<=[^ z]name)",
        f"l(?:{'|'.join(map(_from_its_l, common_words()))})",
        "ž(?<=dž)" + context_pattern("dž"),
        rf"\.(?=[a-z]){DOMAINS}\b",
        *(f"{first}(?:{_trie_pattern(some)}|(?<= of {first}))" for first, some in endings.items()),
    ]
    return list(map(_compiled, searches))


def _from_its_l(word: str) -> str:
    """The rest of a word after an l, which is not its first letter if that may be a capital."""
    if "l" not in word[1:]:
        return word[1:]
    return f"{word[1:].partition('l')[2]}(?<={word[1:]})"


@cache
def _abbreviations() -> frozenset[bytes]:
    return frozenset(map(codepage.encode, abbreviations()))


@cache
def _numeral_search() -> re.Pattern[bytes]:
    numbered = "|".join(terms("numbered-words.txt")).replace("$", "")
    conjunction = f"(?<=[^a-zčćšžđ,] I) (?!{numbered}|i I)[a-zčćšžđ]"
    return _compiled(f"I(?![a-zčćšžđ]|{conjunction})(?<![a-zčćšžđ]I)[AI]*+(?!{_LETTER})")


@cache
def _unit_search() -> re.Pattern[bytes]:
    units = _trie_pattern(map(_shaped, [*terms("units.txt"), "°C", "° C"]))
    return _compiled(f"0 ?(?:{units})(?!{_LETTER})")


def _compiled(pattern: str) -> re.Pattern[bytes]:
    return re.compile(codepage.encode(pattern))


def _shaped(word: str) -> str:
    return "".join(map(_shape, word))


def _trie_pattern(words: Iterable[str]) -> str:
    """Alternatives grouped by their first letter, so that most places fail at once."""
    groups = groupby(sorted(set(words)), key=lambda word: word[0])
    return "|".join(
        f"{re.escape(first)}(?:{'|'.join(re.escape(word[1:]) for word in group)})"
        for first, group in groups
    )
