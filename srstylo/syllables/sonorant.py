"""The school grammar's rules (Stanojčić and Popović), with sonority filling their gaps."""

import re
from collections.abc import Iterable
from itertools import pairwise

from srstylo.syllables.seams import Seams
from srstylo.syllables.sounds import AFFRICATE, FRICATIVE, NUCLEUS, PLOSIVE, SONORANT, SOUND
from srstylo.text.digraphs import false_digraphs

# Ijekavian je is part of a stem (čo-vjek, go-rje-ti); the suffix -je ends one (bor-je, bor-jem).
_BEFORE_YAT = "(?:[vm]je|rje(?!m?$))"

# The first consonant of a cluster closes the syllable if it is a sonorant (maj-ka), or a plosive
# before anything but v j r l lj (lep-tir, but sve-tlost).
_CLOSER = f"(?:(?!{_BEFORE_YAT}){SONORANT}|{PLOSIVE}(?![vwjyrl]))(?!{NUCLEUS})"

# Sonority rises through an onset, a leading fricative or affricate aside (po-šta, ma-čka).
# The level pairs mn and rj begin words, and so may begin syllables.
_ONSET = (
    f"(?:{FRICATIVE}|{AFFRICATE})?"
    f"{PLOSIVE}?{AFFRICATE}?(?:{FRICATIVE}|[vw])?m?(?:nj?)?(?:lj?)?r?[jy]?"
)

# Most syllables are followed by one consonant and a vowel, which needs none of the above.
_NEXT = f"(?=.?[aeiou])|(?:{_CLOSER})?+{SOUND}*?(?={_ONSET}{NUCLEUS})"
_SYLLABLE = re.compile(f"(?>[^aeiouyrln]*+.*?{NUCLEUS})(?:{_NEXT})|.+")

_HIDDEN_R = Seams("syllabic-r.txt")
_PREFIXES = Seams("prefixes.txt")


def sonorant(word: str) -> list[str]:
    """Syllables by sound alone: o-du-ze-ti, sport-skim, bi-ci-kl."""
    return _divide(word, _HIDDEN_R.within(word) + false_digraphs(word))


def morphemic(word: str) -> list[str]:
    """The same, but with a boundary after every true prefix: od-u-ze-ti, yet o-de-lo."""
    return _divide(word, _HIDDEN_R.within(word) + false_digraphs(word) + _PREFIXES.within(word))


def _divide(word: str, seams: Iterable[int]) -> list[str]:
    """No syllable crosses a seam, so each stretch between two is divided as a word of its own."""
    if not seams:
        return _SYLLABLE.findall(word)
    stretches = pairwise(sorted({0, *seams, len(word)}))
    return [piece for start, end in stretches for piece in _SYLLABLE.findall(word[start:end])]
