"""What an issue's own words show: which are words, and which texts are on one subject."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from math import hypot, log

from corpus_tools.issues.lines import Line
from srstylo.text.line_ends import keeps_hyphen
from srstylo.text.marks import DIVIDING_HYPHENS
from srstylo.text.transliteration.latin import to_latin

# The likeness that carries a text past a heading, and that which carries it past a gap in a scan.
ONE_SUBJECT, NO_STRANGER = 0.1, 0.035

_WORD = re.compile(r"[^\W\d_]+")
_STEM = re.compile(r"(?<!\w)[^\W\d_]{4,5}")
_DIVIDED = re.compile(rf"([^\W\d_]+)[{DIVIDING_HYPHENS}][ ._·|]*$")
_SPECKS = " _|·•~'"
_STRETCH = 1000  # characters: about a short article


class Vocabulary:
    """`knows` is the spelling dictionary, if there is one."""

    def __init__(self, lines: list[Line], knows: Callable[[str], bool] | None = None) -> None:
        text = "\n".join(line.text for line in lines)
        self._knows = knows
        # The halves of a divided word are no words.
        whole = re.sub(rf"(?<!\w)\w++[{DIVIDING_HYPHENS}]\W{{0,3}}\n\W{{0,3}}\w+", " ", text)
        self._written = Counter(_WORD.findall(whole))
        self._seen = {word.lower() for word in self._written}
        self._seen.update(re.findall(r"(?<!\w)\w++-\w+", whole.lower()))
        stretches = [text[at : at + _STRETCH].lower() for at in range(0, len(text), _STRETCH)]
        spread = Counter(stem for it in stretches for stem in set(_STEM.findall(it)))
        self._rarity = {stem: log((len(stretches) + 1) / n) for stem, n in spread.items()}

    def is_word(self, word: str) -> bool:
        return word.lower() in self._seen or bool(self._knows and self._knows(to_latin(word)))

    def is_common(self, word: str) -> bool:
        """Whether it is written in lower case too, as a name is not."""
        is_listed = self._knows and self._knows(to_latin(word.lower()))
        return word.lower() in self._written or bool(is_listed)

    def starts_a_sentence(self, line: str) -> bool:
        """Whether its first word would have no capital inside one."""
        word = _WORD.search(line[:30])
        if not word or not word[0].istitle() or word[0] in ("Je", "Za", "Da"):  # scanners' capitals
            return False
        return self._written[word[0].lower()] >= max(self._written[word[0]] / 2, 1)

    def unknown_share(self, text: str) -> float:
        words = _WORD.findall(to_latin(text))
        if not self._knows or not words:
            return 0
        return sum(not self._knows(word) for word in words if not word.istitle()) / len(words)

    def halves_fit(self, above: str, below: str) -> bool:
        """Whether the word that is divided between two lines is a word."""
        start, end = _DIVIDED.search(above[-40:]), _WORD.match(below.lstrip(_SPECKS))
        if not start or not end:
            return False
        word = start[1] + end[0]
        is_name = word.istitle() and word[:-2].lower() in self._rarity
        return is_name or self.is_word(word) or f"{start[1]}-{end[0]}".lower() in self._seen

    def joined(self, lines: Iterable[str]) -> str:
        """Lines as one paragraph, with its divided words whole."""
        parts = [""]
        for line in lines:
            line = line.strip("_|· ") or line
            if start := _DIVIDED.search(parts[-1][-40:]):
                line = line.lstrip(f"{_SPECKS}-")
                end = re.split(r"\W", line)[0]
                hyphen = "-" * keeps_hyphen(start[1], end, self._seen)
                parts[-1] = parts[-1][: -len(start[0])] + start[1] + hyphen
                parts.append(line)
            else:
                parts += [" ", line]
        return "".join(parts).strip()

    def likeness(self, one: str, other: str) -> float:
        """The cosine of two texts' word stems, with the rare ones counting most."""
        first, second = (
            {stem: self._rarity.get(stem, 0) for stem in _STEM.findall(it.lower())}
            for it in (one, other)
        )
        shared = sum(first[stem] ** 2 for stem in first.keys() & second.keys())
        return shared / (hypot(*first.values()) * hypot(*second.values()) or 1)
