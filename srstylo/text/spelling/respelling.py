"""The likeliest spelling of one word that was typed without diacritics, out of context.

A common word is looked up in wordfreq's list. Any other is looked up in the Hunspell dictionary,
and guessed from its letters where that has several spellings, or none.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from srstylo.text.diacritics import stripped
from srstylo.text.spelling.character_model import CharacterModel, sites
from srstylo.text.spelling.frequencies import common_spellings, frequencies, marked_spellings
from srstylo.text.spelling.word_forms import WordForms

_CASE_ENDINGS = ("a", "e", "i", "u", "m", "om", "em", "ima")
_FOREIGN = re.compile(r"[qwxy]|[cst]h|ck(?![aeiou])|([^aeiouj])\1")
_LONGEST_WORD = 40
_MOST_BARE_DS = 3
# Words that Hunspell lacks are often foreign names, so each diacritic in one needs good odds.
_DIACRITIC_PENALTY = {True: 0.25, False: 0.7}
# In the middle of a sentence, a word with a capital is a name rather than a common word.
_NAME_PRIOR = 8


_word_forms = cache(WordForms)


@cache
def _character_model(dic: Path) -> CharacterModel:
    return CharacterModel([*common_spellings("dj").values(), *_word_forms(dic).names()])


class Respeller:
    """Spells the words of one writer, who types đ as dj or, with `bare_d`, also as d."""

    def __init__(self, dic: Path, bare_d: bool) -> None:
        self._dic, self.bare_d = dic, bare_d

    def knows(self, word: str) -> bool:
        """Whether the dictionary has the word. It has names only with their capital."""
        forms = _word_forms(self._dic).typed_as(stripped(lower := word.lower()))
        return word in forms or lower in forms

    def common(self, word: str) -> str | None:
        return common_spellings("d" if self.bare_d and "dj" not in word else "dj").get(word)

    def respell(self, typed: str, is_name: bool) -> str:
        """The best spelling, in lower case. `is_name` is for a capital inside a sentence."""
        word, capital = typed.lower(), typed[0].isupper()
        if len(word) > _LONGEST_WORD or not sites(self.bare_d).search(word):
            return word
        common = self.common(word)
        # The list has texts typed without diacritics too, and so more cao than ćao.
        if common == word and (marked := marked_spellings().get(word)):
            is_english = frequencies("en").get(word, 0) > frequencies("sh")[word] / 3
            if not (is_english or self._is_word(word, capital)) and self.knows(marked):
                return marked
        # The list has Djokovic, as English spells him, beside Eric and Atlantic.
        if common and not (capital and common.endswith("ic")):
            return word if is_name and self._is_also_a_name(common, word) else common
        if known := next((it for it in self._by_stem(word) if self._is_word(it, capital)), None):
            return known
        if capital and word in frequencies("en") and not word.endswith("vic"):
            return word
        return self._guess(word, capital, is_name)

    def _is_word(self, spelling: str, capital: bool) -> bool:
        return self.knows(spelling.title() if capital else spelling)

    def _is_only_a_name(self, spelling: str) -> bool:
        return self.knows(spelling.title()) and not self.knows(spelling)

    def _is_also_a_name(self, common: str, word: str) -> bool:
        """Kosta is a man, though košta is the commoner word."""
        is_rival = word != common and word in frequencies("sh")
        return is_rival and self._is_only_a_name(word) and self.knows(common)

    def _by_stem(self, word: str) -> Iterator[str]:
        """Another form of a common word: Vučiću from Vučić."""
        for ending in _CASE_ENDINGS:
            stem = word.removesuffix(ending)
            if 3 < len(stem) < len(word) and (common := self.common(stem)):
                yield common + ending

    def words_typed_as(self, word: str, capital: bool) -> set[str]:
        """The dictionary's words, in lower case, that look like this one without diacritics."""
        typings = [word]
        if self.bare_d:
            for site in reversed([*re.finditer("d(?!j)", word)][:_MOST_BARE_DS]):
                typings += [f"{it[: site.end()]}j{it[site.end() :]}" for it in typings]
        return {
            form.lower()
            for typing in typings
            for form in _word_forms(self._dic).typed_as(typing)
            if (form.islower() or (capital and form.istitle()))
            and (typing == word or form.count("dj") == word.count("dj"))
        }

    def _guess(self, word: str, capital: bool, is_name: bool) -> str:
        words = self.words_typed_as(word, capital)
        if len(words) == 1:
            return words.pop()
        beam = _character_model(self._dic).candidates(word, capital, self.bare_d)
        for chance, guess in beam:
            if guess in words:
                rivals = (it for odds, it in beam if is_name and odds * _NAME_PRIOR > chance)
                return next(filter(self._is_only_a_name, rivals), guess)
        if not beam or _FOREIGN.search(word) or (not capital and word in frequencies("en")):
            return word
        mark = _DIACRITIC_PENALTY[capital]
        return max(beam, key=lambda it: it[0] * mark ** sum(not c.isascii() for c in it[1]))[1]
