"""Where a line may break: between syllables, but not everywhere between them."""

import re
from functools import cache, lru_cache
from itertools import compress, count
from numbers import Integral

from srstylo.errors import SrstyloError, option
from srstylo.syllables.cache import BoundedCache
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import plain
from srstylo.syllables.strategy import Strategy, StrategyLike
from srstylo.syllables.words import get_strategy
from srstylo.text.codepage import LOWER, MARKS
from srstylo.text.lexicon import terms
from srstylo.text.marks import APOSTROPHES, HYPHENS, INVISIBLE_JOINERS, SOFT_HYPHEN
from srstylo.text.markup import change_prose
from srstylo.text.spans import followed
from srstylo.text.transliteration.foreign import ADDRESS, is_foreign
from srstylo.text.words import ALPHABETIC, WORD, WORD_LETTER, letters

_COMPOUND = re.compile(rf"[\w{MARKS}{INVISIBLE_JOINERS}{APOSTROPHES}{HYPHENS}]+")
_ADDRESS = re.compile(rf"{ADDRESS} | (?<!\S) (?: [\#@/~] | [A-Za-z]:\\ ) \S+")
# No sentence ends at such a stop, so it shortens the word before it.
_SHORTENING_STOP = re.compile(rf"\.(?<={WORD_LETTER}\.)(?:\s?[{LOWER}]|[,;])")
_looks_foreign = re.compile(r"[qwxyQWXYÀ-ÿ]|[cgpstCGPST]h|ck|([a-z])\1").search
_PUNCTUATION = '.,;:!?…()„“”»«"\r\n'
_LONGEST_WORD = 60


def hyphenate(
    text: str,
    strategy: StrategyLike = "sonorant",
    separator: str | None = None,
    left: int = 2,
    right: int = 2,
) -> str:
    """Return the text with a soft hyphen wherever a line may break, and no other change.

    Words in capitals, abbreviations, numbers, addresses and plainly foreign words stay whole. So
    do words that are divided already, and a second run therefore changes nothing.

    Args:
        text: Text in either script. Its tags and subtitle codes are left alone.
        strategy: A name, a function, `FILE.py:function`, a pattern file or a `Strategy`.
        separator: A mark to put in place of the soft hyphen.
        left: The fewest letters before a break. lj, nj and dž are one letter each.
        right: The fewest letters after it.
    """
    for name, margin in (("left", left), ("right", right)):
        if not (isinstance(margin, Integral) and margin >= 1):
            raise SrstyloError("{option} is a number of letters, 1 or more", option=option(name))
    mark = separator or SOFT_HYPHEN
    return change_prose(text, _hyphenator(get_strategy(strategy), mark, left, right))


class _Hyphenator:
    """A *mask* has a byte for each character, which is 1 if a line may break before it."""

    def __init__(self, strategy: Strategy, separator: str, left: int, right: int) -> None:
        self._divide, self._separator = strategy.divide, separator
        self._left, self._right = left, right
        self._is_divided = re.compile(
            rf"\S(?:{SOFT_HYPHEN}|{re.escape(separator)}){ALPHABETIC}"
        ).search
        self._masks = BoundedCache(self._mask).__getitem__

    def __call__(self, text: str) -> str:
        mask = bytearray(b"\0".join(map(self._masks, text.split(" "))))
        for stop in map(re.Match.start, _SHORTENING_STOP.finditer(text)):
            start = stop
            while start and text[start - 1].isalpha():
                start -= 1
            mask[start:stop] = bytes(stop - start)
        breaks = [*compress(count(), mask)]
        pieces = map(text.__getitem__, map(slice, [0, *breaks], [*breaks, None]))
        edits = ((at, at, self._separator) for at in breaks)
        return followed(text, self._separator.join(pieces), edits)

    def _mask(self, chunk: str) -> bytes:
        """For what stands between two spaces, which is nearly always one word and some marks."""
        word = chunk.strip(_PUNCTUATION)
        if word == chunk and word.isalpha():
            return self._word_mask(word)
        if word.isalpha():
            before, _, after = chunk.partition(word)
            own = bytes(len(word)) if _is_abbreviation(word, after) else self._masks(word)
            return bytes(len(before)) + own + bytes(len(after))
        if len(lines := re.split(r"\s", chunk)) > 1:
            return b"\0".join(map(self._masks, lines))
        mask = bytearray(len(chunk))
        if self._is_divided(chunk):
            return bytes(mask)
        for compound in _COMPOUND.finditer(_ADDRESS.sub(lambda it: " " * len(it[0]), chunk)):
            words = [*WORD.finditer(chunk, *compound.span())]
            if not (re.search(r"[\d_]", compound[0]) or any(_is_acronym(it[0]) for it in words)):
                for it in words:
                    if not _is_abbreviation(it[0], chunk[it.end() : it.end() + 1]):
                        mask[it.start() : it.end()] = self._word_mask(it[0])
        return bytes(mask)

    def _word_mask(self, word: str) -> bytes:
        pieces = () if len(word) > _LONGEST_WORD or _is_acronym(word) else self._divide(word)
        if len(pieces) < 2 or (_looks_foreign(word) and is_foreign(word)):
            return bytes(len(word))
        mask = bytearray(len(word))
        sizes = [*map(_SIZES.__getitem__, pieces)]
        at, before, after = 0, 0, sum(sizes)
        # A last syllable with no vowel, as in bi-ci-kl, is not carried to the next line.
        for piece, size in zip(pieces[: -1 if _IS_SAID[pieces[-1]] else -2], sizes, strict=False):
            at, before, after = at + len(piece), before + size, after - size
            mask[at] = before >= self._left and after >= self._right
        return bytes(mask)


_hyphenator = lru_cache(maxsize=2)(_Hyphenator)
_SIZES = BoundedCache[str, int](lambda piece: len(letters(plain(piece))))
_IS_SAID = BoundedCache[str, bool](lambda piece: bool(find_syllable(plain(piece))))


def _is_acronym(word: str) -> bool:
    """Any capital after the first: NATO and iPhone, and a headline's words, which look the same."""
    return word[1:] != word[1:].lower()


def _is_abbreviation(word: str, after: str) -> bool:
    return after.startswith(".") and plain(word) in _abbreviations()


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset([*terms("abbreviations-sr.txt"), *terms("closing-abbreviations-sr.txt")])
