"""Cyrillic into Latin, which needs no dictionary."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Any, Literal

from srstylo.text import codepage
from srstylo.text.codepage import CYRILLIC, DIACRITICS, LOWER, MARKS, UPPER
from srstylo.text.markup import change_prose
from srstylo.text.normalization.lookalikes import LATIN_LOOKALIKES, mixed_words, unmix
from srstylo.text.spans import Edit, Span, followed
from srstylo.text.transliteration.letters import letter_table
from srstylo.text.transliteration.other_cyrillic import kept_spans

# The accented vowels that Unicode has as single Cyrillic characters.
ACCENTED = dict(zip("ѐѝӣӯЀЍӢӮ", "èìīūÈÌĪŪ", strict=True))
_ACCENTED_TABLE = str.maketrans(ACCENTED)
_ONE_IF_CYRILLIC = bytes(byte in codepage.encode(CYRILLIC) for byte in range(256))
_LATIN_BYTES = codepage.encode("".join(filter(str.isalpha, codepage.PAGE[:128])) + DIACRITICS)
_NOT_LATIN_BYTES = bytes(set(range(256)) - set(_LATIN_BYTES))
# Markup may write a letter as an entity or an escape.
_MAY_BE_CYRILLIC = re.compile(r"[\u0400-\u052f&\\]")

# For a single word, `str.translate` is over before the code page is set up. In its table, `...`
# raises TypeError to hand the text on: at a space or a sign of markup, at Љ, Њ and Џ, whose Latin
# depends on their neighbours, at Latin letters, which may be look-alikes, and at other Cyrillic
# than `letter_table` has loaded.
_word_table: list[Any] = list(range(0x2100))
_word_table[0x400:0x500] = [...] * 0x100
for _sign in ' \n<{@/"' + LATIN_LOOKALIKES:
    _word_table[ord(_sign)] = ...


def to_latin(text: str) -> str:
    """Return the text with Latin letters for Serbian Cyrillic ones, and no other change.

    Args:
        text: Any text. Among capitals, Љ, Њ and Џ become LJ, NJ and DŽ. Markup, addresses, and
            words of Russian and other languages stay in Cyrillic.
    """
    try:
        # With a stop inside, it may be an address.
        if type(text) is str and ("." not in text or text.index(".") == len(text) - 1):
            return text.translate(_word_table)
    except TypeError:
        pass
    if type(text) is str and not _MAY_BE_CYRILLIC.search(text):
        return text
    return change_prose(text, _prose_to_latin)


def _prose_to_latin(text: str) -> str:
    data = codepage.encode(text)
    if data.translate(None, _NOT_LATIN_BYTES):
        text, changes = unmix(text, mixed_words(data))
        data = codepage.encode(text) if changes else data
    kept = kept_spans(text, data)
    return romanized_around(text, kept) if kept else romanized(text, data)


def romanized_around(text: str, kept: Sequence[Span]) -> str:
    """`romanized`, but for these stretches."""
    edges = [0, *chain.from_iterable(kept), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    pieces[::2] = map(romanized, pieces[::2])
    return followed(text, "".join(pieces), _digraph_edits(text, kept))


def _digraph_edits(text: str, kept: Sequence[Span] = ()) -> Iterator[Edit]:
    """From each cut to the next, a text grows by its љ, њ and џ. Only the length is made true."""
    unchanged = {at for span in kept for at in range(*span)}
    edges = {0, *getattr(text, "cuts", ()), *chain.from_iterable(kept), len(text)}
    for start, end in pairwise(sorted(edges)):
        if start not in unchanged:
            yield start, end, (run := text[start:end]) + "j" * sum(map(run.count, "љњџЉЊЏ"))


def romanized(text: str, data: bytes | None = None) -> str:
    """The text with Latin for every Serbian Cyrillic letter. `data` spares encoding it again."""
    source, (table, digraphs, capitals) = text, _tables()
    for letter, among_capitals, raised in capitals:
        if letter in text:
            text, raisings = among_capitals.subn(raised, text)
            data = None if raisings else data
    data = data or codepage.encode(text)
    strays = codepage.stray_runs(data)
    held = [text[start:end].translate(_ACCENTED_TABLE) for start, end in strays]
    data = codepage.hold(data, strays)
    for cyrillic, latin in digraphs:
        data = data.replace(cyrillic, latin)
    return followed(source, codepage.decode(data, table, held), _digraph_edits(source))


def script_of(text: str) -> Literal["cyrillic", "latin", "mixed"] | None:
    """The script of at least nine letters in ten, or None for a text with no letters."""
    data = codepage.encode(text)
    cyrillic = count_cyrillic(data)
    latin = len(data) - len(data.translate(None, _LATIN_BYTES))
    if not cyrillic + latin:
        return None
    return "cyrillic" if cyrillic >= 9 * latin else "latin" if latin >= 9 * cyrillic else "mixed"


def count_cyrillic(data: bytes) -> int:
    # Deleting them would be slower in Cyrillic text, where every space is a surprise.
    return int.from_bytes(data.translate(_ONE_IF_CYRILLIC)).bit_count()


@cache
def among_capitals(digraph: str) -> re.Pattern[str]:
    """Finds a capital digraph in a word of capitals, where both its Latin letters are raised."""
    after_capital = f"(?<=[{UPPER}]{digraph})|(?<=[{UPPER}][{MARKS}]{digraph})"
    return re.compile(f"{digraph}(?:(?=[{UPPER}])|(?:{after_capital})(?![{LOWER}{MARKS}]))")


@cache
def _tables() -> tuple[str, list[tuple[bytes, bytes]], list[tuple[str, re.Pattern[str], str]]]:
    letters = letter_table()
    digraphs = {letter: pair for letter, pair in letters.items() if len(pair) == 2}
    capitals = [
        (letter, among_capitals(letter), pair.upper())
        for letter, pair in digraphs.items()
        if letter.isupper()
    ]
    for point in range(0x400, 0x500):
        latin = letters.get(chr(point)) or ACCENTED.get(chr(point), "")
        _word_table[point] = ord(latin) if len(latin) == 1 else latin if latin.islower() else ...
    return (
        codepage.text_table(lambda character: letters.get(character, character)[0]),
        [(codepage.encode(letter), codepage.encode(pair)) for letter, pair in digraphs.items()],
        capitals,
    )
