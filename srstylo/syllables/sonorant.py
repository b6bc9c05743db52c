"""The school grammar's rules (Stanojčić and Popović), with sonority filling their gaps."""

import re

from srstylo.syllables.locality import decided_by_cluster
from srstylo.syllables.morpheme_boundaries import (
    MorphemeBoundaries,
    divided_apart,
    hidden_boundaries,
    with_hidden_boundaries,
)
from srstylo.syllables.sounds import AFFRICATE, FRICATIVE, NUCLEUS, PLOSIVE, SONORANT, SOUND, VOWEL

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

_PREFIXES = MorphemeBoundaries("prefixes.txt")


def _exceptions() -> list[re.Pattern[str]]:
    return [*with_hidden_boundaries(), re.compile("je(?<=[vmr]je)")]


@decided_by_cluster(_SYLLABLE.findall, unless=_exceptions)
def sonorant(word: str) -> list[str]:
    """Syllables by sound alone: o-du-ze-ti, sport-skim, bi-ci-kl."""
    return divided_apart(_SYLLABLE.findall, word, hidden_boundaries(word))


@decided_by_cluster(_SYLLABLE.findall, unless=lambda: [*_exceptions(), _PREFIXES.in_list])
def morphemic(word: str) -> list[str]:
    """The same, but with a boundary after every true prefix: od-u-ze-ti, yet o-de-lo."""
    return divided_apart(_SYLLABLE.findall, word, hidden_boundaries(word) + _PREFIXES.find(word))
