"""From a place in normalised text back to the text as it was written, in its own script."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from srstylo.text import codepage
from srstylo.text.normalization.normalize import normalize
from srstylo.text.transliteration.latin import count_cyrillic

_GLANCE = 2000


def is_cyrillic(text: str) -> bool:
    """Whether the middle of a text is mostly in Cyrillic."""
    start = max(len(text) - _GLANCE, 0) // 2
    middle = text[start : start + _GLANCE]
    return 3 * count_cyrillic(codepage.encode(middle)) > len(middle)


def in_script(latin: str, cyrillic: bool) -> str:
    if not cyrillic:
        return latin
    from srstylo.text.transliteration.cyrillic import to_cyrillic

    return to_cyrillic(latin)


class Source:
    """A normalised text beside the text as written. Their words are paired off in order."""

    def __init__(self, normal: str, written: str) -> None:
        self.normal, self.written, self.cyrillic = normal, written, is_cyrillic(written)

    def offset(self, at: int) -> int:
        """Where the word at this offset of the normalised text starts in the written one."""
        if self.normal == self.written or not at:
            return at
        ours, theirs = self._word_starts
        # Normalising may have joined words that were broken at line ends, all through the text.
        return int(theirs[round(ours.searchsorted(at) * (len(theirs) - 1) / max(len(ours) - 1, 1))])

    def quote(self, start: int, end: int) -> str:
        """These whole words as written or, where they had to be repaired, in the same script."""
        normal, written = (
            self.normal[start:end],
            self.written[self.offset(start) : self.offset(end)],
        )
        if normalize(written).split() == normal.split():
            return written
        return in_script(normal, self.cyrillic)

    @cached_property
    def _word_starts(self) -> list[NDArray[np.intp]]:
        return [
            np.array([*(word.start() for word in re.finditer(r"\S+", text)), len(text)])
            for text in (self.normal, self.written)
        ]
