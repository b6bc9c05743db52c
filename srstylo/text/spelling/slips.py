"""A scanner's slips, and mending those that the dictionary settles beyond doubt."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from srstylo.files import PathLike
from srstylo.text.diacritics import stripped
from srstylo.text.lexicon import entries
from srstylo.text.spelling.dictionary import cached_dictionary, speller
from srstylo.text.spelling.frequencies import frequencies
from srstylo.text.transliteration.latin import to_latin

# Not a part of an address, of a compound, or of a word with an apostrophe.
_TOKEN = re.compile(r"(?<![\w@/#’'-])(?<!\w\.)\w++(?![@/’'-]|\.\w)")
# No writer types these: Ijudi, daIje, koJi, übijen, lstina, g0dina.
_IMPOSSIBLE = re.compile(
    r"^Ij[aeiou]|[a-zčćšžđ]{2}[IJ][a-zčćšžđ]|^[a-zčćšžđ]*ı(?!i)|^üb|^l[bcdgkmnprstvz][a-zčćšžđ]{3}"
    r"|[a-zčćšžđ][01][a-zčćšžđ]{2}"
)
_SHORTEST = 5  # letters. A shorter word is too near to too many others.
_HABIT = 3  # different words with one slip
_LONG = 2_000  # different words. One article is too short to show a habit beyond doubt.
_SCAN = 0.004  # of the different words. In sound text, chance stays below it.


class Slip(NamedTuple):
    read: str
    printed: str


class Mended(NamedTuple):
    """A text, and how often each (misread word, mended word) was in it."""

    text: str
    words: Counter[tuple[str, str]]


def readings(word: str) -> Iterator[tuple[str, Slip]]:
    """Each word that one slip would have turned into this one."""
    for slip in _slips():
        at = -1
        while (at := word.find(slip.read, at + 1)) >= 0:
            yield word[:at] + slip.printed + word[at + len(slip.read) :], slip


@cache
def _slips() -> list[Slip]:
    lines = (line.split(":") for line in entries("scanner-slips.txt"))
    return [Slip(read, printed) for read, rest in lines for printed in rest.split()]


class Mender:
    """Learns the slips of one scan, and mends any part of it.

    `sigumo` might be a rare word or the writer's own mistake. It is the scanner's `sigurno` only in
    a long text that has many such words, and several with m for rn.
    """

    def __init__(self, scan: str, dictionary: PathLike | None = None) -> None:
        knows = speller(cached_dictionary(dictionary))
        words = set(_TOKEN.findall(scan))
        settled = {word: found for word in words if (found := _settled(word, knows))}
        habits = Counter(slip for _, slip in settled.values())
        # People leave out diacritics too, so those slips are no sign of a scanner.
        signs = sum(n for slip, n in habits.items() if n >= _HABIT and not _is_of_diacritics(slip))
        is_scan = len(words) >= _LONG and signs >= _SCAN * len(words)
        self._cures = {
            word: cure
            for word, (cure, slip) in settled.items()
            if _IMPOSSIBLE.search(word) or (is_scan and habits[slip] >= _HABIT)
        }

    def mend(self, text: str) -> Mended:
        words: Counter[tuple[str, str]] = Counter()

        def cured(found: re.Match[str]) -> str:
            if cure := self._cures.get(found[0]):
                words[found[0], cure] += 1
            return cure or found[0]

        return Mended(_TOKEN.sub(cured, text) if self._cures else text, words)


def mend_slips(text: str, dictionary: PathLike | None = None) -> Mended:
    """Return the `text` with a scanner's slips mended, and a count of the `words` that changed.

    Args:
        text: Text in either script. In a short one, only what no writer would type is mended.
        dictionary: A Hunspell .dic file or its folder. By default the usual places are searched.
    """
    return Mender(text, dictionary).mend(text)


def _is_of_diacritics(slip: Slip) -> bool:
    read, printed = (stripped(to_latin(it), "d") for it in slip)
    return read == printed and slip.read.islower()


@lru_cache(maxsize=1 << 17)
def _settled(word: str, knows: Callable[[str], bool]) -> tuple[str, Slip] | None:
    """The one reading of an unknown word that the dictionary has, if that is a common word."""
    is_impossible = bool(_IMPOSSIBLE.search(word))
    if not (is_impossible or (word.islower() and word.isalpha() and len(word) >= _SHORTEST)):
        return None
    latin = to_latin(word)
    if (knows(latin) and "ı" not in word) or (not is_impossible and latin in frequencies("en")):
        return None
    found = {it: slip for it, slip in readings(word) if knows(to_latin(it))}
    if is_impossible:
        return _likeliest(word, found)
    if len(found) != 1:
        return None
    cure, slip = found.popitem()
    # The list of words in use has the commonest slips too, but far below their cures.
    common = frequencies("sh")
    return (cure, slip) if common.get(to_latin(cure), 0) > 50 * common.get(latin, 0) else None


def _likeliest(word: str, found: dict[str, Slip]) -> tuple[str, Slip] | None:
    """`koJi` is koji and not koli, and `lstina` is Istina with its capital."""
    cures = [it for it in found if not _IMPOSSIBLE.search(it)]
    cures = [it for it in cures if it.lower() == word.lower()] or cures
    return (min(cures), found[min(cures)]) if len({it.lower() for it in cures}) == 1 else None
