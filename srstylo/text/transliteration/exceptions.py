"""A user's own exceptions to the change into Cyrillic."""

import os
import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from srstylo.errors import SrstyloError
from srstylo.text.decoding import decode
from srstylo.text.transliteration.latin import script_of, to_latin
from srstylo.text.transliteration.letters import letter_table
from srstylo.text.words import LETTERS

ExceptionSource = Iterable[str] | str | os.PathLike[str]


class Exceptions:
    """Words in Latin, which stay so, and words in Cyrillic, which are always spelt so.

    They come as a list, or as the name of a file with one on each line. A final `*` stands for any
    ending, and letter case is ignored.
    """

    def __init__(self, source: ExceptionSource) -> None:
        name = "exceptions"
        if isinstance(source, str | os.PathLike):
            name = str(source)
            source = decode(Path(source).read_bytes(), name).splitlines()
        # By their Latin, with its `*`: the Cyrillic spelling, or "" to stay in Latin.
        self._spellings: dict[str, str] = {}
        for line in source:
            entry = unicodedata.normalize("NFC", line.partition("#")[0].strip())
            for word in re.split(r"[\s,;-]+", entry.lower()):
                if word:
                    self._add(word, f"{name}: '{entry}'")
        self._stem_lengths = sorted({len(key) - 1 for key in self._spellings if key[-1] == "*"})

    def _add(self, entry: str, where: str) -> None:
        word = entry.removesuffix("*")
        if not LETTERS.fullmatch(word) or (
            to_latin(word) != word and re.search("[a-zčćšžđ]", word)
        ):
            raise SrstyloError(
                "{where} is not a word in one script; write Nike, or Анджеј*", where=where
            )
        self._spellings[to_latin(entry)] = word if script_of(word) == "cyrillic" else ""

    def find(self, word: str) -> str | None:
        """The Cyrillic for the word or its stem, "" if it stays in Latin, or None if unlisted."""
        lower = word.lower()
        keys = lower, *(lower[:length] + "*" for length in reversed(self._stem_lengths))
        return next((self._spellings[key] for key in keys if key in self._spellings), None)


def letter_starts(cyrillic: str) -> list[int]:
    """Where each letter of this spelling starts in Latin, and where the last one ends."""
    table = letter_table()
    return [0, *accumulate(len(table.get(letter, letter)) for letter in cyrillic)]
