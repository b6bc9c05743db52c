"""Results as tables: said once, then shown in a terminal, a page, a notebook or a spreadsheet."""

import csv
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, Self

from srstylo.errors import require
from srstylo.files import PathLike, whole_output

if TYPE_CHECKING:
    import pandas

# What a spreadsheet would run as a formula. Apostrophes already there get one more, so that
# reading can take exactly one off.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_SWAPPED_MARKS = str.maketrans(",.", ".,")


class Ours(str):
    """Our own words in a cell, where the user's text is the rule. They are translated."""


class Verbatim(str):
    """The user's text as a heading, where our words are the rule. It is never translated."""

    def __str__(self) -> Self:
        return self  # Matplotlib calls str() on every label, which would drop the mark


def with_decimal_comma(number: str) -> str:
    """1,234.5 as Serbian writes it: 1.234,5."""
    return number.translate(_SWAPPED_MARKS)


def escape_formula(cell: Any) -> Any:
    """A CSV cell that a spreadsheet shows as text, whatever it starts with."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


@dataclass(frozen=True)
class Table:
    """Rows of plain values.

    `formats` maps a column to a format such as ".1%" for its numbers. `ours` names the columns
    whose cells are our own words, to be translated, and not the user's text.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    formats: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""
    ours: Collection[str] = ()
    decimal_comma: bool = False

    def head(self, rows: int) -> "Table":
        """The first rows, with a caption that says how many there are in all."""
        if len(self.rows) <= rows:
            return self
        cut = f"The first {rows:,} of {len(self.rows):,} rows."
        return replace(self, rows=self.rows[:rows], caption=f"{self.caption} {cut}".strip())

    def cells(self) -> list[list[str]]:
        """The rows as they are shown to a reader."""
        return [list(map(self._shown, row, self.columns)) for row in self.rows]

    def number_format(self, column: str, value: float) -> str:
        return self.formats.get(column) or (",.3f" if isinstance(value, float) else ",")

    def _shown(self, value: Any, column: str) -> str:
        if not is_number(value):
            return "–" if value is None else str(value)
        shown = format(value, self.number_format(column, value))
        return with_decimal_comma(shown) if self.decimal_comma else shown

    def numeric(self) -> list[bool]:
        """Which columns hold numbers, and so line up on the right."""
        return [any(is_number(row[at]) for row in self.rows) for at in range(len(self.columns))]

    def to_frame(self) -> "pandas.DataFrame":
        return require("pandas", "all").DataFrame(list(self.rows), columns=list(self.columns))

    def to_csv(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        """Save the table unrounded. With decimal commas, semicolons part the cells."""
        rows: Iterable[Iterable[Any]] = (
            map(escape_formula, row) for row in [self.columns, *self.rows]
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
            csv.writer(file, delimiter=";" if self.decimal_comma else ",").writerows(rows)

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
            f"<thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>{caption}"
        )


def said(notes: Iterable[str]) -> str:
    """Notes as the sentences of a caption."""
    return " ".join(f"{note[0].upper()}{note[1:]}." for note in notes)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


class Result(ABC):
    """What a job returns. A subclass gives its tables and its JSON; every display follows."""

    signature: str = ""

    @abstractmethod
    def tables(self) -> list[Table]:
        """Every table, whole, the main one first. These are what is saved for a paper."""

    def summary_tables(self) -> list[Table]:
        """What a terminal or a notebook shows. A long result gives fewer or shorter tables."""
        return self.tables()

    @property
    def is_summarised(self) -> bool:
        return type(self).summary_tables is not Result.summary_tables

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    def to_frame(self) -> "pandas.DataFrame":
        return self.tables()[0].to_frame()

    def _repr_html_(self) -> str:
        tables = "".join(table._repr_html_() for table in self.summary_tables())
        return f"{tables}<p><code>{escape(self.signature)}</code></p>"
