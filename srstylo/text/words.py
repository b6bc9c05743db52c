"""Words and their letters."""

import re
from functools import lru_cache

from srstylo.text import codepage
from srstylo.text.codepage import MARKS
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import false_digraphs

# Python's \w takes in superscripts and fractions.
_ALPHABETIC = r"[^\W\d_\xb2\xb3\xb9\xbc-\xbe]"
WORD_LETTER = f"(?:{_ALPHABETIC}|[{MARKS}])"
WORD: re.Pattern[str] = re.compile(f"{_ALPHABETIC}+(?:[{MARKS}]+{_ALPHABETIC}*)*")

_LETTER = re.compile(f"(?:[LNln][Jj]|[Dd][Žž]|.)[{MARKS}]*", re.DOTALL)
_LOWER_OR_SPACE = codepage.text_table(lambda c: c.lower() if c.isalpha() else " ")


def words(text: str) -> list[str]:
    """What `WORD` finds in normalised text, in lower case."""
    return spaced_words(text).split()


def spaced_words(text: str) -> str:
    """The text in lower case, with a space for each character that belongs to no word."""
    data = codepage.encode(text)
    strays = codepage.stray_runs(data)
    held = [_words_only(text[start - 1 : start], text[start:end]) for start, end in strays]
    return codepage.decode(codepage.hold(data, strays), _LOWER_OR_SPACE, held)


@lru_cache(1 << 10)
def _words_only(before: str, strays: str) -> str:
    """These characters in lower case, with spaces for all that belong to no word."""
    text = (before or " ") + strays
    kept = [" "] * len(text)
    for word in WORD.finditer(text):
        kept[word.start() : word.end()] = word[0]
    return "".join(kept[1:]).lower()


def letters(word: str) -> list[str]:
    """The letters of a Latin word, in which lj, nj and dž are one each unless they only look it."""
    if cuts := false_digraphs(word.lower()):
        return [letter for part in cut(word, cuts) for letter in _LETTER.findall(part)]
    return _LETTER.findall(word)
