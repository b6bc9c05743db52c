"""Putting diacritics back into text that was typed without them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from pathlib import Path

from srstylo.files import PathLike
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.diacritics import stripped
from srstylo.text.marks import DASHES, OPENING_DOUBLE
from srstylo.text.markup import change_prose
from srstylo.text.runs import past_soft_hyphens
from srstylo.text.spans import Edit, followed
from srstylo.text.spelling.character_model import sites
from srstylo.text.spelling.context import WINDOW, has_rules, spelling_in_context
from srstylo.text.spelling.dictionary import cached_dictionary
from srstylo.text.spelling.frequencies import common_spellings, frequencies, words_with_đ
from srstylo.text.spelling.respelling import Respeller
from srstylo.text.transliteration.foreign import DOMAINS
from srstylo.text.words import LETTERS

_DIACRITIC = re.compile("[čćšžđČĆŠŽĐÐðǄǅǆ\u030cчћшжђЧЋШЖЂ]|[cC]\u0301")
# An address, a handle or a file's name is one piece, which no dictionary has.
_ADDRESS_TAIL = rf"[\w.-]{{0,80}}(?:@\w|://|\.{DOMAINS}\b)\S*"
_TOKEN = re.compile(rf"([@#]\w+|{LETTERS.pattern}(?:(?![\s,]){_ADDRESS_TAIL})?)")
_SENTENCE_START = re.compile(rf"[.!?…:\n{OPENING_DOUBLE}{DASHES}]|\s-|^$")
_ROMAN = re.compile("[IVXLCDM]+")
# Đurića is a case of a surname, Đurica a first name.
_SURNAME_OR_NOT = re.compile(r"[A-Z]\w+ic[aeiu]")
_WELL_KNOWN = 3e-6


def restore(text: str, dictionary: PathLike | None = None) -> str:
    """Return the text with č, ć, š, ž and đ put back, and no other change.

    Args:
        text: Latin text. Markup, and passages that have their diacritics, are left alone.
        dictionary: A Hunspell .dic file or its folder. By default the usual places are searched.
    """
    change = partial(_restore_prose, dic=cached_dictionary(dictionary))
    return change_prose(text, partial(past_soft_hyphens, change))


def _restore_prose(text: str, dic: Path) -> str:
    if not _DIACRITIC.search(text):
        new = _restored(text, dic)
    else:
        new = "".join(_restored(it, dic) if _is_stripped(it) else it for it in _passages(text))
    return followed(text, new, _dj_edits(text, new))


def _dj_edits(old: str, new: str) -> Iterator[Edit]:
    """Every letter keeps its place, but for a dj that has become đ."""
    joined = 0
    for letter in re.finditer("[đĐ]", new):
        at = letter.start() + joined
        if old[at : at + 2].lower() == "dj" and new[letter.end() : letter.end() + 1].lower() != "j":
            yield at, at + 2, letter[0]
            joined += 1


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
    lacking = sum(map(_plainly_stripped().__contains__, LETTERS.findall(passage)))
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
    pairs = zip(stripped(" ".join(words_with_đ()), dj).split(), words_with_đ(), strict=True)
    plain = " ".join(plain for plain, word in pairs if common_spellings(dj)[plain] == word)
    return {*plain.split(), *plain.title().split(), *plain.upper().split()}


def _restored(text: str, dic: Path) -> str:
    pieces = _TOKEN.split(text)  # the words are at the odd places
    words = pieces[1::2]
    typed = set(words)
    bare_d = len(typed & _typed_with("d")) >= len(typed & _typed_with("dj"))
    respeller = _respeller(dic, bare_d)
    settled = {word: respeller.context_free(word) for word in track(typed, tr("Restoring"))}
    spellings = enumerate(map(settled.__getitem__, words))
    pieces[1::2] = [it or respeller.in_context(pieces, 2 * at + 1, typed) for at, it in spellings]
    return "".join(pieces)


class ContextualRespeller(Respeller):
    """Spells the words of a text, looking at their neighbours only where those matter."""

    def __init__(self, dic: Path, bare_d: bool) -> None:
        super().__init__(dic, bare_d)
        self.context_free = lru_cache(maxsize=1 << 19)(self._context_free)
        self._usual = lru_cache(maxsize=1 << 16)(self._in_its_case)

    def _in_its_case(self, word: str, is_name: bool) -> str:
        return _in_case_of(word, self.respell(word, is_name))

    def _context_free(self, word: str) -> str | None:
        """The spelling of a word whose neighbours do not matter, else None."""
        if len(word) == 1 or not (word.isascii() and word.isalpha()) or _ROMAN.fullmatch(word):
            return word
        if word == "Dj":  # an initial
            return "Đ"
        lower = word.lower()
        if not sites(self.bare_d).search(lower):
            return word
        if has_rules(lower) or (word.istitle() and self.common(lower) != lower):
            return None
        spelling = self._in_its_case(word, False)
        is_doubtful = spelling != word and _may_be_english(word, spelling)
        return None if is_doubtful or _SURNAME_OR_NOT.fullmatch(word) else spelling

    def in_context(self, pieces: list[str], at: int, typed: set[str]) -> str:
        word, lower = pieces[at], pieces[at].lower()
        before, after = (pieces[max(0, at - 2 * WINDOW) : at], pieces[at + 1 : at + 1 + 2 * WINDOW])
        is_name = word.istitle() and not _SENTENCE_START.search(before[-1])
        usual = self._usual(word, is_name)
        if _may_be_english(word, usual) and any(map(_is_english, before[-2:] + after[:2])):
            return word
        if has_rules(lower):
            spelling = spelling_in_context(lower, "".join(before), "".join(after), is_name)
            if spelling and lower in (stripped(spelling), self.bare_d and stripped(spelling, "d")):
                return _in_case_of(word, spelling)
        if _SURNAME_OR_NOT.fullmatch(word):
            follows_a_name = before[-1] == " " and "".join(before[-2:]).istitle()
            return self._surname_or_not(word, usual, follows_a_name, typed)
        return usual

    def _surname_or_not(self, word: str, usual: str, follows_a_name: bool, typed: set[str]) -> str:
        surname, first_name = self._usual(word[:-1], True) + word[-1], f"{usual[:-2]}c{word[-1]}"
        if word[:-1] in typed:
            return surname
        if frequencies("sh").get(usual.lower(), 0) > _WELL_KNOWN:
            return usual
        if follows_a_name:
            return surname if self.knows(surname) or not self.knows(usual) else usual
        stem, common = usual[:-2].lower(), frequencies("sh")
        if f"{stem}ć" in common and f"{stem}ca" not in common and self.knows(f"{stem}ca"):
            return surname  # Vučića, though a vučica is a she-wolf
        return first_name if self.knows(first_name) else usual


_respeller = cache(ContextualRespeller)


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
