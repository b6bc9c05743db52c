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
NUCLEI = re.compile(NUCLEUS)

# It finds none in s, k, elided l’, an initial, or a string of consonants such as km or BDP.
find_syllable = re.compile(f"{VOWEL}|(?!^[rln]$){NUCLEUS}").search
