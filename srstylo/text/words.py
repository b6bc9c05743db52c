"""Words and their letters."""

import re
from itertools import pairwise

from srstylo.text import codepage
from srstylo.text.codepage import MARKS
from srstylo.text.digraphs import false_digraphs

# Python's \w takes in superscripts and fractions.
_ALPHABETIC = r"[^\W\d_\xb2\xb3\xb9\xbc-\xbe]"
WORD = re.compile(f"{_ALPHABETIC}+(?:[{MARKS}]+{_ALPHABETIC}*)*")

_LETTER = re.compile(f"(?:[LNln][Jj]|[Dd][Žž]|.)[{MARKS}]*", re.DOTALL)
_LOWER_OR_SPACE = codepage.text_table(lambda c: c.lower() if c.isalpha() or c == "?" else " ")


def words(text: str) -> list[str]:
    """What `WORD` finds in normalised text, in lower case."""
    data = codepage.encode(text)
    held, in_word = [], -1
    for at in codepage.stray_offsets(data):
        stray = text[at]
        is_mark = "\u0300" <= stray <= "\u036f"
        if WORD.match(stray) or (
            is_mark and at and (in_word == at - 1 or WORD.match(text[at - 1]))
        ):
            held.append(stray.lower())
            in_word = at
        else:
            held.append(" ")
    return codepage.decode(data, _LOWER_OR_SPACE, held).split()


def letters(word: str) -> list[str]:
    """The letters of a Latin word, in which lj, nj and dž are one each unless they only look it."""
    if cuts := false_digraphs(word.lower()):
        parts = pairwise([0, *cuts, len(word)])
        return [letter for start, end in parts for letter in _LETTER.findall(word, start, end)]
    return _LETTER.findall(word)
