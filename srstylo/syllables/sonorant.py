"""The school grammar's rules (Stanojčić and Popović), with sonority filling their gaps."""

import re
from collections.abc import Iterable

from srstylo.syllables.morpheme_boundaries import MorphemeBoundaries
from srstylo.syllables.sounds import AFFRICATE, FRICATIVE, NUCLEUS, PLOSIVE, SONORANT, SOUND, VOWEL
from srstylo.text.spans import cut
from srstylo.text.transliteration.digraphs import false_digraphs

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

_THROUGH_NUCLEUS = f".*?{NUCLEUS}"
_CODA = f"(?:{_CLOSER})?+{SOUND}*?(?={_ONSET}{NUCLEUS})"

# Each group tries the commonest cases first, which saves a third of the time and changes nothing.
# What is left when no further nucleus follows is the last syllable.
_NEVER_SYLLABIC = "[^aeiouyrln]"
_SYLLABLE = re.compile(
    f"{_NEVER_SYLLABIC}*+(?>[rln]?+j?+{VOWEL}|{_THROUGH_NUCLEUS})"
    f"(?:$|(?=[^aeiou]?+{VOWEL})|{_NEVER_SYLLABIC}$|{_CODA})|.+"
)

_SYLLABIC_R = MorphemeBoundaries("syllabic-r.txt")
_PREFIXES = MorphemeBoundaries("prefixes.txt")


def sonorant(word: str) -> list[str]:
    """Syllables by sound alone: o-du-ze-ti, sport-skim, bi-ci-kl."""
    boundaries = _SYLLABIC_R.find(word) if "r" in word else ()
    if "nj" in word or "dž" in word:
        boundaries += false_digraphs(word)
    return _split_at(boundaries, word) if boundaries else _SYLLABLE.findall(word)


def morphemic(word: str) -> list[str]:
    """The same, but with a boundary after every true prefix: od-u-ze-ti, yet o-de-lo."""
    return _split_at(_SYLLABIC_R.find(word) + false_digraphs(word) + _PREFIXES.find(word), word)


def _split_at(boundaries: Iterable[int], word: str) -> list[str]:
    """No syllable crosses a boundary, so each stretch is divided as a word of its own."""
    return [piece for stretch in cut(word, boundaries) for piece in _SYLLABLE.findall(stretch)]
