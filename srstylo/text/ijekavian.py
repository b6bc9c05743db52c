"""Ekavian against ijekavian: telling which a text is in, and folding the difference away.

Both go by sounds alone, with no list of words, so they hold for any period and subject.
"""

import re
from collections import Counter
from collections.abc import Iterable

EKAVIAN, IJEKAVIAN = "ekavian", "ijekavian"

_CONSONANT = "(?i:[bcčćdđfghklmnprsštvzž])"
# Each pattern opens with a fixed letter, which is many times quicker to search for.
_FOLDS = [
    # Nije is the same in both, and too common to be confused with ne.
    (re.compile(rf"ije(?<={_CONSONANT}...)(?!(?<=\b[Nn]ije)\b)"), "e"),
    (re.compile(rf"je(?<={_CONSONANT}..)"), "e"),
    (re.compile(r"io\b"), "eo"),  # htio, dio
    (re.compile(r"ij(?<=[mrvMRV]..)(?=[aou])"), "ej"),  # smijati, grijao
]
_WORD = re.compile(r"[^\W\d_]+")
# Where ekavian seldom has je or ije: not after l, n or a prefix, nor in an ending such as -ijeg.
_REFLEX = re.compile(
    rf"je(?:(?<=[cmpstv]je)|(?<=[^o][bd]je))(?=\w)|je(?<={_CONSONANT}ije)(?![gm]\b|n[tc]){_CONSONANT}"
)
_CAPITALISED = re.compile(r"[A-ZČĆĐŠŽ][a-zčćđšž]\S*")
_SERBIAN = re.compile(r" (?:je|da|se|u|na|su) ")
_MOST_CHARACTERS = 30_000
_FEWEST_WORDS, _FEWEST_REFLEXES = 40, 3
# As shares of the words. Between the first two, a text is mixed or too short to tell.
_EKAVIAN_AT_MOST, _IJEKAVIAN_AT_LEAST, _SERBIAN_AT_LEAST = 0.008, 0.018, 0.04


def fold_ijekavian(text: str) -> str:
    """Normalised text, changed so that it is the same in ekavian and in ijekavian.

    The result is for counting, not for reading: Srbije becomes Srbe in both.
    """
    text = re.sub(r"[A-ZČĆĐŠŽ]{3,}", lambda capitals: capitals[0].capitalize(), text)
    for pattern, replacement in _FOLDS:
        text = pattern.sub(replacement, text)
    return text


def pronunciation(text: str) -> str | None:
    """Whether normalised text is ekavian or ijekavian. None if it is neither, or too short."""
    step = max(len(text) // 10, _MOST_CHARACTERS // 10)
    parts = (text[at : at + _MOST_CHARACTERS // 10] for at in range(0, len(text), step))
    sample = "".join(parts)
    words = len(sample.split())
    if words < _FEWEST_WORDS or len(_SERBIAN.findall(sample.lower())) < _SERBIAN_AT_LEAST * words:
        return None
    # A name is the same in both: Afanasjevski, Bjelica, Osijek. So is a word made from one.
    common = _CAPITALISED.sub("", sample).lower()
    words, reflexes = len(common.split()), _count_reflexes(common)
    if reflexes >= max(_IJEKAVIAN_AT_LEAST * words, _FEWEST_REFLEXES):
        return IJEKAVIAN
    return EKAVIAN if reflexes <= _EKAVIAN_AT_MOST * words else None


def _count_reflexes(text: str) -> int:
    """One stem, however often it comes, counts for no more than the next commonest."""
    stems = Counter(text[max(it.start() - 2, 0) : it.start() + 3] for it in _REFLEX.finditer(text))
    first, second = [*sorted(stems.values(), reverse=True), 1, 1][:2]
    return stems.total() - (first - second)


def twins(ijekavian: Iterable[str], ekavian: Iterable[str]) -> list[tuple[str, str]]:
    """The words that two sets of normalised texts say differently, the commonest first."""
    ours, theirs = (Counter(_WORD.findall(" ".join(side).lower())) for side in (ijekavian, ekavian))
    pairs = ((word, re.sub("i?je", "e", word, count=1)) for word in ours if _REFLEX.search(word))
    found = {
        (word, twin): min(ours[word], theirs[twin])
        for word, twin in pairs
        if ours[word] > ours[twin] and theirs[twin] > theirs[word]
    }
    return sorted(found, key=lambda pair: -found[pair])
