"""Boundaries that spelling does not show, read from a file in dictionaries/."""

import re
from collections.abc import Callable
from functools import cached_property

from srstylo.syllables.sounds import NUCLEUS
from srstylo.text.lexicon import entries
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import false_digraphs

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
        found = self.head.match(word)
        while found and len(boundaries) < _MAX_BOUNDARIES:
            boundaries += (found.end(),)
            found = self.head.match(word, found.end())
        return boundaries

    @cached_property
    def head(self) -> re.Pattern[str]:
        """Matches a word up to its first boundary."""
        lines = "|".join(map(_line_pattern, entries(self.file_name)))
        return re.compile(f"(?:{lines})(?=.*?{NUCLEUS})")


def _line_pattern(line: str) -> str:
    heads, tails = (side.split() for side in line.split(":"))
    wanted = "|".join(tail for tail in tails if not tail.startswith("!"))
    unwanted = "|".join(tail[1:] for tail in tails if tail.startswith("!"))
    return f"(?:{'|'.join(heads)})(?={wanted})" + (f"(?!{unwanted})" if unwanted else "")


_SYLLABIC_R = MorphemeBoundaries("syllabic-r.txt")


def hidden_boundaries(word: str) -> tuple[int, ...]:
    """Where a syllabic r stands beside a vowel (za-rđati), or nj or dž is two sounds."""
    boundaries = _SYLLABIC_R.find(word) if "r" in word and _SYLLABIC_R.head.match(word) else ()
    return boundaries + false_digraphs(word) if "nj" in word or "dž" in word else boundaries


def divided_apart(
    divide: Callable[[str], list[str]], word: str, boundaries: tuple[int, ...]
) -> list[str]:
    """No syllable crosses a boundary, so each stretch is divided as a word of its own."""
    if not boundaries:
        return divide(word)
    return [piece for stretch in cut(word, boundaries) for piece in divide(stretch)]
