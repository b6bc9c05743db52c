"""Hyphenation patterns as a syllabifier, at their best setting."""

from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from zlib import crc32

import pyphen

from srstylo.errors import SrstyloError
from srstylo.syllables.sounds import NUCLEI
from srstylo.text.spans import cut
from srstylo.text.transliteration.latin import script_of, to_latin


class HyphenationPatterns:
    """A `hyph_*.dic` file in either script.

    Margins of one letter keep o-ko, and the consonants that they strand (ma-h) join a neighbour.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.digest = str(path), f"{crc32(path.read_bytes()):08x}"
        try:
            self._hyphenator = pyphen.Pyphen(path, left=1, right=1, cache=False)
        except (ValueError, LookupError) as error:
            raise SrstyloError(
                f"{path}: these are not hyphenation patterns; a hyph_*.dic file names its "
                "encoding on the first line, then gives one pattern a line"
            ) from error
        self._cyrillic = script_of(" ".join(self._hyphenator.hd.patterns)) == "cyrillic"

    def __call__(self, word: str) -> list[str]:
        if self._cyrillic:
            from srstylo.text.transliteration.cyrillic import to_cyrillic

            pieces = list(map(to_latin, self._hyphenate(to_cyrillic(word))))
        else:
            pieces = list(self._hyphenate(word))
        return _with_nuclei(word, pieces)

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


@cache
def _serbian() -> HyphenationPatterns:
    return HyphenationPatterns(pyphen.LANGUAGES["sr_Latn"])


def serbian_patterns(word: str) -> list[str]:
    """LibreOffice's Serbian hyphenation patterns, through pyphen."""
    return _serbian()(word)
