"""How common each word is, by wordfreq's lists."""

from functools import cache
from itertools import filterfalse
from operator import itemgetter

from srstylo.errors import require
from srstylo.text.diacritics import stripped


@cache
def frequencies(language: str) -> dict[str, float]:
    """The share of each word in running text, from the rarest word to the commonest."""
    shares = require("wordfreq", "spell").get_frequency_dict(language, "small")
    return dict(sorted(shares.items(), key=itemgetter(1)))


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
