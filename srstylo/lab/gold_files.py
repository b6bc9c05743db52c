"""Reading lists of words that someone else has divided, or whose syllables they have counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from srstylo.errors import SrstyloError, listed, note
from srstylo.files import PathLike
from srstylo.syllables.running_text import WRITTEN_WORD
from srstylo.syllables.spelling import plain
from srstylo.text.decoding import decode
from srstylo.text.normalization.normalize import normalize

# A count, or the plain syllables of a division.
Answer = int | tuple[str, ...]
Row = tuple[str, Answer]

_CELL_BREAK = re.compile("[\t;,]")
_COUNT = re.compile(r"""[\t;,]\s*["']?(\d{1,4})(?:\.0+)?["']?\s*(?:[\t;,]|$)""")
_LOOKS_DIVIDED = re.compile(r"""\w["']?[\t;,]\s*["']?[^\W\d]+-[^\W\d]""")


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
        lines = normalize(decode(Path(path).read_bytes(), str(path))).lower().splitlines()
        lines = ["" if line.startswith("#") else line for line in lines]
        divided, counted = list(map(_divided, lines)), list(map(_counted, lines))
        # A list of divisions may well have a column of numbers too.
        divides = 2 * sum(map(bool, divided)) > sum(map(bool, counted))
        rows = divided if divides else counted
        if not any(rows):
            raise SrstyloError(
                f"{path}: no row gives a word and then its division (mama, ma-ma) or its "
                "number of syllables; save two such columns as TSV or CSV"
            )
        _report_unread(path, lines, rows)
        answers: dict[str, list[Answer]] = {}
        for entry, answer in dict.fromkeys(filter(None, rows)):
            answers.setdefault(entry, []).append(answer)
        return cls(Path(path).name, answers, divides)


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(map(plain, WRITTEN_WORD.findall(text)))


def _divided(line: str) -> Row | None:
    """Two cells with the same letters are a word and its division, whatever mark divides it."""
    seen: dict[str, tuple[str, ...]] = {}
    for cell in filter(None, map(plain_words, _CELL_BREAK.split(line))):
        if other := seen.get("".join(cell)):
            word, division = sorted([other, cell], key=len)
            return " ".join(word), division
        seen["".join(cell)] = cell
    return None


def _counted(line: str) -> Row | None:
    for count in _COUNT.finditer(line):
        entry = line[: count.start()]
        # A number too large for its entry is a frequency or a total.
        if WRITTEN_WORD.search(entry) and int(count[1]) <= len(entry):
            return entry.replace('"', "").strip(), int(count[1])
    return None


def _report_unread(path: PathLike, lines: list[str], rows: Sequence[Row | None]) -> None:
    first = next(at for at, row in enumerate(rows) if row)
    # Above the first good row stand titles and the header, which divide no word.
    unread = [
        str(at + 1)
        for at, (line, row) in enumerate(zip(lines, rows, strict=True))
        if not row and (WRITTEN_WORD if at > first else _LOOKS_DIVIDED).search(line)
    ]
    if unread:
        note(
            f"{path}: left out line {listed(unread)}, having neither a count nor a division "
            "that joins back to its word"
        )
