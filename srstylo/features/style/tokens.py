"""A text as bare tokens, so that nothing which a printer or a keyboard decides is left in it.

„Ne-što — ĐAČKO“... (12)    becomes    " nesto - dacko " ~ ( 0 )

An apostrophe inside a word becomes the one that Unicode takes for a letter.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from string import ascii_letters

from srstylo.text.diacritics import DiacriticLoss, fold, stripped
from srstylo.text.marks import HYPHENS, LETTER_APOSTROPHE, TYPED_AS
from srstylo.text.typesetting import without_typesetting
from srstylo.text.words import with_typed_apostrophes

DASH, QUOTE, ELLIPSIS, NUMBER = "-", '"', "~", "0"

_FEWEST_LETTERS = 20
_LETTER = r"[^\W\d_]"
_MARKS = {mark: DASH if typed == "-" else QUOTE for typed in TYPED_AS for mark in TYPED_AS[typed]}
_MARKS["…"] = ELLIPSIS
_PLAIN = b" " + ascii_letters.encode()
_MOST_REPLACEMENTS = 60
# Each pattern opens with a fixed character, which is many times quicker to search for.
# A space after a hyphen is a line end that was flowed away.
_HYPHENS = {
    hyphen: re.compile(rf"{hyphen}(?<={_LETTER}.)(?: ?(?={_LETTER})|(?!\S))") for hyphen in HYPHENS
}
_SPACES = re.compile("   *")
_AFTER = [
    (re.compile(r"\.(?: [.~])+"), ELLIPSIS),
    (re.compile(r"~(?: [.~])+"), ELLIPSIS),
    (re.compile(r"0(?: 0)+"), NUMBER),
    (re.compile(r", ,"), QUOTE),
    (re.compile(r'"(?: ")+'), QUOTE),
    (re.compile(r"-(?: -)+"), DASH),
]
_LOST_LETTER = re.compile(
    rf"[?\ufffd](?={_LETTER}|[?\ufffd]{_LETTER})|(?<={_LETTER})[?\ufffd](?=[,.;:]| \??[a-z])"
)
_LOST_WORD = re.compile(r"[^\W\d_]*\0[^\W\d_\0]*(?:\0[^\W\d_]*)*")


@lru_cache(maxsize=1 << 12)
def _bare_character(character: str, fold_diacritics: bool) -> str:
    if character.isspace():
        return " "
    if character.isalpha():
        lower = character.lower()[0]
        return stripped(lower, "d") if fold_diacritics else lower
    return f" {NUMBER if character.isdigit() else _MARKS.get(character, character)} "


def bare_text(text: str, fold_diacritics: bool = True) -> str:
    """The tokens of a normalised text, one space apart."""
    text = with_typed_apostrophes(without_typesetting(text))
    return bare_characters(text, fold_diacritics, kept=b"'").replace("'", LETTER_APOSTROPHE)


def bare_characters(text: str, fold_diacritics: bool, kept: bytes = b"") -> str:
    """`bare_text` once its words are whole. Every mark is a token, but for those that are kept."""
    present = set(text.encode(errors="ignore").translate(None, _PLAIN + kept).decode())
    for hyphen in sorted(present & _HYPHENS.keys()):
        text = _HYPHENS[hyphen].sub("", text)
    changes = {old: _bare_character(old, fold_diacritics) for old in sorted(present)}
    if len(changes) > _MOST_REPLACEMENTS:
        text = text.translate(str.maketrans(changes))
    else:  # a pass for each character is several times quicker, while they are few
        for old, new in changes.items():
            text = text.replace(old, new)
    text = _SPACES.sub(" ", text.lower()).strip()
    if fold_diacritics and "dj" in text:
        text = fold(text, DiacriticLoss.STRIPPED)
    for pattern, replacement in _AFTER:
        text = pattern.sub(replacement, text)
    return text


def has_enough_letters(text: str) -> bool:
    """Whether a text is long enough to be any evidence."""
    return len([*islice(filter(str.isalpha, text), _FEWEST_LETTERS)]) == _FEWEST_LETTERS


def with_lost_letters_guessed(text: str, words: Mapping[str, str]) -> str:
    """`ku?a` as `kuca`. `words` gives common bare words by their `lost_form`; else ? is c."""

    def guessed(found: re.Match[str]) -> str:
        word = fold(found[0].lower(), DiacriticLoss.STRIPPED)
        guess = words.get(lost_form(word), word.replace("\0", "c"))
        return "".join(new if old == "\0" else old for old, new in zip(word, guess, strict=True))

    return _LOST_WORD.sub(guessed, _LOST_LETTER.sub("\0", text))


def lost_form(word: str) -> str:
    """What a bare word shares with all its forms that have lost letters."""
    return re.sub("[szd\0]", "c", word)
