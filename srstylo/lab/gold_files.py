"""Reading lists of words that someone else has divided, or whose syllables they have counted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from srstylo.corpus.readers.sheets import Row, read_rows
from srstylo.errors import SrstyloError, listed, note
from srstylo.files import PathLike
from srstylo.syllables.running_text import WRITTEN_WORD
from srstylo.syllables.spelling import plain
from srstylo.text.decoding import decode
from srstylo.text.normalization.normalize import normalize

# A count, or the plain syllables of a division.
Answer = int | tuple[str, ...]
Entry = tuple[str, Answer]

_COUNT = re.compile(r"""["']?(\d{1,4})(?:\.0+)?["']?""")
_LOOKS_DIVIDED = re.compile(r"[^\W\d]-[^\W\d]")


@dataclass(frozen=True)
class Gold:
    """The right answers for each word or line, of which any will do: divisions, or else counts."""

    name: str
    answers: dict[str, list[Answer]]
    divides: bool

    @classmethod
    def read(cls, path: PathLike) -> Self:
        """Rows of a word and its division (ma-ma), or of a word or a line and its count.

        Rows are known by what they hold, so a header, a title and other columns do no harm.
        """
        if not Path(path).is_file():
            raise SrstyloError(f"{path}: there is no such file; check the path of the gold file")
        rows = read_rows(normalize(decode(Path(path).read_bytes(), str(path))).lower())
        divided, counted = (
            {number: entry for number, row in rows.items() if (entry := parse(row))}
            for parse in (_divided, _counted)
        )
        # A list of divisions may well have a column of numbers too.
        divides = 2 * len(divided) > len(counted)
        entries = divided if divides else counted
        if not entries:
            raise SrstyloError(
                f"{path}: no row gives a word and then its division (mama, ma-ma) or its "
                "number of syllables; save two such columns as TSV or CSV"
            )
        _report_unread(path, rows, entries)
        answers: dict[str, list[Answer]] = {}
        for text, answer in dict.fromkeys(entries.values()):
            answers.setdefault(text, []).append(answer)
        return cls(Path(path).name, answers, divides)


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(map(plain, WRITTEN_WORD.findall(text)))


def _divided(row: Row) -> Entry | None:
    """Two cells with the same letters are a word and its division, whatever mark divides it."""
    seen: dict[str, tuple[str, ...]] = {}
    for cell in filter(None, map(plain_words, row)):
        if other := seen.get("".join(cell)):
            word, division = sorted([other, cell], key=len)
            return " ".join(word), division
        seen["".join(cell)] = cell
    return None


def _counted(row: Row) -> Entry | None:
    for at, count in enumerate(map(_COUNT.fullmatch, row)):
        text = ", ".join(row[:at]).replace('"', "").rstrip(",; ")
        # A number too large for its text is a frequency or a total.
        if count and WRITTEN_WORD.search(text) and int(count[1]) <= len(text):
            return text, int(count[1])
    return None


def _report_unread(path: PathLike, rows: Mapping[int, Row], entries: Mapping[int, Entry]) -> None:
    first = min(entries)
    # Above the first good row stand titles and the header, which divide no word.
    unread = [
        str(number)
        for number, row in rows.items()
        if number not in entries
        and any(
            map(WRITTEN_WORD.search, row) if number > first else map(_LOOKS_DIVIDED.search, row[1:])
        )
    ]
    if unread:
        note(
            f"{path}: left out line {listed(unread)}, having neither a count nor a division "
            "that joins back to its word"
        )
