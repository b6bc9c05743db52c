"""The words of a restored text that a reader should check."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from srstylo.text.diacritics import stripped
from srstylo.text.spelling.character_model import sites
from srstylo.text.spelling.frequencies import frequencies
from srstylo.text.spelling.respelling import Respeller

# A rival rarer than this, beside the chosen spelling, would mark many words and catch few errors.
_LEAST_ODDS = 0.03


@lru_cache(maxsize=1 << 16)
def rival_spelling(typed: str, restored: str, dic: Path) -> str | None:
    """What else a word may well be: another spelling in lower case, or "" if it is not known.

    Args:
        typed: The word without diacritics.
        restored: What `restore` made of it.
        dic: The Hunspell dictionary.

    Returns:
        None if there is no cause for doubt.
    """
    if len(typed) < 2 or not typed.isascii() or not sites(False).search(typed.lower()):
        return None
    chosen, shares, respeller = restored.lower(), frequencies("sh"), Respeller(dic, False)
    capital = typed[0].isupper()
    if chosen not in shares:
        words = respeller.words_typed_as(typed.lower(), capital)
        return min(words - {chosen}, default=None) if chosen in words else ""
    for rival in _spellings().get(stripped(chosen), []):
        is_likely = rival != chosen and shares[rival] >= _LEAST_ODDS * shares[chosen]
        if is_likely and respeller.knows(rival.title() if capital else rival):
            return rival
    return None


@cache
def _spellings() -> dict[str, list[str]]:
    """The common words behind each stripped form, the commonest first."""
    words, found = [*reversed(frequencies("sh"))], defaultdict(list)
    for plain, word in zip(stripped("\n".join(words)).split("\n"), words, strict=True):
        found[plain].append(word)
    return dict(found)
