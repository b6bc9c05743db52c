"""Undoing what a printer does to a text: page numbers, running heads and hyphenation."""

import re
from collections import Counter

from srstylo.text.line_ends import rejoin_words

_LONGEST_HEAD = 70  # characters
# A wrapped line is full. One that leaves room for the next word, and this share, stands alone.
_SPARE_ROOM = 0.2
# Where more of a text than this looks like furniture, it is verse, a list or a chat.
_MOST_FURNITURE = 0.25

_NOT_LETTERS = re.compile(r"[\W\d_]+")


def without_typesetting(text: str) -> str:
    return rejoin_words(drop_page_furniture(text))


def drop_page_furniture(text: str) -> str:
    """The text without page numbers, running heads, and headings, which look the same.

    These are short lines that have no letters, come again and again, or end unpunctuated.
    """
    lines = text.replace("\f", "\n").split("\n")
    trimmed = [" ".join(line.split()) if len(line) < 3 * _LONGEST_HEAD else line for line in lines]
    short = {
        at: _NOT_LETTERS.sub("", line).lower()
        for at, line in enumerate(trimmed)
        if 0 < len(line) <= _LONGEST_HEAD
    }
    repeats, width = Counter(short.values()), max(map(len, trimmed))

    def is_furniture(at: int, letters: str) -> bool:
        line = trimmed[at]
        numbered = line[0].isdigit() or line.rstrip(".")[-1:].isdigit()
        if not letters or (repeats[letters] >= 3 - numbered and line[0].isalnum()):
            return True
        next_word = "".join(trimmed[at + 1 : at + 2])[:30].partition(" ")[0]
        stands_alone = len(line) + len(next_word) < (1 - _SPARE_ROOM) * width
        return stands_alone and (line[-1].isalnum() or line[-1] in ")]")

    furniture = {at for at, letters in short.items() if is_furniture(at, letters)}
    if sum(len(trimmed[at]) for at in furniture) > _MOST_FURNITURE * len(text) or not furniture:
        return text
    return "\n".join(line for at, line in enumerate(lines) if at not in furniture)
