"""Boundaries that spelling does not show, read from a file in dictionaries/."""

import re
from functools import cached_property

from srstylo.syllables.sounds import NUCLEUS
from srstylo.text.lexicon import entries

# No word stacks more prefixes than naj-ne-pro-iz-.
_MAX_BOUNDARIES = 4


class MorphemeBoundaries:
    """Lines of the form `heads: tails`: a boundary falls between any head and any tail.

    A head begins the word, or follows another boundary. A tail is how the rest begins; `tail$` is
    the whole rest, and `!tail` is a look-alike that cancels the line.
    """

    def __init__(self, file_name: str) -> None:
        self.file_name = file_name

    def find(self, word: str) -> tuple[int, ...]:
        boundaries: tuple[int, ...] = ()
        found = self._head.match(word)
        while found and len(boundaries) < _MAX_BOUNDARIES:
            boundaries += (found.end(),)
            found = self._head.match(word, found.end())
        return boundaries

    @cached_property
    def _head(self) -> re.Pattern[str]:
        lines = "|".join(map(_line_pattern, entries(self.file_name)))
        return re.compile(f"(?:{lines})(?=.*?{NUCLEUS})")


def _line_pattern(line: str) -> str:
    heads, tails = (side.split() for side in line.split(":"))
    wanted = "|".join(tail for tail in tails if not tail.startswith("!"))
    unwanted = "|".join(tail[1:] for tail in tails if tail.startswith("!"))
    return f"(?:{'|'.join(heads)})(?={wanted})" + (f"(?!{unwanted})" if unwanted else "")
