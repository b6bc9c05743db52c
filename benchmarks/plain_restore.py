"""The plain way to restore diacritics: the commonest of all spellings that Hunspell accepts."""

import re
import sys
from functools import cache
from itertools import islice, product
from pathlib import Path

CHOICES = {"c": "cčć", "s": "sš", "z": "zž", "dj": ("dj", "đ")}
CHOICES |= {"C": "CČĆ", "S": "SŠ", "Z": "ZŽ", "Dj": ("Dj", "Đ")}


@cache
def libraries():
    from hunspell import Hunspell
    from wordfreq import get_frequency_dict

    return Hunspell("sr_Latn_RS", "/usr/share/hunspell").spell, get_frequency_dict("sh")


@cache
def best(word: str) -> str:
    knows, frequency = libraries()
    letters = [CHOICES.get(letter, letter) for letter in re.findall("[Dd]j|.", word)]
    spellings = list(map("".join, islice(product(*letters), 1000)))
    known = filter(knows, spellings) if len(spellings) > 1 else []
    return max(known, key=lambda spelling: frequency.get(spelling.lower(), 0), default=word)


def plain_restore(text: str) -> str:
    return re.sub(r"[^\W\d_]+", lambda word: best(word[0]), text)


if __name__ == "__main__":
    sys.stdout.buffer.write(plain_restore(Path(sys.argv[1]).read_text("utf-8")).encode())
