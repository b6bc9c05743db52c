"""Two readings of the rule in Zečević and Utvić (2012): "after vowels and sonorant 'r'"."""

import re

from srstylo.syllables.locality import decided_by_cluster


def _ending_at(nucleus: str) -> re.Pattern[str]:
    """A syllable ends at its nucleus, and the last one takes the consonants that are left."""
    return re.compile(f".*?(?:{nucleus})(?=.*?(?:{nucleus}))|.+")


_AFTER_EVERY_R = _ending_at("[aeiour]")
_AFTER_SYLLABIC_R = _ending_at("[aeiou]|(?<![aeiou])r(?![aeiou])")


@decided_by_cluster(_AFTER_EVERY_R.findall)
def naive(word: str) -> list[str]:
    """A boundary after every vowel and every r: se-str-a, ma-r-ka."""
    return _AFTER_EVERY_R.findall(word)


@decided_by_cluster(_AFTER_SYLLABIC_R.findall)
def naive_syllabic_r(word: str) -> list[str]:
    """A boundary after every vowel, and after r with no vowel beside it: se-stra, tr-ka."""
    return _AFTER_SYLLABIC_R.findall(word)
