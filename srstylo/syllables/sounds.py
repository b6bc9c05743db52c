"""The classes of Serbian sounds, as regular expressions over lower-case Latin words.

Foreign letters join their nearest class: q and x are plosives, w is v, and y is j beside a vowel
and i elsewhere.
"""

import re

PLOSIVE = "(?:[pbtkgqx]|d(?!ž))"
AFFRICATE = "(?:[cčćđ]|dž)"
FRICATIVE = "[szšžfh]"
SONORANT = "(?:[ln]j?+|[vwjyrm])"
# Possessive, so that no pattern built on it can part the two letters of lj, nj or dž.
SOUND = "(?:[ln]j?+|dž?+|.)"

VOWEL = "[aeiou]"
# These carry a syllable where no neighbour is more sonorous. A doubled letter is one sound.
_SYLLABIC = (
    "y(?<![aeiouy]y)(?!y*+[aeiou])",
    "r(?<![aeiouyr]r)(?!r*+[aeiouyj])",
    "l(?<![aeiouyjrl]l)(?!l*+[aeiouyjr])",
    "n(?<![aeiouyjrln]n)(?!n*+[aeiouyjrl])",
)
NUCLEUS = f"(?:{VOWEL}|{'|'.join(_SYLLABIC)})"

find_nucleus = re.compile(NUCLEUS).search


def has_syllable(word: str) -> bool:
    """False for s, k, elided l’, initials, and strings of consonants such as km or BDP."""
    return bool(find_nucleus(word)) and word not in ("r", "l", "n")
