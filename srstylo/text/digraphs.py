"""Where nj and dž are two letters: nad-živeti, in-jekcija."""

import re
from functools import cache

from srstylo.text.lexicon import rules

_STEMS = "false-digraphs.txt"
# What may stand before a stem that is anchored to the start of a word.
_PREFIXES = "(?:ne|naj|polu|po|pre|iz|is|do|sa)?"


def false_digraphs(word: str) -> tuple[int, ...]:
    """The offset of the second letter of each false pair in a lower-case Latin word."""
    if "nj" not in word and "dž" not in word:
        return ()
    stems, counter_stems = _patterns()
    return tuple(
        found.end()
        for found in stems.finditer(word)
        if all(other.end() != found.end() for other in counter_stems.finditer(word))
    )


def stem_halves() -> list[tuple[str, str]]:
    """What stands before and after the join in each stem: ("in", "jek")."""
    return [stem.lstrip("^").partition("-")[::2] for stem in rules(_STEMS)[0]]


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    def up_to_join(stem: str) -> str:
        before, _, after = stem.partition("-")
        return f"{before.replace('^', '^' + _PREFIXES)}(?={after})"

    stems, counter_stems = ("|".join(map(up_to_join, some)) for some in rules(_STEMS))
    return re.compile(stems), re.compile(counter_stems)
