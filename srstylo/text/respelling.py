"""The likeliest spelling of one word that was typed without diacritics, out of context.

A common word is looked up in wordfreq's list. For any other, the letters around each c, s, z and
dj say which spellings are worth asking Hunspell about, and in what order.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from srstylo.errors import require
from srstylo.text.lexicon import entries

_MARKED = {"c": "cčć", "s": "sš", "z": "zž", "d": "dđ"}
_SITE = re.compile("[csz]|d(?=j)")
_SITE_OR_D = re.compile("[cszd]")
# Letters to the left and right of a site, from the vaguest evidence to the most exact.
_WINDOWS = ((0, 1), (1, 1), (1, 2), (2, 2), (3, 3))
_EDGE = "   "
_MOST_GUESSES = 64
_BARE_D_ODDS = [("d", 0.95), ("đ", 0.05)]

_CASE_ENDINGS = ("a", "e", "i", "u", "m", "om", "em", "ima")
_FOREIGN = re.compile(r"[qwxy]|[cst]h|ck(?![aeiou])|([^aeiouj])\1")
_LONGEST_WORD = 40
_FAINTEST = 1e-5

Knows = Callable[[str], bool]


def stripped(text: str, dj: str = "dj") -> str:
    if not text.isascii():
        for marked, plain in zip("čćšžđČĆŠŽĐ", [*"ccsz", dj, *"CCSZ", dj.title()], strict=True):
            text = text.replace(marked, plain)
    return text


def bare(text: str) -> str:
    """The same whether đ was typed as dj or as d."""
    return stripped(text, "d").replace("dj", "d")


@cache
def frequencies(language: str) -> dict[str, float]:
    return require("wordfreq", "spell").get_frequency_dict(language, "small")


@cache
def common_spellings(dj: str) -> dict[str, str]:
    """The commonest word behind each stripped form, when đ is typed as `dj`."""
    words = sorted(frequencies("sh"), key=frequencies("sh").__getitem__)  # the commonest last
    return dict(zip(stripped("\n".join(words), dj).split("\n"), words, strict=True))


@cache
def _letter_counts() -> dict[str, list[Counter[str]]]:
    """For each letter and each size of window, the stripped letters around it in common words."""
    marked = _EDGE.join(["", *common_spellings("dj").values(), ""]).replace("đ", "đj")
    plain, counts = stripped(marked, "d"), {}
    for letter in "".join(_MARKED.values()):
        sites = [it.start() for it in re.finditer("dj" if letter == "d" else letter, marked)]
        counts[letter] = [
            Counter([plain[at - left : at + right + 1] for at in sites]) for left, right in _WINDOWS
        ]
    return counts


@lru_cache(maxsize=1 << 17)
def _odds(window: str) -> list[tuple[str, float]]:
    """The chance of each letter in the middle of a window."""
    middle = len(_EDGE)
    if not _SITE.match(window, middle):
        return _BARE_D_ODDS
    letters = _MARKED[window[middle]]
    tables = [_letter_counts()[letter] for letter in letters]
    odds = [1 / len(letters)] * len(letters)
    for size, (left, right) in enumerate(_WINDOWS):
        seen = window[middle - left : middle + right + 1]
        counts = [table[size].get(seen, 0) for table in tables]
        if not (total := sum(counts)):
            break
        odds = [(count + vaguer) / (total + 1) for count, vaguer in zip(counts, odds, strict=True)]
    return list(zip(letters, odds, strict=True))


@cache
def _endings(of_names: bool) -> dict[str, str]:
    listed = (ending[1:] for line in entries("diacritics-endings.txt") for ending in line.split())
    return {stripped(it.lower()): it.lower() for it in listed if it[0].isupper() == of_names}


def _guesses(word: str, capital: bool, bare_d: bool) -> list[tuple[float, str]]:
    """Spellings of a lower-case word with their chances, likeliest first."""
    endings = _endings(capital)
    ending = next((endings[word[at:]] for at in range(2, len(word)) if word[at:] in endings), "")
    padded, beam = f"{_EDGE}{word}{_EDGE}", [(1.0, word)]
    for site in (_SITE_OR_D if bare_d else _SITE).finditer(word):
        at = site.start()
        if len(word) - at <= len(ending):
            usual = ending[at - len(word)]
            odds = [(it, 0.98 if it == usual else 0.01) for it in _MARKED[word[at]]]
        else:
            odds = _odds(padded[at : at + 2 * len(_EDGE) + 1])
        beam = [
            (chance * p, f"{guess[:at]}{letter}{guess[at + 1 :]}")
            for letter, p in odds
            for chance, guess in beam
            if chance * p > _FAINTEST
        ]
        beam = sorted(beam, reverse=True)[:_MOST_GUESSES] or [(0.0, word)]
    return [(chance, guess.replace("đj", "đ")) for chance, guess in beam]


def _common(word: str, bare_d: bool) -> str | None:
    return common_spellings("d" if bare_d and "dj" not in word else "dj").get(word)


def respell(word: str, capital: bool, bare_d: bool, knows: Knows) -> str:
    """The best spelling of a lower-case word. Only one typed with a capital can be a name."""
    if len(word) > _LONGEST_WORD or not (_SITE_OR_D if bare_d else _SITE).search(word):
        return word
    common = _common(word, bare_d)
    # The list has Djokovic, as English spells him, beside Eric and Atlantic.
    if common and not (capital and common.endswith("ic")):
        return common

    def is_word(guess: str) -> bool:
        return knows(guess.title() if capital else guess)

    if known := next(filter(is_word, _by_stem(word, bare_d)), None):
        return known
    if word in frequencies("en") and not word.endswith("vic"):
        return word
    guesses = _guesses(word, capital, bare_d)
    if known := next((it for _, it in guesses if is_word(it)), None):
        return known
    chance, guess = guesses[0]
    return guess if chance > (0.85 if capital else 0.5) and not _FOREIGN.search(word) else word


def _by_stem(word: str, bare_d: bool) -> Iterator[str]:
    """Another form of a common word: Vučiću from Vučić."""
    for ending in _CASE_ENDINGS:
        stem = word.removesuffix(ending)
        if 3 < len(stem) < len(word) and (common := _common(stem, bare_d)):
            yield common + ending
