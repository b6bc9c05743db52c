"""Syllabifying words and running text as they are written."""

import re
from functools import lru_cache
from typing import NamedTuple

from srstylo.syllables.running_text import WordDivider
from srstylo.syllables.sounds import NUCLEI, VOWEL
from srstylo.syllables.spelling import plain, source_offsets
from srstylo.syllables.strategy import Strategy, StrategyLike
from srstylo.text.spans import Span, cut
from srstylo.text.words import WORD

_VOWELS = re.compile(f"{VOWEL}+")
_BY_NAME: dict[str, Strategy] = {}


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
    for found in WORD.finditer(word):
        start = found.start()
        for piece in syllables(found[0]):
            starts.append(start)
            start += len(piece)
    return list(cut(word, starts[1:]))


def syllabify_text(text: str, strategy: StrategyLike = "sonorant", separator: str = "-") -> str:
    """Return the text with the syllables of every word marked, and no other change.

    Args:
        text: Text in either script. Its tags and subtitle codes are left alone. CoNLL-U gets the
            divisions in its MISC column.
        strategy: A name, a function, `FILE.py:function`, a pattern file or a `Strategy`.
        separator: What is put between two syllables.
    """
    insert = _separator_inserter(get_strategy(strategy), separator)
    if text.rstrip("\n").isalpha():  # a lone word need not wait for the patterns of markup
        return insert(text)
    from srstylo.syllables.tokens import is_conllu, with_syllables
    from srstylo.text.markup import change_prose

    if is_conllu(text):
        return with_syllables(text, get_strategy(strategy), separator)
    return change_prose(text, insert)


def syllable_parts(word: str, strategy: StrategyLike = "sonorant") -> list[Syllable]:
    """Return the `text`, `onset`, `nucleus` and `coda` of each syllable of a word.

    Args:
        word: A word in either script. One such as s or km has no syllables.
        strategy: A name, a function, `FILE.py:function`, a pattern file or a `Strategy`.
    """
    syllables = get_strategy(strategy).syllables
    return [parts(piece) for found in WORD.findall(word) for piece in syllables(found)]


def parts(syllable: str) -> Syllable:
    start, end = map(source_offsets(syllable).__getitem__, nucleus_span(plain(syllable)))
    return Syllable(syllable, syllable[:start], syllable[start:end], syllable[end:])


def nucleus_span(syllable: str) -> Span:
    """Where a plain syllable's nucleus is. It is empty if a strategy cut off bare consonants."""
    nucleus = _VOWELS.search(syllable) or NUCLEI.search(syllable)
    return nucleus.span() if nucleus else (len(syllable), len(syllable))


def get_strategy(strategy: StrategyLike) -> Strategy:
    """A name keeps its cache between calls. A function or a file does not, for it may be edited."""
    if not isinstance(strategy, str):
        return strategy if isinstance(strategy, Strategy) else Strategy(strategy)
    if strategy in _BY_NAME:
        return _BY_NAME[strategy]
    found = Strategy(strategy)
    return found if found.files else _BY_NAME.setdefault(strategy, found)


@lru_cache(maxsize=2)
def _separator_inserter(strategy: Strategy, separator: str) -> WordDivider:
    return WordDivider(strategy.divide, separator)
