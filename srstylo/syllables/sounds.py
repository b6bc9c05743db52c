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
sounds_of = re.compile(SOUND).findall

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

# A word with no vowel is built on r and ends as words can: krv, prst, rt. Any other string of
# consonants is a preposition, an initial or an abbreviation: s, M., km, npr., dr, SNS, DNK, RTS.
_BUILT_ON_R = f"^[^r]*+r(?!j)(?:[sš][tć]|[zž]d|{SOUND})(?<!r)$"
find_syllable = re.compile(f"{VOWEL}|{_SYLLABIC[0]}|{_BUILT_ON_R}").search
