"""Guessing the diacritics of a rare word from the letters around each c, s, z and dj."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from srstylo.text.diacritics import stripped
from srstylo.text.lexicon import terms

_MARKED = {"c": "cčć", "s": "sš", "z": "zž", "d": "dđ"}
# The neighbours of a site, in the order in which they are taken into account.
_NEIGHBOURS = (1, -1, 2, -2, 3)
_PADDING = "   "
_BARE_D_DISTRIBUTION = [("d", 0.95), ("đ", 0.05)]
_BEAM_WIDTH = 64
_MIN_PROBABILITY = 1e-5

Distribution = list[tuple[str, float]]


@cache
def sites(bare_d: bool) -> re.Pattern[str]:
    """Where a diacritic may be missing. With `bare_d`, đ may have been typed as a plain d."""
    return re.compile("[cszd]" if bare_d else "[csz]|d(?=j)")


@cache
def _endings(of_names: bool) -> dict[str, str]:
    listed = (ending[1:] for ending in terms("diacritics-endings.txt"))
    return {stripped(it.lower()): it.lower() for it in listed if it[0].isupper() == of_names}


class _Context:
    """The places of a letter that have the same neighbours so far. It is divided when asked."""

    def __init__(self, places: list[int]) -> None:
        self.places = places
        self._groups: defaultdict[str, list[int]] | None = None
        self._narrower: dict[str, _Context] = {}

    def with_neighbour(self, neighbour: str, offset: int, text: str) -> "_Context":
        if neighbour not in self._narrower:
            if self._groups is None:
                groups = self._groups = defaultdict(list)
                for at in self.places:
                    groups[text[at + offset]].append(at)
            self._narrower[neighbour] = _Context(self._groups[neighbour])
        return self._narrower[neighbour]


class CharacterModel:
    """Counts, over well-spelled words, of the stripped letters around each letter in doubt."""

    def __init__(self, words: Iterable[str]) -> None:
        self._marked = _PADDING.join(["", *words, ""]).lower().replace("đ", "đj")
        self._plain = stripped(self._marked, "d")
        self._everywhere = cache(self._find)
        self._distribution = lru_cache(maxsize=1 << 17)(self._smoothed_distribution)

    def _find(self, letter: str) -> _Context:
        found = re.finditer("dj" if letter == "d" else letter, self._marked)
        return _Context(list(map(re.Match.start, found)))

    def candidates(self, word: str, capital: bool, bare_d: bool) -> list[tuple[float, str]]:
        """Spellings of a lower-case word with their probabilities, likeliest first."""
        endings = _endings(capital)
        tails = (word[at:] for at in range(2, len(word)))
        ending = next((endings[tail] for tail in tails if tail in endings), "")
        padded, beam = f"{_PADDING}{word}{_PADDING}", [(1.0, word)]
        for site in sites(bare_d).finditer(word):
            at = site.start()
            if len(word) - at <= len(ending):
                usual = ending[at - len(word)]
                distribution = [(it, 0.98 if it == usual else 0.01) for it in _MARKED[word[at]]]
            else:
                distribution = self._distribution(padded[at : at + 2 * len(_PADDING) + 1])
            beam = [
                (probability * factor, f"{guess[:at]}{letter}{guess[at + 1 :]}")
                for letter, factor in distribution
                for probability, guess in beam
                if probability * factor > _MIN_PROBABILITY
            ]
            beam = sorted(beam, reverse=True)[:_BEAM_WIDTH]
        return [(probability, guess.replace("đj", "đ")) for probability, guess in beam]

    def _smoothed_distribution(self, window: str) -> Distribution:
        """The probability of each letter in the middle of a window. Each neighbour refines it."""
        middle = len(_PADDING)
        if not sites(False).match(window, middle):
            return _BARE_D_DISTRIBUTION
        letters = _MARKED[window[middle]]
        shares = [1 / len(letters)] * len(letters)
        contexts = list(map(self._everywhere, letters))
        for offset in _NEIGHBOURS:
            seen = window[middle + offset]
            contexts = [it.with_neighbour(seen, offset, self._plain) for it in contexts]
            counts = [len(it.places) for it in contexts]
            if not (total := sum(counts)):
                break
            shares = [(n + prior) / (total + 1) for n, prior in zip(counts, shares, strict=True)]
        return list(zip(letters, shares, strict=True))
