"""From a word as it is written to the plain word that a syllabifier sees, and back."""

import re
import unicodedata
from collections.abc import Callable

from srstylo.syllables.cache import BoundedCache
from srstylo.text.codepage import CYRILLIC, DIACRITICS
from srstylo.text.marks import APOSTROPHES
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.transliteration.letters import letter_table

is_plain = re.compile("[a-zčćšžđ]+").fullmatch
_is_unmarked = re.compile(f"[{CYRILLIC}]+|[A-Za-z{DIACRITICS}]+").fullmatch
_LOWER_LATIN = [letter_table().get(c, c).lower() for c in map(chr, range(ord("џ") + 1))]

# A letter with the marks, apostrophes and invisible characters that follow it.
_graphemes = re.compile(rf"(?s).[\W{APOSTROPHES}]*").findall
_is_mixed = re.compile("[A-Za-z][Ѐ-џ]|[Ѐ-џ][A-Za-z]").search

# The four tones, length, and the ring and stroke that phoneticians write under a syllabic r.
_SYLLABIC_MARKS = frozenset("\u0300\u0301\u0302\u0304\u030f\u0311\u0325\u0329")
# An arch under a vowel makes it a glide: au̯-to.
_NON_SYLLABIC, _GLIDES = "\u032f", dict(zip("aeiou", "jjjvv", strict=True))

# Letters that have no Serbian letter as their base: Latin, then Russian and pre-reform Cyrillic.
_NEAREST = dict(
    zip("æœøıłßþðыэіѣѵйщѳяюєъьʼ", [*"eeeilstđieieijšf", "ja", "ju", "je", "", "", ""], strict=True)
)


def as_written(divide: Callable[[str], tuple[str, ...]], word: str) -> tuple[str, ...]:
    """Divide the plain form of a word, and cut the word itself at the same places."""
    if not _is_unmarked(word):
        place = source_offsets(word)
        latin = _with_marked_nuclei(plain(word), word, place)
    elif len(latin := word.translate(_LOWER_LATIN)) == len(word):
        place = None  # most words are their plain form letter for letter
    else:  # with љ, њ or џ
        place = [at for at, letter in enumerate(word) for _ in _LOWER_LATIN[ord(letter)]]
        place.append(len(word))
    written, start, reached = [], 0, 0
    for piece in divide(latin):
        reached += len(piece)
        end = place[reached] if place else reached
        if end > start:
            written.append(word[start:end])
            start = end
    return tuple(written)


def _with_marked_nuclei(latin: str, word: str, place: list[int]) -> str:
    """An accent shows that r carries a syllable even beside a vowel, so it goes as one: tȑ-o."""

    def sound(r: re.Match[str]) -> str:
        written = unicodedata.normalize("NFD", word[place[r.start()] : place[r.end()]])
        return "r" if _SYLLABIC_MARKS.isdisjoint(written) else "a"

    return re.sub("r(?:(?=[aeiou])|(?<=[aeiou]r))", sound, latin)


def plain(word: str) -> str:
    """Lower-case Latin, with no marks but those of č, ć, š, ž and đ."""
    if is_plain(word):
        return word
    result = "".join(map(_PLAIN.__getitem__, _graphemes(word)))
    if _is_mixed(word):
        from srstylo.text.normalization.normalize import normalize

        # Only the whole word shows whether a stray p stands for the Cyrillic р that it looks like.
        mended = "".join(map(_PLAIN.__getitem__, _graphemes(normalize(word))))
        return mended if len(mended) == len(result) else result
    return result


def source_offsets(word: str) -> list[int]:
    """Where each offset into the plain form falls in the word. Marks stay with their letter."""
    starts, start = [], 0
    for grapheme in _graphemes(word):
        starts += [start] * len(_PLAIN[grapheme])
        start += len(grapheme)
    return [0, *starts[1:], start]


def _plain_grapheme(grapheme: str) -> str:
    if _NON_SYLLABIC in grapheme and (vowel := _PLAIN[grapheme.replace(_NON_SYLLABIC, "")]):
        return _GLIDES.get(vowel, vowel)
    letters = to_latin(unicodedata.normalize("NFC", grapheme)).lower()
    return "".join(map(_plain_letter, filter(str.isalpha, letters)))


def _plain_letter(letter: str) -> str:
    if is_plain(letter):
        return letter
    if letter in _NEAREST:
        return _NEAREST[letter]
    bases = filter(str.isalpha, to_latin(unicodedata.normalize("NFKD", letter)).lower())
    return "".join(_NEAREST.get(base, base) for base in bases)


_PLAIN = BoundedCache(_plain_grapheme)
