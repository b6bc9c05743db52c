"""Putting diacritics back into text that was typed without them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from srstylo.files import PathLike
from srstylo.text.context import REACH, has_rules, spelling_in_context
from srstylo.text.respelling import common_spellings, frequencies, respell, stripped
from srstylo.text.spelling import found_once, speller
from srstylo.text.words import WORD

_DIACRITIC = re.compile("[čćšžđČĆŠŽĐÐðǄǅǆ\u030c]|[cC]\u0301")
# An address, a handle or a file's name is one piece, which no dictionary has.
_ADDRESS_TAIL = (
    r"[\w.-]{0,80}(?:@\w|://|\.(?:rs|com|org|net|info|edu|gov|txt|docx?|pdf|html?)\b)\S*"
)
_AROUND_WORDS = re.compile(rf"([@#]\w+|{WORD.pattern}(?:(?![\s,]){_ADDRESS_TAIL})?)")
_SENTENCE_START = re.compile(r"[.!?…:\n\"„“«»–—]|\s-|^$")
_ROMAN = re.compile("[IVXLCDM]+")
# Đurića is a case of a surname, Đurica a first name.
_SURNAME_OR_NOT = re.compile(r"[A-Z]\w+ic[aeiu]")


def restore(text: str, dictionary: PathLike | None = None) -> str:
    """Put č, ć, š, ž and đ back. Passages that have them are left alone, as is all else."""
    dic = found_once(dictionary)
    if not _DIACRITIC.search(text):
        return _restored(text, dic)
    return "".join(
        _restored(passage, dic) if _is_stripped(passage) else passage for passage in _passages(text)
    )


def _passages(text: str) -> Iterator[str]:
    """Each line with diacritics, and each run of lines without."""
    for marked, group in groupby(text.splitlines(True), lambda it: bool(_DIACRITIC.search(it))):
        lines = list(group)
        yield from lines if marked else ["".join(lines)]


def _is_stripped(passage: str) -> bool:
    """Whether far more common words lack their diacritics than have them."""
    marks = len(_DIACRITIC.findall(passage))
    if marks * 200 > len(passage):
        return False
    lacking = sum(map(_plainly_stripped().__contains__, WORD.findall(passage)))
    return lacking >= max(2, 4 * marks, len(passage) / 250)


@cache
def _plainly_stripped() -> set[str]:
    serbian, english = frequencies("sh"), frequencies("en")
    return {
        plain
        for plain, word in common_spellings("dj").items()
        if serbian[word] > 10 * max(serbian.get(plain, 0), english.get(plain, 0))
        and not has_rules(plain)
    }


@cache
def _typed_with(dj: str) -> set[str]:
    """The common words with đ, as they look when it is typed as `dj`."""
    plain = " ".join(plain for plain, word in common_spellings(dj).items() if "đ" in word)
    return {*plain.split(), *plain.title().split(), *plain.upper().split()}


def _restored(text: str, dic: Path) -> str:
    pieces = _AROUND_WORDS.split(text)  # the words are at the odd places
    typed = set(pieces[1::2])
    bare_d = len(typed & _typed_with("d")) >= len(typed & _typed_with("dj"))
    typist = _typist(dic, bare_d)
    words = [
        settled or typist.in_context(pieces, 2 * at + 1, typed)
        for at, settled in enumerate(map(typist.settled, pieces[1::2]))
    ]
    pieces[1::2] = words
    return "".join(pieces)


class Typist:
    """What words mean when typed in one way: with đ as dj, or with đ also as a `bare_d`."""

    def __init__(self, dic: Path, bare_d: bool) -> None:
        self._dic, self._bare_d = dic, bare_d
        self.settled = lru_cache(maxsize=1 << 19)(self._settled)
        self.usual = lru_cache(maxsize=1 << 16)(self._usual)

    def _knows(self, word: str) -> bool:
        return speller(self._dic)(word)  # loaded only if a rare word needs it

    def _usual(self, word: str) -> str:
        spelling = respell(word.lower(), word[0].isupper(), self._bare_d, self._knows)
        return _in_case_of(word, spelling)

    def _settled(self, word: str) -> str | None:
        """The spelling of a word whose neighbours do not matter, else None."""
        if len(word) == 1 or not (word.isascii() and word.isalpha()) or _ROMAN.fullmatch(word):
            return word
        if has_rules(word.lower()) or _SURNAME_OR_NOT.fullmatch(word):
            return None
        spelling = self._usual(word)
        is_doubtful = spelling != word and (word.istitle() or _may_be_english(word, spelling))
        return None if is_doubtful else spelling

    def in_context(self, pieces: list[str], at: int, typed: set[str]) -> str:
        word = pieces[at]
        usual, lower = self.usual(word), word.lower()
        before, after = pieces[max(0, at - 2 * REACH) : at], pieces[at + 1 : at + 1 + 2 * REACH]
        if _may_be_english(word, usual) and any(map(_is_english, before[-2:] + after[:2])):
            return word
        is_name = word.istitle() and not _SENTENCE_START.search(before[-1])
        if has_rules(lower):
            spelling = spelling_in_context(lower, "".join(before), "".join(after), is_name)
            if spelling and lower in (stripped(spelling), self._bare_d and stripped(spelling, "d")):
                return _in_case_of(word, spelling)
        if _SURNAME_OR_NOT.fullmatch(word):
            return self._surname_or_not(word, is_name and before[-2].istitle(), typed)
        return word if is_name and self._is_only_a_name(word, usual) else usual

    def _surname_or_not(self, word: str, follows_a_name: bool, typed: set[str]) -> str:
        usual, surname = self.usual(word), self.usual(word[:-1]) + word[-1]
        if word[:-1] in typed:
            return surname
        if word.lower() in common_spellings("dj"):
            return usual
        first_name = f"{usual[:-2]}c{word[-1]}"
        if follows_a_name:
            return surname if self._knows(surname) or not self._knows(usual) else usual
        return first_name if self._knows(first_name) else usual

    def _is_only_a_name(self, word: str, usual: str) -> bool:
        """In the middle of a sentence Kosta is a man, though košta is the commoner word."""
        if word == usual or word.lower() not in frequencies("sh"):
            return False
        return self._knows(word) and not self._knows(word.lower()) and self._knows(usual.lower())


_typist = cache(Typist)


def _may_be_english(word: str, spelling: str) -> bool:
    return frequencies("en").get(word.lower(), 0) > frequencies("sh").get(spelling.lower(), 0) / 3


def _is_english(word: str) -> bool:
    return frequencies("en").get(word.lower(), 0) > 15 * frequencies("sh").get(word.lower(), 5e-7)


def _in_case_of(word: str, spelling: str) -> str:
    if word.islower():
        return spelling
    letters, at = [], 0
    for letter in spelling:
        letters.append(letter.upper() if word[at].isupper() else letter)
        at += 2 if letter == "đ" and word[at : at + 2].lower() == "dj" else 1
    return "".join(letters)
