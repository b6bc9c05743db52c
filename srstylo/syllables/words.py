"""Syllabifying words and running text as they are written."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from srstylo.syllables.running_text import WRITTEN_WORD, WordRewriter
from srstylo.syllables.sounds import NUCLEI, VOWEL
from srstylo.syllables.spelling import plain, source_offsets
from srstylo.syllables.strategy import Strategy, StrategyLike, syllabifiers
from srstylo.text.spans import cut

_VOWELS = re.compile(f"{VOWEL}+")


class Syllable(NamedTuple):
    """A syllable as written. Its onset, nucleus and coda leave out only punctuation."""

    text: str
    onset: str
    nucleus: str
    coda: str


def syllabify(word: str, strategy: StrategyLike = "sonorant") -> list[str]:
    """Return the syllables of a word, which join back to it: "Мајка" gives `["Мај", "ка"]`.

    Args:
        word: A word in either script. Punctuation stays with the syllable before it.
        strategy: A name, a function, `FILE.py:function`, a pattern file or a `Strategy`.
    """
    syllables = get_strategy(strategy).syllables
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
    """Return the text with the syllables of every word marked, and no other change.

    Args:
        text: Text in either script.
        strategy: A name, a function, `FILE.py:function`, a pattern file or a `Strategy`.
        separator: What is put between two syllables.
    """
    return _separator_inserter(get_strategy(strategy), separator)(text)


def syllable_parts(word: str, strategy: StrategyLike = "sonorant") -> list[Syllable]:
    """Return the `text`, `onset`, `nucleus` and `coda` of each syllable of a word.

    Args:
        word: A word in either script. One such as s or km has no syllables.
        strategy: A name, a function, `FILE.py:function`, a pattern file or a `Strategy`.
    """
    syllables = get_strategy(strategy).syllables
    return [parts(piece) for found in WRITTEN_WORD.findall(word) for piece in syllables(found)]


def parts(syllable: str) -> Syllable:
    """The nucleus is empty only where a strategy has cut off bare consonants."""
    sounds = plain(syllable)
    nucleus = _VOWELS.search(sounds) or NUCLEI.search(sounds)
    if not nucleus:
        return Syllable(syllable, syllable, "", "")
    start, end = map(source_offsets(syllable).__getitem__, nucleus.span())
    return Syllable(syllable, syllable[:start], syllable[start:end], syllable[end:])


def get_strategy(strategy: StrategyLike) -> Strategy:
    """A name keeps its cache between calls. A function or a file does not, for it may be edited."""
    if isinstance(strategy, str) and strategy in syllabifiers:
        return _registered(strategy)
    return strategy if isinstance(strategy, Strategy) else Strategy(strategy)


_registered = cache(Strategy)


@lru_cache(maxsize=2)
def _separator_inserter(strategy: Strategy, separator: str) -> WordRewriter:
    return WordRewriter(lambda word: separator.join(strategy.divide(word)) or word)
