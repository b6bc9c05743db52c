"""The words of a restored text that a reader should check."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from srstylo.text.diacritics import stripped
from srstylo.text.spelling.frequencies import frequencies
from srstylo.text.spelling.respelling import Respeller

# A rival rarer than this, beside the chosen spelling, would mark many words and catch few errors.
_LEAST_ODDS = 0.03


@lru_cache(maxsize=1 << 16)
def rival_spelling(typed: str, restored: str, dic: Path) -> str | None:
    """The other spelling that a word may well have, in lower case, or None if it is sure.

    Args:
        typed: The word without diacritics.
        restored: What `restore` made of it.
        dic: The Hunspell dictionary.
    """
    if not typed.isascii() or len(typed) < 2:
        return None
    chosen, shares, knows = restored.lower(), frequencies("sh"), Respeller(dic, False).knows
    if restored != typed and chosen not in shares and not knows(restored):
        return typed.lower()  # a guess from its letters
    for rival in _spellings().get(stripped(chosen), []):
        is_likely = rival != chosen and shares[rival] >= _LEAST_ODDS * shares.get(chosen, 0)
        if is_likely and knows(rival.title() if typed[0].isupper() else rival):
            return rival
    return None


@cache
def _spellings() -> dict[str, list[str]]:
    """The common words behind each stripped form, the commonest first."""
    words, found = [*reversed(frequencies("sh"))], defaultdict(list)
    for plain, word in zip(stripped("\n".join(words)).split("\n"), words, strict=True):
        found[plain].append(word)
    return dict(found)
