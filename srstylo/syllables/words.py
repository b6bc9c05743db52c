"""Syllabifying words and running text as they are written."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from srstylo.syllables.memo import Memo
from srstylo.syllables.sounds import NUCLEI, VOWEL
from srstylo.syllables.spelling import cut, places, plain
from srstylo.syllables.strategy import Strategy, StrategyLike, syllabifiers
from srstylo.text.words import WORD

# A word goes on through an apostrophe (vr’jeme), a soft hyphen or a zero-width joiner.
_JOINER = "['’‘`´\u00ad\u200b-\u200d\u2060\ufeff]"
WRITTEN_WORD = re.compile(f"((?:{WORD.pattern})(?:{_JOINER}+(?:{WORD.pattern}))*)")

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
    separate = _separating(ready(strategy), separator)
    return "\n".join([" ".join(map(separate, line.split(" "))) for line in text.split("\n")])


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
def _separating(strategy: Strategy, separator: str) -> Callable[[str], str]:
    """Separates the syllables of what stands between two spaces, which most often is one word."""

    def separate(token: str) -> str:
        if token.isalpha():
            return separator.join(divide(token)) or token
        if (word := token.rstrip('.,:;!?…)"“”«»\r')).isalpha():
            return remembered(word) + token[len(word) :]
        stretches = WRITTEN_WORD.split(token)
        if stretches[:2] == ["", token]:
            return separator.join(divide(token)) or token
        stretches[1::2] = map(remembered, stretches[1::2])
        return "".join(stretches)

    divide, remembered = strategy.divide, Memo(separate).__getitem__
    return remembered
