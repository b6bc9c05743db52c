"""Boundaries that spelling does not show, read from a file in dictionaries/."""

import re
from collections.abc import Callable
from functools import cached_property

from srstylo.syllables.sounds import NUCLEUS
from srstylo.text.lexicon import entries
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import context_pattern, false_digraphs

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
    def in_list(self) -> re.Pattern[str]:
        """Finds the words that may have a boundary, in a text with each after a line end."""
        return re.compile(f"\n(?:{self._lines})", re.MULTILINE)

    @cached_property
    def _head(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self._lines})(?=.*?{NUCLEUS})")

    @property
    def _lines(self) -> str:
        return "|".join(map(_line_pattern, entries(self.file_name)))


def _line_pattern(line: str) -> str:
    heads, tails = (side.split() for side in line.split(":"))
    wanted = "|".join(tail for tail in tails if not tail.startswith("!"))
    unwanted = "|".join(tail[1:] for tail in tails if tail.startswith("!"))
    return f"(?:{'|'.join(heads)})(?={wanted})" + (f"(?!{unwanted})" if unwanted else "")


_SYLLABIC_R = MorphemeBoundaries("syllabic-r.txt")


def hidden_boundaries(word: str) -> tuple[int, ...]:
    """Where a syllabic r stands beside a vowel (za-rđati), or nj or dž is two sounds."""
    boundaries = _SYLLABIC_R.find(word) if "r" in word else ()
    return boundaries + false_digraphs(word) if "nj" in word or "dž" in word else boundaries


def with_hidden_boundaries() -> list[re.Pattern[str]]:
    """Patterns that find, in a list, at least the words that have such a boundary."""
    return [_SYLLABIC_R.in_list, *(re.compile(it + context_pattern(it)) for it in ("nj", "dž"))]


def divided_apart(
    divide: Callable[[str], list[str]], word: str, boundaries: tuple[int, ...]
) -> list[str]:
    """No syllable crosses a boundary, so each stretch is divided as a word of its own."""
    if not boundaries:
        return divide(word)
    return [piece for stretch in cut(word, boundaries) for piece in divide(stretch)]
