"""How unlike sound Serbian a stretch of text is.

A cost is a negative natural logarithm of a probability, so costs add up, and a difference of 7 is
odds of a thousand to one. Letters are priced by a model of their triples, and all else by rank.
"""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise
from math import exp, inf, log

from srstylo.text.codepage import CYRILLIC, DIACRITICS, MARKS
from srstylo.text.lexicon import terms
from srstylo.text.normalization.lookalikes import unmixed
from srstylo.text.transliteration.letters import letter_table

# Words that show a language's spelling, and its commonest words.
_SERBIAN_SAMPLE = "word-sample.txt", "common-words-sr.txt"
_FOREIGN_SAMPLE = "foreign-word-sample.txt", "common-words-en.txt"
_ALSO_COMMON = ["i", "a", "o", "na", "ne", "on", "to", "se", "do", "po"]  # the list leaves them out
_LETTERS_IN_ALL = 1000
_DISCOUNT = 0.8
_SHARE_OF_A_LIST = 0.3  # of the words of a text
# A word of no language that we know: for being one, and for each letter.
_UNKNOWN_WORD, _UNKNOWN_LETTER = 5.0, 3.2
_FOREIGN_WORD = 5.0  # of a language that we do

_LETTER_COSTS = {
    letter: cost
    for letters, cost in [
        ("éüöäáóíèàâêôîûúñçëяыйьъюэщіѣ", 7.5),  # of names, quotations and accented Serbian
        ("ãõåøßïìòùýěřůłęąśźżńľőűăşţșțğıāēīōūȁȅȉȍȕȃȇȋȏȗёїєѓќѕўѐѝ", 9.5),
    ]
    for letter in letters
}
_RARE_LETTER = 12.0
_GREEK_SYMBOL = 6.0
_IN_A_NAME = -2.5
# What stands for a letter that has no Serbian letter as its base.
_NEAREST = dict(zip("æøßłðıяыйюэщіѣёїєѓќѕўѐѝ", "eoslđiaijuešieeieđćzuei", strict=True)) | {
    "ь": "",
    "ъ": "",
}
_LOOKALIKE, _SWITCH_OF_SCRIPT, _LEFT_IN_CYRILLIC = 8.0, 12.0, 2.5
_TITLE, _CAPITALS, _MIXED_CASE = 0.4, 4.0, 11.0

# A sign by itself, before a letter, after one, and between two.
_SIGN_COSTS = {
    sign: costs
    for signs, costs in [
        ("„‚([", (6, 4.5, 10, 11)),
        ("“”«»‘‹›", (6, 6, 6.5, 11)),
        ("’'", (6, 6, 5, 5)),
        ("–—…\xa0 ", (4, 6, 5, 7)),
        (")]", (5, 10, 4, 11)),
        ("{}~^", (6, 10, 10, 12)),
        ("|", (4, 8, 8, 9)),
        ("\\", (6, 8, 10, 10)),
        ("@", (7, 6, 11, 9)),
        ("`´", (9, 9, 7, 8)),
        ("§°©®×÷€£№•·²³½¼¾™±†‰", (6, 11, 10, 14)),
    ]
    for sign in signs
}
_ASCII_SIGN, _RARE_SIGN, _CONTROL = (2, 5, 2, 6), (10, 14, 14, 16), (18, 18, 18, 18)
_PAIRED_BRACKETS = 7.0
_MOST_FOR_A_WORD, _CLEAR = 4.0, 1.0
_JOINER = 6.5

_JOINERS = "\xad`´"  # a soft hyphen, and what is typed for an apostrophe
_LETTERS = rf"(?:[^\W\d_\xaa\xb2\xb3\xb5\xb9\xba\xbc-\xbeˆˇ]|[{MARKS}])"
_WORD = re.compile(rf"({_LETTERS}++(?:[{_JOINERS}]{_LETTERS}++)*+)")
# Other Cyrillic letters are left among Latin ones by `normalize` itself, as in Russian.
_SWITCH = f"[{CYRILLIC}](?=[A-Za-zÀ-ž])|[A-Za-zÀ-ž](?=[{CYRILLIC}])"
_BRACKETED = r"\[(\w*)\]|\{(\w*)\}|(?<!\w)`(\w*)`(?!\w)"
_WESTERN = "A-Za-zÀ-ÖØ-öø-ÿ"
_NAME = rf"""(?x) [("'„“‘«»]*
    (?: [à-öø-ý] | (?P<name> [{_WESTERN}]{{3,}} (?:-[{_WESTERN}]+)* ) )
    [-.,:;!?)"'“”’«»…]*"""
_SERBIAN = frozenset(f"abcdefghijklmnopqrstuvwxyz{DIACRITICS}")


@lru_cache(1 << 16)
def cost(chunk: str) -> float:
    """The cost of a stretch between spaces."""
    total = 0.0
    if "]" in chunk or "}" in chunk or "`" in chunk:
        chunk, pairs = re.subn(_BRACKETED, r"\1\2\3", chunk)
        total += pairs * _PAIRED_BRACKETS
    pieces = _WORD.split(chunk)
    total += sum(map(_word_cost, pieces[1::2]))
    for at in range(0, len(pieces), 2):
        signs = pieces[at]
        for place, sign in enumerate(signs):
            is_after = place == 0 and at > 0
            is_before = place == len(signs) - 1 and at < len(pieces) - 1
            total += _sign_costs(sign)[is_before + 2 * is_after]
    return total


