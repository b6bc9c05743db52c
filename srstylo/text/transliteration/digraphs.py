"""Where nj and dž are two letters: nad-živeti, in-jekcija."""

import re
from functools import cache

from srstylo.text.lexicon import rules

_STEMS = "false-digraphs.txt"
# What may stand before a stem that is anchored to the start of a word.
_PREFIXES = "(?:ne|naj|polu|poli|po|pred|pre|iz|is|do|sa)?"


def false_digraphs(word: str) -> tuple[int, ...]:
    """The offset of the second letter of each false pair in a lower-case Latin word."""
    if not (("nj" in word or "dž" in word) and _prefilter().search(word)):
        return ()
    stems, exceptions = _patterns()
    return tuple(
        found.end()
        for found in stems.finditer(word)
        if all(other.end() != found.end() for other in exceptions.finditer(word))
    )


def context_pattern(pair: str) -> str:
    """A quick pattern for just after `nj` or `dž`, which nearly every true digraph fails.

    It leaves out the stem's first letter, which may be a capital.
    """
    halves = (stem.lstrip("^").split("-") for stem in rules(_STEMS)[0])
    ends = (f"{end[1:]}(?<={start[1:]}{end})" for start, end in halves if end[0] == pair[1])
    return f"(?:{'|'.join(ends)})"


@cache
def _prefilter() -> re.Pattern[str]:
    return re.compile("|".join(pair + context_pattern(pair) for pair in ("nj", "dž")))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    def up_to_join(stem: str) -> str:
        before, _, after = stem.partition("-")
        return f"{before.replace('^', '^' + _PREFIXES)}(?={after})"

    stems, exceptions = ("|".join(map(up_to_join, some)) for some in rules(_STEMS))
    return re.compile(stems), re.compile(exceptions)
