"""Reading lists of words that someone has divided, or whose syllables they have counted."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from srstylo.corpus.loading import sources_at
from srstylo.corpus.readers.sheets import Row, read_rows, read_sheets
from srstylo.errors import SrstyloError, listed, note, option
from srstylo.files import PathLike
from srstylo.syllables.spelling import plain
from srstylo.text.decoding import decode
from srstylo.text.normalization.normalize import normalize
from srstylo.text.words import WORD as WRITTEN_WORD

Division = tuple[str, ...]
Answer = int | Division
# One annotator's divisions of each word.
Annotation = dict[str, list[Division]]
Rows = Mapping[int, Row]

# The heads of a sheet that `sample_words` wrote. An annotator's column is "division: Ana".
WORD, DIVISION, CONTEXT, STRATUM, WEIGHT = "word", "division", "context", "stratum", "weight"
_IN_SERBIAN = {
    **dict.fromkeys(["reč", "riječ"], WORD),
    **dict.fromkeys(["podela", "podjela"], DIVISION),
    "kontekst": CONTEXT,
    "sloj": STRATUM,
    "težina": WEIGHT,
}

_COUNT = re.compile(r"""["']?(\d{1,4})(?:\.0+)?["']?""")
_LOOKS_DIVIDED = re.compile(r"[^\W\d]-[^\W\d]")
_BETWEEN_ALTERNATIVES = re.compile(r"[/,;]| ili | or ")


@dataclass(frozen=True)
class Gold:
    """The right answers for each word or line, of which any will do: divisions, or else counts.

    In a drawn sample, `weights` says how many words of the corpus each entry stands for.
    """

    name: str
    answers: dict[str, list[Answer]]
    divides: bool
    weights: dict[str, float] | None = None
    annotations: dict[str, Annotation] = field(default_factory=dict)

    @classmethod
    def read(cls, path: PathLike, columns: Sequence[str | int] = ()) -> Self:
        """Rows of a word and its division (ma-ma), or of a word or a line and its count.

        Columns are known by what they hold, so a title and other columns do no harm. Where several
        hold divisions, `columns` says which are the annotators'. Their majority is the answer.
        """
        sheet = _Sheet(path, _rows_of(path))
        counted = {n: entry for n, row in sheet.body.items() if (entry := _counted(row))}
        # A list of divisions may well have a column of numbers too.
        if 2 * len(sheet.alike) > len(counted) or (sheet.is_sample and DIVISION in sheet.roles):
            annotations = sheet.annotations(columns)
            answers = _majority(annotations)
            return cls(Path(path).name, answers, True, sheet.weights(answers), annotations)
        if not counted:
            raise _no_answers(path)
        sheet.report_unread(counted)
        answers = {}
        for text, count in dict.fromkeys(counted.values()):
            answers.setdefault(text, []).append(count)
        return cls(Path(path).name, answers, False, sheet.weights(answers))

    @staticmethod
    def shown(answer: Answer) -> str:
        return str(answer) if isinstance(answer, int) else "-".join(answer)


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(map(plain, WRITTEN_WORD.findall(text)))


def _rows_of(path: PathLike) -> Rows:
    """The normalised cells of a text file, or of a workbook's first sheet with answers."""
    if not Path(path).is_file():
        raise SrstyloError(
            "{path}: there is no such file; check the path of the gold file", path=path
        )
    if Path(path).suffix.lower() not in (".xlsx", ".xlsm"):
        return read_rows(normalize(decode(Path(path).read_bytes(), str(path))))
    sheets = [
        {n: [normalize(cell).strip() for cell in row] for n, row in enumerate(rows, 1) if any(row)}
        for rows in read_sheets(sources_at([path])[0]).values()
    ]
    return max(sheets, key=lambda rows: sum(map(bool, map(_alike, rows.values()))), default={})


class _Sheet:
    """`alike` has the rows in which several cells spell one word, and those cells by column."""

    def __init__(self, path: PathLike, rows: Rows) -> None:
        self.path = path
        self.alike = {n: cells for n, row in rows.items() if (cells := _alike(row))}
        above = [n for n in rows if n < min(self.alike, default=len(rows) + 1)]
        headed = [n for n in above if WORD in map(_role, rows[n]) and not _counted(rows[n])]
        top = headed[0] if headed else above[-1] if above and self.alike else 0
        self.heads = rows.get(top, [])
        self.roles = list(map(_role, self.heads))
        self.body = {n: row for n, row in rows.items() if n > top or not headed}
        self.is_sample = WEIGHT in self.roles and WORD in self.roles
        if CONTEXT in self.roles:  # which may be the word alone, and is then no answer
            for cells in self.alike.values():
                cells.pop(self.roles.index(CONTEXT), None)
            self.alike = {n: cells for n, cells in self.alike.items() if len(cells) > 1}

    def annotations(self, wanted: Sequence[str | int]) -> dict[str, Annotation]:
        if not self.alike:
            raise _no_answers(self.path)
        word_column, found = self._division_columns()
        chosen = [self._column(name) for name in wanted] or self._evident(found)
        annotations: dict[str, Annotation] = {}
        answered = set()
        for column in dict.fromkeys(chosen):
            if column == word_column or not any(column in cells for cells in self.alike.values()):
                raise SrstyloError(
                    "{path}: the column {column} has no divisions; choose {names}",
                    path=self.path,
                    column=self._name(column),
                    names=listed([*map(self._name, found)]),
                )
            name = self._name(column)
            own = annotations[f"{name} {column + 1}" if name in annotations else name] = {}
            for n, cells in self.alike.items():
                if column in cells and word_column in cells:
                    known = own.setdefault(" ".join(cells[word_column][0]), [])
                    known += [one for one in cells[column] if one not in known]
                    answered.add(n)
        mistyped = {
            n
            for n in answered
            if any(_cell(self.body[n], at) and at not in self.alike[n] for at in chosen)
        }
        blank = {n for n, row in self.body.items() if not any(_cell(row, at) for at in chosen)}
        if self.is_sample and blank:
            note(
                "{path}: {n:,} of {n2:,} words are not divided yet",
                path=self.path,
                n=len(blank),
                n2=len(self.body),
            )
        self.report_unread(answered | blank if self.is_sample else answered)
        if mistyped:
            lines = listed([*map(str, sorted(mistyped))])
            note(
                "{path}: left out a division that is not of its word, in line {lines}",
                path=self.path,
                lines=lines,
            )
        return annotations

    def _division_columns(self) -> tuple[int, list[int]]:
        """The word's column is the least divided. One that only repeats the word is no answer."""
        filled, divided = Counter[int](), Counter[int]()
        for cells in self.alike.values():
            least = min(len(answers[0]) for answers in cells.values())
            filled.update(cells.keys())
            divided.update(at for at, answers in cells.items() if len(answers[0]) > least)
        word = min(filled, key=lambda at: (2 * filled[at] < len(self.alike), divided[at], at))
        others = sorted(filled.keys() - {word})
        return word, [at for at in others if divided[at]] or [max(others, key=filled.__getitem__)]

    def _evident(self, found: list[int]) -> list[int]:
        """The columns to use when the user names none."""
        if all(_role(_cell(self.heads, at)) == DIVISION and ":" in self.heads[at] for at in found):
            return found
        if all(
            cells.get(at) == cells.get(found[0]) for cells in self.alike.values() for at in found
        ):
            return found[:1]
        raise SrstyloError(
            "{path}: the columns {names} all hold divisions; say which is the gold with {option}, "
            "or name each annotator's",
            path=self.path,
            names=listed([*map(self._name, found)]),
            option=option("gold_column"),
        )

    def _name(self, column: int) -> str:
        head = _cell(self.heads, column)
        return (
            (_role(head) == DIVISION and head.partition(":")[2].strip()) or head or str(column + 1)
        )

    def _column(self, wanted: str | int) -> int:
        key = normalize(str(wanted)).strip().lower()
        for at, head in enumerate(self.heads):
            if key in (head.lower(), self._name(at).lower()):
                return at
        if key.isdecimal() and int(key):
            return int(key) - 1
        names = listed([*map(self._name, self._division_columns()[1])])
        raise SrstyloError(
            "{path}: there is no column '{wanted}'; choose {names}",
            path=self.path,
            wanted=wanted,
            names=names,
        )

    def weights(self, answers: Mapping[str, object]) -> dict[str, float] | None:
        """Words with no answer hand their weight to the others of their stratum."""
        if not self.is_sample:
            return None
        strata: dict[str, dict[str, float]] = defaultdict(dict)
        for n, row in self.body.items():
            cell = dict(zip(self.roles, row, strict=False))
            if not (word := " ".join(plain_words(cell.get(WORD, "")))):
                continue
            weight = cell.get(WEIGHT, "").replace(",", ".")
            if not (re.fullmatch(r"(?i)\d{1,15}(\.\d+)?(e[+-]?\d\d?)?", weight) and float(weight)):
                raise SrstyloError(
                    "{path}: the weight in line {n} is no plain number above 0; mend it, or move "
                    "a word that was not drawn to another file",
                    path=self.path,
                    n=n,
                )
            strata[cell.get(STRATUM, "")][word] = float(weight)
        weights: dict[str, float] = {}
        for name, drawn in strata.items():
            if not (done := {word: drawn[word] for word in drawn if word in answers}):
                note(
                    "{path}: no word marked '{name}' is divided, so the scores leave them out",
                    path=self.path,
                    name=name,
                )
                continue
            scale = sum(drawn.values()) / sum(done.values())
            weights |= {word: weight * scale for word, weight in done.items()}
        return {entry: weights.get(" ".join(plain_words(entry)), 0.0) for entry in answers}

    def report_unread(self, read: set[int] | Mapping[int, object]) -> None:
        first = min(read, default=0)
        # Above the first good row stand titles and the header, which divide no word.
        unread = [
            str(n)
            for n, row in self.body.items()
            if n not in read
            and any(
                map(WRITTEN_WORD.search, row) if n > first else map(_LOOKS_DIVIDED.search, row[1:])
            )
        ]
        if unread:
            note(
                "{path}: left out line {names}, having neither a count nor a division that joins "
                "back to its word",
                path=self.path,
                names=listed(unread),
            )


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _role(head: str) -> str:
    name = head.partition(":")[0].strip().lower()
    return _IN_SERBIAN.get(name, name)


def _alike(row: Row) -> dict[int, list[Division]]:
    """Cells with the same letters are a word and its divisions, whatever mark divides them."""
    by_letters: dict[str, dict[int, list[Division]]] = defaultdict(dict)
    for at, cell in enumerate(row):
        if pieces := plain_words(cell):
            by_letters["".join(pieces)][at] = [pieces]
        if len(parts := _BETWEEN_ALTERNATIVES.split(cell.lower())) > 1:
            first, *others = map(plain_words, parts)
            if first and all("".join(other) == "".join(first) for other in others):
                by_letters["".join(first)].setdefault(at, [first, *others])
    cells = max(by_letters.values(), key=len, default={})
    # Two annotators' heads that differ only in a number are no word and its division.
    return cells if len(cells) > 1 and not any(":" in row[at] for at in cells) else {}


def _counted(row: Row) -> tuple[str, int] | None:
    for at, count in enumerate(map(_COUNT.fullmatch, row)):
        text = ", ".join(row[:at]).replace('"', "").rstrip(",; ").lower()
        # A number too large for its text is a frequency or a total.
        if count and WRITTEN_WORD.search(text) and int(count[1]) <= len(text):
            return text, int(count[1])
    return None


def _majority(annotations: Mapping[str, Annotation]) -> dict[str, list[Answer]]:
    """The divisions that most annotators give. In a tie, each of them is right."""
    votes: dict[str, Counter[Division]] = defaultdict(Counter)
    for annotation in annotations.values():
        for word, divisions in annotation.items():
            votes[word].update(divisions)
    return {
        word: [one for one in sorted(own) if own[one] == max(own.values())]
        for word, own in votes.items()
    }


def _no_answers(path: object) -> SrstyloError:
    return SrstyloError(
        "{path}: no row gives a word and then its division (mama, ma-ma) or its number of "
        "syllables; fill in two such columns, and save them as XLSX, CSV or TSV",
        path=path,
    )
