"""Results as tables: said once, then shown in a terminal, a page, a notebook or a spreadsheet."""

import csv
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from html import escape
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar

from srstylo.errors import collected_notes, require
from srstylo.files import PathLike, whole_output
from srstylo.messages import as_sentences, joined, plural

if TYPE_CHECKING:
    import pandas

    from srstylo.arrays import Floats

P = ParamSpec("P")
R = TypeVar("R")

# What a spreadsheet would run as a formula. Apostrophes already there get one more, so that
# reading can take exactly one off.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_SWAPPED_MARKS = str.maketrans(",.", ".,")


def with_decimal_comma(number: str) -> str:
    """1,234.5 as Serbian writes it: 1.234,5."""
    return number.translate(_SWAPPED_MARKS)


def escape_formula(cell: Any) -> Any:
    """A CSV cell that a spreadsheet shows as text, whatever it starts with."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


class Column(NamedTuple):
    """Programs and JSON know a column by its `key`, and readers by its `heading`.

    `format` is that of its numbers, such as ".1%". Text lines up on the left, unless `right`.
    A `spelt` column holds the texts' words in normalised Latin, which a Cyrillic result respells.
    A `marked` one is the hit of a concordance, on which its lines are aligned.
    """

    key: str
    heading: str
    format: str = ""
    right: bool = False
    spelt: bool = False
    marked: bool = False

    @classmethod
    def each(cls, names: Iterable[str], format: str = "", spelt: bool = False) -> "list[Column]":
        """A column for each of the user's names, which is both its key and its heading."""
        return [cls(_key(name), name, format, spelt=spelt) for name in names]

    def number_format(self, value: float) -> str:
        return self.format or (",.3f" if isinstance(value, float) else ",")


class ArrayRows(Sequence[list[Any]]):
    """Rows of some labels and then an array's numbers, which as lists take four times the room."""

    def __init__(self, labels: Sequence[Sequence[Any]], numbers: "Floats") -> None:
        self._labels, self._numbers = labels, numbers

    def __len__(self) -> int:
        return len(self._labels)

    def __getitem__(self, at: int | slice) -> list[Any]:
        if isinstance(at, slice):
            return [self[row] for row in range(len(self))[at]]
        return [*self._labels[at], *self._numbers[at].tolist()]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __repr__(self) -> str:
        return repr(self[:])


@dataclass(frozen=True, init=False)
class Table:
    """Rows of plain values under keyed columns.

    Args:
        title: What a reader calls the table.
        columns: A plain string, such as an author's name, is both key and heading.
        rows: A value for each column.
        formats: The formats of the columns that are given as plain strings.
        caption: What a reader needs to understand the table.
        name: What programs, pages and JSON call the table.
        decimal_comma: Show numbers as Serbian does.
        undivided: A row makes sense only whole, so a narrow page wraps its cells, however tightly.
    """

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    caption: str
    name: str
    decimal_comma: bool
    undivided: bool

    def __init__(
        self,
        title: str,
        columns: Iterable[Column | str],
        rows: Sequence[Sequence[Any]],
        formats: Mapping[str, str] | None = None,
        caption: str = "",
        *,
        name: str = "",
        decimal_comma: bool = False,
        undivided: bool = False,
    ) -> None:
        keyed = [
            Column(_key(one), one, (formats or {}).get(one, "")) if isinstance(one, str) else one
            for one in columns
        ]
        vars(self).update(title=title, columns=keyed, rows=rows, caption=caption)
        vars(self).update(name=name, decimal_comma=decimal_comma, undivided=undivided)

    @property
    def keys(self) -> list[str]:
        return [column.key for column in self.columns]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def column(self, key: str) -> list[Any]:
        """The values in the column with this key."""
        at = self.keys.index(key)
        return [row[at] for row in self.rows]

    def only(self, *keys: str) -> "Table":
        """The table with these columns alone, in this order."""
        kept = [self.keys.index(key) for key in keys]
        rows = [[row[at] for at in kept] for row in self.rows]
        return replace(self, columns=[self.columns[at] for at in kept], rows=rows)

    def without(self, *keys: str) -> "Table":
        return self.only(*(key for key in self.keys if key not in keys))

    def records(self) -> list[dict[str, Any]]:
        """The rows for JSON: each a mapping from key to value."""
        keys = self.keys
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    def indexed(self) -> dict[Any, dict[str, Any]]:
        """The rows for JSON, each under the value in its first column."""
        keys = self.keys[1:]
        return {first: dict(zip(keys, rest, strict=True)) for first, *rest in self.rows}

    def head(self, rows: int) -> "Table":
        """The first rows, with a caption that says how many there are in all."""
        if len(self.rows) <= rows:
            return self
        cut = plural(
            "The first {n:,} of {count:,} rows.",
            "The first {n:,} of {count:,} rows.",
            rows,
            count=len(self.rows),
        )
        caption = joined(filter(None, [self.caption, cut]), " ")
        return replace(self, rows=self.rows[:rows], caption=caption)

    def is_head_of(self, tables: Iterable[object]) -> bool:
        """Whether one of `tables` is this table with more rows."""
        return any(
            isinstance(whole, Table)
            and (whole.title, whole.columns) == (self.title, self.columns)
            and len(whole.rows) > len(self.rows)
            and whole.rows[: len(self.rows)] == self.rows
            for whole in tables
        )

    def cells(self) -> list[list[str]]:
        """The rows as they are shown to a reader."""
        return [list(map(self._shown, row, self.columns)) for row in self.rows]

    def _shown(self, value: Any, column: Column) -> str:
        if not is_number(value):
            return "–" if value is None else str(value)
        shown = format(value, column.number_format(value))
        return with_decimal_comma(shown) if self.decimal_comma else shown

    def numeric(self) -> list[bool]:
        """Which columns line up on the right, as those that hold numbers do."""
        return [
            column.right or any(is_number(row[at]) for row in self.rows)
            for at, column in enumerate(self.columns)
        ]

    def to_frame(self) -> "pandas.DataFrame":
        return require("pandas", "all").DataFrame(list(self.rows), columns=self.headings)

    def to_csv(self, path: PathLike, inputs: Iterable[PathLike] = (), separator: str = "") -> None:
        """Save the table unrounded. Cells are parted by commas, or with decimal commas by `;`."""
        separator = separator or (";" if self.decimal_comma else ",")
        rows: Iterable[Iterable[Any]] = (
            map(escape_formula, row) for row in chain([self.headings], self.rows)
        )
        if self.decimal_comma:
            rows = (
                (with_decimal_comma(str(cell)) if is_number(cell) else cell for cell in row)
                for row in rows
            )
        # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
        with (
            whole_output(path, inputs) as draft,
            draft.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file,
        ):
            csv.writer(file, delimiter=separator).writerows(rows)

    def _repr_html_(self) -> str:
        sides = ["right" if numeric else "left" for numeric in self.numeric()]

        def line(tag: str, cells: Sequence[str]) -> str:
            shown = (
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for side, cell in zip(sides, cells, strict=True)
            )
            return f"<tr>{''.join(shown)}</tr>"

        body = "".join(line("td", row) for row in self.cells())
        caption = f'<p class="caption">{escape(self.caption)}</p>' if self.caption else ""
        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead>{line('th', self.headings)}</thead><tbody>{body}</tbody></table>{caption}"
        )


