"""Results as tables: said once, then shown in a terminal, a page, a notebook or a spreadsheet."""

import csv
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any

from srstylo.errors import require
from srstylo.files import PathLike, whole_output

if TYPE_CHECKING:
    import pandas

# What a spreadsheet would run as a formula. Apostrophes already there get one more, so that
# reading can take exactly one off.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def escape_formula(cell: Any) -> Any:
    """A CSV cell that a spreadsheet shows as text, whatever it starts with."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


@dataclass(frozen=True)
class Table:
    """Rows of plain values. `formats` maps a column to a format such as ".1%" for its numbers."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    formats: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""

    def cells(self) -> list[list[str]]:
        """The rows as they are shown to a reader."""
        formats = [self.formats.get(column) for column in self.columns]
        return [list(map(_shown, row, formats)) for row in self.rows]

    def numeric(self) -> list[bool]:
        """Which columns hold numbers, and so line up on the right."""
        return [
            any(isinstance(row[at], int | float) for row in self.rows)
            for at in range(len(self.columns))
        ]

    def to_frame(self) -> "pandas.DataFrame":
        return require("pandas", "all").DataFrame(list(self.rows), columns=list(self.columns))

    def to_csv(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
        with (
            whole_output(path, inputs) as draft,
            draft.open("w", encoding="utf-8-sig", newline="") as file,
        ):
            csv.writer(file).writerows(
                map(escape_formula, row) for row in [self.columns, *self.rows]
            )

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


def _shown(value: Any, number_format: str | None) -> str:
    if value is None:
        return "–"
    if isinstance(value, float):
        return format(value, number_format or ",.3f")
    if isinstance(value, int) and not isinstance(value, bool):
        return format(value, number_format or ",")
    return str(value)


class Result(ABC):
    """What a job returns. A subclass gives its tables and its JSON; every display follows."""

    signature: str = ""

    @abstractmethod
    def tables(self) -> list[Table]:
        """Everything a reader is shown, the main table first."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""

    def to_frame(self) -> "pandas.DataFrame":
        return self.tables()[0].to_frame()

    def _repr_html_(self) -> str:
        tables = "".join(table._repr_html_() for table in self.tables())
        return f"{tables}<p><code>{escape(self.signature)}</code></p>"
