"""Syllabifying words and running text as they are written."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from srstylo.syllables.running_text import WRITTEN_WORD, WordRewriter
from srstylo.syllables.sounds import NUCLEI, VOWEL
from srstylo.syllables.spelling import cut, places, plain
from srstylo.syllables.strategy import Strategy, StrategyLike, syllabifiers

_VOWELS = re.compile(f"{VOWEL}+")


class Syllable(NamedTuple):
    """A syllable as written. Its onset, nucleus and coda leave out only punctuation."""

    text: str
    onset: str
    nucleus: str
    coda: str


def syllabify(word: str, strategy: StrategyLike = "sonorant") -> list[str]:
    """The syllables of a word, which join back to it: `syllabify("Мајка")` is `["Мај", "ка"]`.

    Punctuation, and a word that has no syllable, stay with the syllable before them.
    """
    syllables = ready(strategy).syllables
    if word.isalpha():
        return [*syllables(word)] or [word]
    starts = []
    for found in WRITTEN_WORD.finditer(word):
        start = found.start()
        for piece in syllables(found[0]):
            starts.append(start)
            start += len(piece)
    return list(cut(word, starts[1:]))


def syllabify_text(text: str, strategy: StrategyLike = "sonorant", separator: str = "-") -> str:
    """The text with a separator between the syllables of each word, and no other change."""
    return _separating(ready(strategy), separator)(text)


def syllable_parts(word: str, strategy: StrategyLike = "sonorant") -> list[Syllable]:
    """Each syllable with its onset, nucleus and coda. A word such as s or km has none."""
    syllables = ready(strategy).syllables
    return [parts(piece) for found in WRITTEN_WORD.findall(word) for piece in syllables(found)]


def parts(syllable: str) -> Syllable:
    """The nucleus is empty only where a strategy has cut off bare consonants."""
    sounds = plain(syllable)
    nucleus = _VOWELS.search(sounds) or NUCLEI.search(sounds)
    if not nucleus:
        return Syllable(syllable, syllable, "", "")
    start, end = map(places(syllable).__getitem__, nucleus.span())
    return Syllable(syllable, syllable[:start], syllable[start:end], syllable[end:])


def ready(strategy: StrategyLike) -> Strategy:
    """A name keeps its cache between calls. A function or a file does not, for it may be edited."""
    if isinstance(strategy, str) and strategy in syllabifiers:
        return _registered(strategy)
    return strategy if isinstance(strategy, Strategy) else Strategy(strategy)


_registered = cache(Strategy)


@lru_cache(maxsize=2)
def _separating(strategy: Strategy, separator: str) -> WordRewriter:
    return WordRewriter(lambda word: separator.join(strategy.divide(word)) or word)
