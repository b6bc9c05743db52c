"""Comparing words whatever their script, case and diacritics."""

from functools import cache
from string import punctuation

from srstylo.text.diacritics import DiacriticLoss, fold
from srstylo.text.lexicon import entries
from srstylo.text.normalization.normalize import normalize

_PUNCTUATION_AS_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def plain(text: str) -> str:
    """Latin, in lower case and without diacritics."""
    return fold(normalize(text), DiacriticLoss.STRIPPED).lower()


def wording(text: str) -> bytes:
    """The plain words of a text and nothing else, a space apart: what two copies of it share."""
    return wordings([text])[0]


def wordings(texts: list[str]) -> list[bytes]:
    # One call for all the paragraphs of an article takes half the time of one for each.
    joined = plain(" | ".join(text.replace("|", " ") for text in texts))
    found = []
    for text, letters in zip(texts, joined.encode("ascii", "ignore").split(b"|"), strict=False):
        if 2 * len(letters) < len(text):  # Greek, Chinese and the like
            letters = text.encode(errors="replace")
        found.append(b" ".join(letters.translate(_PUNCTUATION_AS_SPACES).split()))
    return found


@cache
def phrases(name: str) -> frozenset[str]:
    """The comma-separated entries of a dictionary file, made plain."""
    listed = plain(",".join(entries(name))).split(",")
    return frozenset(filter(None, map(str.strip, listed)))
