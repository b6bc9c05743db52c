"""How common each word is, by wordfreq's lists."""

import gzip
from functools import cache
from importlib.util import find_spec
from itertools import filterfalse
from pathlib import Path

from srstylo.errors import require
from srstylo.text.diacritics import stripped


@cache
def frequencies(language: str) -> dict[str, float]:
    """The share of each word in running text, from the rarest word to the commonest."""
    # Importing wordfreq takes three times as long as reading its list. The format is its cBpack:
    # a header, and then the words of each frequency, in steps of a centibel.
    package = find_spec("wordfreq") or require("wordfreq", "spell").__spec__
    path = Path(str(package and package.origin)).parent / "data" / f"small_{language}.msgpack.gz"
    _, *steps = require("msgpack", "spell").unpackb(gzip.decompress(path.read_bytes()))
    shares: dict[str, float] = {}
    for centibels, words in reversed(list(enumerate(steps))):
        shares |= dict.fromkeys(words, 10 ** (-centibels / 100))
    return shares


@cache
def common_spellings(dj: str) -> dict[str, str]:
    """The commonest word behind each stripped form, when đ is typed as `dj`."""
    words = frequencies("sh")
    if dj == "dj":
        return dict(zip(stripped("\n".join(words)).split("\n"), words, strict=True))
    spellings = common_spellings("dj").copy()
    for word in words_with_đ():
        if words[word] >= words.get(spellings.get(plain := stripped(word, dj), ""), 0):
            spellings[plain] = word
    return spellings


@cache
def words_with_đ() -> list[str]:
    return [word for word in frequencies("sh") if "đ" in word]


@cache
def marked_spellings() -> dict[str, str]:
    """`common_spellings` of only the words that have diacritics."""
    words = list(filterfalse(str.isascii, frequencies("sh")))
    return dict(zip(stripped("\n".join(words)).split("\n"), words, strict=True))
