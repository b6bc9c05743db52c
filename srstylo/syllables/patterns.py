"""Hyphenation patterns as a syllabifier, at their best setting."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import pyphen

from srstylo.errors import SrstyloError
from srstylo.syllables.sounds import NUCLEI
from srstylo.text.spans import cut
from srstylo.text.transliteration.latin import script_of, to_latin

if TYPE_CHECKING:
    from srstylo.arrays import Bools
    from srstylo.syllables.word_list import WordList


class HyphenationPatterns:
    """A `hyph_*.dic` file in either script; by default LibreOffice's Serbian patterns.

    Margins of one letter keep o-ko, and the consonants that they strand (ma-h) join a neighbour.
    """

    def __init__(self, path: Path = pyphen.LANGUAGES["sr_Latn"], /) -> None:
        self.path, self.digest = str(path), f"{crc32(path.read_bytes()):08x}"
        try:
            self._hyphenator = pyphen.Pyphen(path, left=1, right=1, cache=False)
        except (ValueError, LookupError) as error:
            raise SrstyloError(
                "{path}: these are not hyphenation patterns; a hyph_*.dic file names its encoding "
                "on the first line, then gives one pattern a line",
                path=path,
            ) from error
        self._cyrillic = script_of(" ".join(self._hyphenator.hd.patterns)) == "cyrillic"

    def __call__(self, word: str) -> list[str]:
        if self._cyrillic:
            from srstylo.text.transliteration.cyrillic import to_cyrillic

            pieces = list(map(to_latin, self._hyphenate(to_cyrillic(word))))
        else:
            pieces = list(self._hyphenate(word))
        return _with_nuclei(word, pieces)

    def divide_list(self, words: "WordList") -> tuple["Bools", Iterable[int]]:
        """The cuts in all the words, and the numbers of the words that must be divided singly."""
        from srstylo.syllables.pattern_trie import hyphens, with_nuclei

        cuts = with_nuclei(words, hyphens(words, self._hyphenator.hd.patterns))
        if self._cyrillic:
            return cuts, range(len(words))
        parted = cuts[1:] & words.where("jž")[1:] & words.where("lnd")[:-1]
        return cuts, words.having(parted).nonzero()[0]

    def _hyphenate(self, word: str) -> tuple[str, ...]:
        positions = self._hyphenator.positions(word)
        self._hyphenator.hd.cache.clear()  # it has no bound, and Strategy keeps its own
        return cut(word, positions)


def _with_nuclei(word: str, pieces: list[str]) -> list[str]:
    """Join each piece that has no nucleus to the one before it, or the first to the next."""
    spans = pairwise([0, *accumulate(map(len, pieces))])
    nuclei = {nucleus.start() for nucleus in NUCLEI.finditer(word)}
    starts = [start for start, end in spans if not nuclei.isdisjoint(range(start, end))]
    return list(cut(word, starts[1:]))
