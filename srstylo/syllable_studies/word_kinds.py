"""Telling Serbian words from abbreviations and foreign words, which are not said as spelled."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from srstylo.arrays import Ints
from srstylo.syllables.sounds import find_syllable, sounds_of
from srstylo.syllables.spelling import plain
from srstylo.syllables.word_list import EDGE, VOWELS, WordList
from srstylo.text.lexicon import terms
from srstylo.text.transliteration.foreign import is_foreign

# The kinds of word that are counted apart. A kind's number is its place here, from 1.
KINDS = ("abbreviations", "foreign", "no_syllable")
ORDINARY, _NO_WORD, _ABBREVIATION, _FOREIGN, _NO_SYLLABLE = -1, 0, 1, 2, 3

_SERBIAN_LETTERS = "abcčćdđefghijklmnoprsštuvzž"
_CAPITALS = f"{_SERBIAN_LETTERS}qwxy".upper()
_LONGEST_ACRONYM = 4
_IN_CAPITALS = re.compile(rf"[{_CAPITALS}][{_CAPITALS}]++(?: [{_CAPITALS}]++\b)++")
_is_numeral = re.compile("M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})").fullmatch


def headline_words(text: str) -> Iterator[str]:
    """The words, in lower case, that stand in a phrase in capitals, as in RAT I MIR."""
    for phrase in _IN_CAPITALS.findall(text):
        words = phrase.lower().split()
        if len(words) > 2 or max(map(len, words)) > _LONGEST_ACRONYM:  # and not MUP RS
            yield from words


def classified(
    forms: Sequence[str], uses: Ints, in_headlines: Mapping[str, int]
) -> tuple[list[str], Ints]:
    """The plain spelling and the kind of each written form, which may end in a stop."""
    written = WordList(forms)
    lower = written.text.replace(".", "").lower()
    spellings = lower.split(EDGE)[1:-1]
    kinds = np.full(len(forms), ORDINARY, np.int8)
    lowered = WordList(spellings)
    for at in np.flatnonzero(_may_be_foreign(lowered)).tolist():
        spellings[at] = plain(spellings[at])
        kinds[at] = _FOREIGN if _is_foreign(forms[at].rstrip(".")) else ORDINARY
    names = re.compile(f"{EDGE}(?:{'|'.join(terms('foreign-words.txt'))})")
    for at in written.matching(names).tolist():
        kinds[at] = _FOREIGN if is_foreign(forms[at].rstrip(".")) else kinds[at]
    for at in np.flatnonzero(~lowered.having(lowered.where(VOWELS))).tolist():
        if not find_syllable(spellings[at]):
            kinds[at] = _without_a_syllable(forms[at], spellings[at], int(kinds[at]))
    kinds[_shortened(written)] = _ABBREVIATION
    kinds[_acronyms(written, spellings, uses, in_headlines)] = _ABBREVIATION
    return spellings, kinds


def _may_be_foreign(words: WordList) -> np.ndarray:
    """Only these letters and pairs can make `is_foreign` true of a word that is not a name."""
    codes, strange = words.codes, ~words.where(_SERBIAN_LETTERS + EDGE)
    strange[1:] |= (codes[1:] == codes[:-1]) & ~words.is_edge[1:]
    strange[1:] |= (codes[1:] == ord("h")) & words.where("cgpst")[:-1]
    strange[1:] |= (codes[1:] == ord("k")) & (codes[:-1] == ord("c"))
    strange[2:] |= (codes[2:] == ord("c")) & (codes[1:-1] == ord("m")) & words.is_edge[:-2]
    return words.having(strange)


def _is_foreign(word: str) -> bool:
    return any(map(str.isalpha, word)) and is_foreign(word.title() if word.isupper() else word)


def _without_a_syllable(form: str, spelling: str, kind: int) -> int:
    if not spelling:
        return _NO_WORD
    if kind == _FOREIGN:
        return kind
    return (
        _NO_SYLLABLE if len(sounds_of(spelling)) == 1 and not form.endswith(".") else _ABBREVIATION
    )


def _shortened(written: WordList) -> Ints:
    """Listed abbreviations and initials that are written with their stop: prof., itd., A."""
    short = [*terms("abbreviations-sr.txt"), *terms("closing-abbreviations-sr.txt")]
    known = {f"{form}." for word in short for form in (word, word.title(), word.upper())}
    known |= {f"{letter}." for letter in _CAPITALS}
    stopped = written.word_at(np.flatnonzero(written.codes == ord(".")))
    return stopped[[written.words[at] in known for at in stopped.tolist()]]


def _acronyms(
    written: WordList, spellings: Sequence[str], uses: Ints, in_headlines: Mapping[str, int]
) -> list[int]:
    """Short words and Roman numerals that the corpus writes in capitals more often than not.

    Uses in a headline show nothing, and neither does a text that is all capitals.
    """
    in_capitals = ~written.having(~written.where(f"{_CAPITALS}.{EDGE}"))
    if 2 * uses[in_capitals].sum() > uses.sum():
        return []
    candidates = [
        at
        for at in np.flatnonzero(in_capitals).tolist()
        if len(word := spellings[at]) > 1
        and (len(word) <= _LONGEST_ACRONYM or _is_numeral(word.upper()))
    ]
    words = (spellings[at] for at in candidates)
    # A headline's numeral, as in GLAVA XIV, is still one.
    lead = {it: 0 if _is_numeral(it.upper()) else -in_headlines.get(it, 0) for it in words}
    same_word = np.fromiter(map(lead.__contains__, spellings), bool, len(spellings))
    for at in np.flatnonzero(same_word).tolist():
        lead[spellings[at]] += uses[at] if in_capitals[at] else -uses[at]
    return [at for at in candidates if lead[spellings[at]] > 0]
