"""The tokeniser: what a word is, and its letters.

A word is a run of letters with their accents. It goes on through an apostrophe that has a letter
on either side, as in vr’jeme, and ends at a hyphen. It also ends before a final ’s, so that
English bank’s counts as bank.
"""

import re
from functools import cache, lru_cache

from srstylo.text import codepage
from srstylo.text.codepage import MARKS
from srstylo.text.marks import APOSTROPHE, APOSTROPHES, INVISIBLE_JOINERS, LETTER_APOSTROPHE
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import false_digraphs

# Python's \w takes in superscripts and fractions.
ALPHABETIC = rf"[^\W\d_\xb2\xb3\xb9\xbc-\xbe{LETTER_APOSTROPHE}]"
WORD_LETTER = f"(?:{ALPHABETIC}|[{MARKS}])"
# A word, or a part of one between apostrophes. Each part is transliterated and respelt by itself.
LETTERS: re.Pattern[str] = re.compile(f"{ALPHABETIC}+(?:[{MARKS}]+{ALPHABETIC}*)*")
JOINER = f"(?:[{APOSTROPHES}]|[{INVISIBLE_JOINERS}]++)"
_FINAL_S = f"(?<=[{APOSTROPHES}])[sSсС](?![{INVISIBLE_JOINERS}]*+{WORD_LETTER})"
_GOES_ON = f"(?={ALPHABETIC})(?!{_FINAL_S})"
WORD: re.Pattern[str] = re.compile(f"{LETTERS.pattern}(?:{JOINER}{_GOES_ON}{LETTERS.pattern})*")
# Any stretch of a word, or nothing.
_BETWEEN_LETTERS = f"[{APOSTROPHES}](?<={WORD_LETTER}.){_GOES_ON}"
ANY_PART = f"{ALPHABETIC}*(?:(?:[{MARKS}]|{_BETWEEN_LETTERS}){ALPHABETIC}*)*"
# That no word goes on before this place, and after it.
WORD_START = f"(?<!{ALPHABETIC})(?<![{MARKS}])(?<!{_BETWEEN_LETTERS})"
WORD_END = f"(?!{WORD_LETTER}|{_BETWEEN_LETTERS})"

_LETTER = re.compile(f"(?:[LNln][Jj]|[Dd][Žž]|.)[{MARKS}]*", re.DOTALL)
# A pattern that opens with a fixed character is many times quicker to search for.
_OUTER_APOSTROPHE = re.compile(f"{APOSTROPHE}(?:(?<!{WORD_LETTER}.)|(?!{_GOES_ON}))")
_OUTER_TYPED = re.compile(f"'(?:(?<!{WORD_LETTER}.)|(?!{ALPHABETIC}))")


def words(text: str) -> list[str]:
    """What `WORD` finds in normalised text, in lower case and with one kind of apostrophe."""
    return spaced_words(text).split()


def spaced_words(text: str, as_written: bool = False) -> str:
    """`words` with spaces between them. `as_written` keeps capitals, and a stop after a word."""
    data = codepage.encode(text)
    strays = codepage.stray_runs(data)
    held = [_spaced(text[start - 1 : start], text[start:end], as_written) for start, end in strays]
    data = codepage.hold(data, strays)
    data = data.replace(b".", b". ") if as_written else data
    spaced = codepage.decode(data, _spacing_table(as_written), held)
    return _OUTER_APOSTROPHE.sub(" ", spaced) if APOSTROPHE in spaced else spaced


def with_typed_apostrophes(text: str) -> str:
    """The text with `'` for each apostrophe inside a word, and `"` for each of the others."""
    for apostrophe in APOSTROPHES:
        text = text.replace(apostrophe, "'")
    return _OUTER_TYPED.sub('"', text) if "'" in text else text


@cache
def _spacing_table(as_written: bool) -> str:
    return codepage.text_table(
        lambda c: c if as_written and c == "." else _spaced("", c, as_written)
    )


@lru_cache(1 << 10)
def _spaced(before: str, characters: str, as_written: bool) -> str:
    """These characters with spaces for all but letters, their accents, and apostrophes."""
    text = (before or " ") + characters
    kept = [APOSTROPHE if character in APOSTROPHES else " " for character in text]
    for run in LETTERS.finditer(text):
        kept[run.start() : run.end()] = run[0]
    return "".join(kept[1:]) if as_written else "".join(kept[1:]).lower()


def letters(word: str) -> list[str]:
    """The letters of a Latin word, in which lj, nj and dž are one each unless they only look it."""
    if cuts := false_digraphs(word.lower()):
        return [letter for part in cut(word, cuts) for letter in _LETTER.findall(part)]
    return _LETTER.findall(word)