def _key(name: str) -> str:
    """A plain string, since the name of one of our strategies is a message too."""
    return "".join(name)


def filled(tables: Iterable[Table]) -> list[Table]:
    """The tables that have rows. A name that comes again is numbered: zeta, zeta_2, zeta_3."""
    kept, seen = [], Counter[str]()
    for table in tables:
        seen[table.name] += 1
        if table.rows:
            number = seen[table.name]
            kept.append(replace(table, name=f"{table.name}_{number}") if number > 1 else table)
    return kept


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


class Result(ABC):
    """What a job returns: named tables, and its notes. Every display follows from them."""

    signature: str = ""
    notes: Sequence[str] = ()

    @property
    def summary(self) -> str:
        """The answer in words, with which the terminal and a report open."""
        return ""

    @abstractmethod
    def tables(self) -> list[Table]:
        """Every table, whole, the main one first. These are what is saved for a paper."""

    def table(self, name: str) -> Table:
        """The table with this name, which is the same in every release and locale."""
        named = {table.name: table for table in self.tables()}
        if name not in named:
            raise KeyError(f"{name!r} is none of {list(named)}")
        return named[name]

    def summary_tables(self) -> list[Table]:
        """What a terminal or a notebook shows. A long result gives fewer or shorter tables."""
        return self.tables()

    def sheets(self) -> list[Table]:
        """What a workbook gets. It has room for long tables, so it needs no excerpts of them."""
        return self.tables()

    @property
    def is_summarised(self) -> bool:
        return type(self).summary_tables is not Result.summary_tables

    def contents(self) -> dict[str, Any]:
        """The JSON but for signature and notes: by default, each table's rows under its name."""
        return {table.name: table.records() for table in self.tables()}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        signed = {"signature": self.signature} if self.signature else {}
        return {**signed, **self.contents(), "notes": list(self.notes)}

    def notes_beside(self, tables: Iterable[Table]) -> list[str]:
        """The notes to show with these tables, which are those that no caption of theirs has."""
        said = {part for table in tables for part in _parts(table.caption)}
        return [note for note in self.notes if note not in said]

    def to_frame(self) -> "pandas.DataFrame":
        return self.tables()[0].to_frame()

    def _repr_html_(self) -> str:
        tables = self.summary_tables()
        shown = [table._repr_html_() for table in tables]
        shown += [f"<p>{escape(as_sentences([note]))}</p>" for note in self.notes_beside(tables)]
        return f"{''.join(shown)}<p><code>{escape(self.signature)}</code></p>"


def keeps_notes(job: Callable[P, R]) -> Callable[P, R]:
    """Make every note raised during a job one of its result's `notes`, after the result's own."""

    @wraps(job)
    def noting(*arguments: P.args, **options: P.kwargs) -> R:
        with collected_notes() as raised:
            result = job(*arguments, **options)
        if isinstance(result, Result):
            vars(result)["notes"] = [*dict.fromkeys([*result.notes, *raised])]  # it may be frozen
        return result

    return noting


def _parts(message: object) -> Iterator[str]:
    """A message, and those that it was joined from."""
    if isinstance(message, str):
        yield message
        for part in getattr(message, "parts", ()):
            yield from _parts(part)
