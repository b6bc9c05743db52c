"""The language and script in which results, errors and notes are shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from srstylo.errors import SrstyloError, respell_options
from srstylo.messages import Translatable
from srstylo.report.catalogue import Catalogue, entries
from srstylo.tables import Table, Verbatim, with_decimal_comma

LOCALES = ("en", "sr-Latn", "sr-Cyrl")

_spell = ContextVar[Callable[[str, str], str] | None]("spell", default=None)


@contextmanager
def options_spelt(spell: Callable[[str, str], str]) -> Iterator[None]:
    """Have tables and pages name each option as a front end does, by `spell(name, value)`."""
    token = _spell.set(spell)
    try:
        yield
    finally:
        _spell.reset(token)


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
        if isinstance(english, Verbatim):
            return english
        text = _catalogue(self.name).translate(english) if self.serbian else english
        return respell_options(text, spell) if "`" in text and (spell := _spell.get()) else text

    def number(self, shown: str) -> str:
        return with_decimal_comma(shown) if self.serbian else shown

    def cell(self, value: Any) -> Any:
        """A value that is the user's, unless it is marked as ours."""
        return self.text(value) if isinstance(value, Translatable) else value

    def table(self, table: Table) -> Table:
        if not self.serbian:
            return replace(table, caption=self.text(table.caption))
        columns = [one._replace(heading=self.text(one.heading)) for one in table.columns]
        ours = [heading in table.ours for heading in table.headings]
        rows = [
            [
                self.text(value) if is_ours and isinstance(value, str) else self.cell(value)
                for value, is_ours in zip(row, ours, strict=False)
            ]
            for row in table.rows
        ]
        title, caption = self.text(table.title), self.text(table.caption)
        return replace(
            table,
            title=title,
            columns=columns,
            rows=rows,
            caption=caption,
            ours=(),
            decimal_comma=True,
        )


@cache
def _catalogue(name: str) -> Catalogue:
    return Catalogue(entries(), cyrillic=name == "sr-Cyrl")
