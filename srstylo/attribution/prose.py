"""Telling that a text is not prose of the kind that the known texts are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, zip_longest
from math import sqrt
from string import ascii_lowercase
from typing import NamedTuple, Self
from zlib import crc32

from srstylo.features.style.tokens import NUMBER, bare_text
from srstylo.messages import tr
from srstylo.text.marks import LETTER_APOSTROPHE

OTHER_LANGUAGE = tr("another language, a list or gibberish")
REPETITIVE = tr("the same words over and over")

_COMMON_WORDS = 100
_STRANGE_LETTERS = 0.03  # Russian has twice this share of letters that Serbian lacks
_PASSAGE, _PASSAGES = 3000, 4
_FEWEST_USES = 5
_FEWEST_WORDS = 500
_CHARACTERS_TO_LEARN = 200_000
# Most texts pass on a short stretch. The others are judged on a long one.
_GLANCE, _CLOSE_LOOK = 400, 30_000


class KnownProse(NamedTuple):
    """The known texts' commonest words with their shares, their variety, and their letters."""

    common: dict[str, float]
    variety: float
    letters: str = ""

    @classmethod
    def learn(cls, texts: Iterable[str]) -> Self:
        counts, varieties = Counter[str](), []
        for text in texts:
            counts.update(words := _words(text))
            varieties.append(_variety(words))
            if counts.total() > _CHARACTERS_TO_LEARN / 6:
                break
        if counts.total() < _FEWEST_WORDS:
            return cls({}, 0.0)
        ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_COMMON_WORDS]
        common = {word: count / counts.total() for word, count in ranked if count >= _FEWEST_USES}
        return cls(
            common, sorted(varieties)[len(varieties) // 2], "".join(sorted({*"".join(counts)}))
        )

    def mismatches(self, texts: Iterable[str]) -> list[str | None]:
        return [*map(self.mismatch, texts)]

    def mismatch(self, text: str) -> str | None:
        """What a normalised text seems to be instead, if it is not such prose."""
        return self._judge(text, _GLANCE, strict=True) and self._judge(
            text, _CLOSE_LOOK, strict=False
        )

    def _judge(self, text: str, length: int, strict: bool) -> str | None:
        start = max(len(text) - length, 0) // 2
        if not (words := _words(text[start : start + length])):
            return OTHER_LANGUAGE if self.common and len(text.strip()) > _GLANCE / 10 else None
        joined = "".join(words)
        strange = len(joined.translate(_without(self.letters))) if self.letters else 0
        if strange > (0 if strict else _STRANGE_LETTERS * len(joined) + 5):
            return OTHER_LANGUAGE
        if _variety(words) < (0.9 if strict else 0.4) * self.variety:
            return OTHER_LANGUAGE if 3 * words.count(NUMBER) > len(words) else REPETITIVE
        # One word that another language shares, such as "a" or "to", must not make up for the rest.
        counts, total = Counter(words), len(words)
        found = sum(
            min(n, 2 * self.common[w] * total + 1) for w, n in counts.items() if w in self.common
        )
        least = sum(self.common.values()) / 2
        chance = 0 if strict else 2 * sqrt(total * least * (1 - least))
        return OTHER_LANGUAGE if found + chance < least * total else None


def passages_in_turn(texts: Sequence[str], writers: Sequence[int]) -> Iterator[str]:
    """Passages of each writer's texts in turn, in an order that their files play no part in."""
    by_writer: dict[int, dict[int, str]] = defaultdict(dict)
    for writer, text in zip(writers, texts, strict=True):
        count = min(max(len(text) // _PASSAGE, 1), _PASSAGES)
        for at in range(count):
            start = max((2 * at + 1) * len(text) // (2 * count) - _PASSAGE // 2, 0)
            passage = text[start : start + _PASSAGE]
            by_writer[writer][crc32(passage.encode())] = passage
    turns = ([own[key] for key in sorted(own)] for _, own in sorted(by_writer.items()))
    return filter(None, chain.from_iterable(zip_longest(*turns)))


@cache
def _without(letters: str) -> dict[int, None]:
    """Deletes these letters, and those that foreign names bring into any Latin text."""
    return dict.fromkeys(map(ord, letters + ascii_lowercase + NUMBER + LETTER_APOSTROPHE))


def _words(text: str) -> list[str]:
    return [token for token in bare_text(text).split() if token.isalnum()]


def _variety(words: list[str]) -> float:
    """The share of the runs of four words that are new."""
    runs = [*zip(words, words[1:], words[2:], words[3:], strict=False)]
    return len(set(runs)) / len(runs) if runs else 1.0
