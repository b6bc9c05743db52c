"""Words and their letters."""

import re

from srstylo.text.digraphs import false_digraphs

WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*")
_LETTER = re.compile(r"(?:[LNln][Jj]|[Dd][Žž]|.)[\u0300-\u036f]*", re.DOTALL)


def words(text: str) -> list[str]:
    """The words of normalised text, in lower case."""
    return WORD.findall(text.lower())


def letters(word: str) -> list[str]:
    """The letters of a Latin word, in which lj, nj and dž are one each unless they only look it."""
    cuts = [0, *false_digraphs(word.lower()), len(word)]
    return [x for a, b in zip(cuts, cuts[1:], strict=False) for x in _LETTER.findall(word, a, b)]
