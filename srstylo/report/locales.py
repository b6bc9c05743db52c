"""The language and script in which results, errors and notes are shown."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.report.catalogue import Catalogue, entries
from srstylo.tables import Ours, Table, Verbatim, with_decimal_comma

LOCALES = ("en", "sr-Latn", "sr-Cyrl")


@dataclass(frozen=True)
class Locale:
    """English, or Serbian in one of its scripts, by a name in `LOCALES`."""

    name: str = "en"

    def __post_init__(self) -> None:
        if self.name not in LOCALES:
            raise SrstyloError(f"there is no locale {self.name!r}; choose en, sr-Latn or sr-Cyrl")

    @property
    def serbian(self) -> bool:
        return self.name != "en"

    def text(self, english: str) -> str:
        """A title, sentence, error or note of ours. The user's text within it is left alone."""
        if not self.serbian or isinstance(english, Verbatim):
            return english
        return _catalogue(self.name).translate(english)

    def number(self, shown: str) -> str:
        return with_decimal_comma(shown) if self.serbian else shown

    def cell(self, value: Any) -> Any:
        """A value that is the user's, unless it is marked as ours."""
        return self.text(value) if isinstance(value, Ours) else value

    def table(self, table: Table) -> Table:
        if not self.serbian:
            return table
        heads = [self.text(column) for column in table.columns]
        ours = [column in table.ours for column in table.columns]
        rows = [
            [
                self.text(value) if is_ours and isinstance(value, str) else self.cell(value)
                for value, is_ours in zip(row, ours, strict=False)
            ]
            for row in table.rows
        ]
        formats = {
            head: table.formats[column]
            for column, head in zip(table.columns, heads, strict=True)
            if column in table.formats
        }
        title, caption = self.text(table.title), self.text(table.caption)
        return Table(title, heads, rows, formats, caption, decimal_comma=True)


@cache
def _catalogue(name: str) -> Catalogue:
    return Catalogue(entries(), cyrillic=name == "sr-Cyrl")