def serbian_evidence(text: str) -> float:
    """Above zero if the words of a text are clearly more like Serbian than like other languages."""
    words = map(_as_latin, _WORD.findall(text.lower()))
    odds = (-foreign_odds(it) for it in words)
    return sum(max(min(it, _MOST_FOR_A_WORD), -_MOST_FOR_A_WORD) - _CLEAR for it in odds)


def foreign_odds(word: str) -> float:
    """The logarithm of the odds that a word in lower-case Latin is of another language."""
    return _cost_in(_SERBIAN_SAMPLE, word) - _cost_in(_FOREIGN_SAMPLE, word)


def is_listed_as_foreign(word: str) -> bool:
    return any(word in _words(name) for name in _FOREIGN_SAMPLE)


def is_listed_as_serbian(word: str) -> bool:
    return any(word in _words(name) for name in _SERBIAN_SAMPLE)


def could_be_a_name(chunk: str) -> bool:
    """Whether a stretch between spaces is spelt as a Western name is, or as the word à."""
    if not (found := re.fullmatch(_NAME, chunk)):
        return False
    name = found["name"]
    return not name or (name.istitle() and 2 * sum(map(str.isascii, name)) > len(name))


@cache
def _sign_costs(sign: str) -> tuple[float, ...]:
    if sign in _SIGN_COSTS:
        return _SIGN_COSTS[sign]
    return _ASCII_SIGN if sign.isascii() else _CONTROL if sign < "\xa0" else _RARE_SIGN


@lru_cache(1 << 16)
def _word_cost(word: str) -> float:
    if len(word) == 1 and "Α" <= word <= "ω":
        return _GREEK_SYMBOL
    total = _JOINER * sum(map(word.count, _JOINERS))
    word = word.translate(dict.fromkeys(map(ord, _JOINERS)))
    if is_name := word.istitle():
        total += _TITLE
    elif not word.islower():
        humps = sum(a.islower() and b.isupper() for a, b in pairwise(word))
        total += _CAPITALS if word.isupper() else _MIXED_CASE * max(humps, 1)
    if switches := len(re.findall(_SWITCH, word)):
        intended = unmixed(word)
        total += _SWITCH_OF_SCRIPT + switches if intended == word else _LOOKALIKE
        word = intended or word
    latin, bonus = _as_latin(word.lower()), _IN_A_NAME * is_name
    is_cyrillic = bool(re.search("[Ѐ-ӿ]", word))
    total += _LEFT_IN_CYRILLIC * bool(is_cyrillic and not switches and re.search("[A-Za-z]", word))
    foreign = inf if is_cyrillic else _FOREIGN_WORD + bonus + _cost_in(_FOREIGN_SAMPLE, latin)
    accents = 0.0
    if not _SERBIAN.issuperset(latin):
        others = [letter for letter in latin if letter not in _SERBIAN]
        accents = sum(_LETTER_COSTS.get(it, _RARE_LETTER) for it in others) + bonus
        latin = "".join(map(_base_letter, latin))
    unknown = _UNKNOWN_WORD + bonus + _UNKNOWN_LETTER * (len(latin) + 1)
    # Or any foreign word would gain by having Serbian letters put into it.
    unknown += _RARE_LETTER * sum(map(word.count, DIACRITICS))
    return total + min(accents + min(_cost_in(_SERBIAN_SAMPLE, latin), unknown), foreign)


def _as_latin(word: str) -> str:
    return word if word.isascii() else word.translate(_latin_table())


@cache
def _latin_table() -> dict[int, str]:
    return {ord(cyrillic): latin for cyrillic, latin in letter_table().items()}


@cache
def _base_letter(letter: str) -> str:
    if letter in _SERBIAN:
        return letter
    base = _NEAREST.get(letter, unicodedata.normalize("NFD", letter)[0])
    return base if base in _SERBIAN else ""


@lru_cache(1 << 16)
def _cost_in(sample: tuple[str, str], word: str) -> float:
    model, padded = _model(sample[0]), f"  {word} "
    spelt = sum(model.cost(padded[at : at + 3]) for at in range(len(word) + 1))
    spelt -= log(1 - len(sample) * _SHARE_OF_A_LIST)
    listed = sum(_SHARE_OF_A_LIST / len(it) for it in map(_words, sample) if word in it)
    return -log(listed + exp(-spelt)) if listed else spelt


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(terms(name) + _ALSO_COMMON * (name == _SERBIAN_SAMPLE[1]))


class _Triples:
    """How likely a letter is after two others, with absolute discounting."""

    def __init__(self, words: list[str]) -> None:
        text = f"  {'  '.join(words)} "
        triples = Counter(map("".join, zip(text, text[1:], text[2:], strict=False)))
        self._counts = Counter({it: n for it, n in triples.items() if it[1:] != "  "})
        for size in 3, 2:  # a shorter run counts once for each letter that it is seen after
            self._counts.update([it[1:] for it in self._counts if len(it) == size])
        self._totals, self._kinds = Counter[str](), Counter(it[:-1] for it in self._counts)
        for letters, count in self._counts.items():
            self._totals[letters[:-1]] += count
        self.cost = cache(lambda letters: -log(self._probability(letters)))

    def _probability(self, letters: str) -> float:
        if not letters:
            return 1 / _LETTERS_IN_ALL
        shorter, total = self._probability(letters[1:]), self._totals[letters[:-1]]
        if not total:
            return shorter
        spared = _DISCOUNT * self._kinds[letters[:-1]]
        return (max(self._counts[letters] - _DISCOUNT, 0) + spared * shorter) / total


@cache
def _model(sample: str) -> _Triples:
    return _Triples(terms(sample))
