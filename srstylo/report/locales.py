"""The language and script in which results, errors and notes are shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.messages import Wording
from srstylo.report.catalogue import serbian, serbian_plural
from srstylo.tables import Table, is_number, with_decimal_comma

LOCALES = ("en", "sr-Latn", "sr-Cyrl")

_spell = ContextVar[Callable[[str, str], str] | None]("spell", default=None)


@contextmanager
def options_spelt(spell: Callable[[str, str], str]) -> Iterator[None]:
    """Name each option as a front end does, by `spell(name, value)`. No value is ""."""
    token = _spell.set(spell)
    try:
        yield
    finally:
        _spell.reset(token)


@dataclass(frozen=True)
class Locale(Wording):
    """English, or Serbian in one of its scripts, by a name in `LOCALES`.

    `text` words a message of ours, and leaves the user's text as it is.
    """

    name: str = "en"

    def __post_init__(self) -> None:
        if self.name not in LOCALES:
            raise SrstyloError(
                "there is no locale {name!r}; choose en, sr-Latn or sr-Cyrl", name=self.name
            )

    @property
    def serbian(self) -> bool:
        return self.name != "en"

    @property
    def _cyrillic(self) -> bool:
        return self.name == "sr-Cyrl"

    def phrase(self, template: str, arguments: dict[str, Any]) -> str:
        own = serbian(template, self._cyrillic) if self.serbian else None
        return self._filled(own, arguments) or super().phrase(template, arguments)

    def plural(self, one: str, many: str, arguments: dict[str, Any]) -> str:
        own = serbian_plural(one, many, arguments["n"], self._cyrillic) if self.serbian else None
        return self._filled(own, arguments) or super().plural(one, many, arguments)

    def _filled(self, template: str | None, arguments: dict[str, Any]) -> str | None:
        """Nothing if a correction to the catalogue has spoilt the braces, so that no job fails."""
        with suppress(LookupError, ValueError, AttributeError):
            return template and super().phrase(template, arguments)
        return None

    def option(self, name: str, *value: Any) -> str:
        spell = _spell.get()
        return spell(name, "".join(map(str, value))) if spell else super().option(name, *value)

    def format_field(self, value: Any, format_spec: str) -> str:
        shown = super().format_field(value, format_spec)
        return self.number(shown) if is_number(value) else shown

    def number(self, shown: str) -> str:
        return with_decimal_comma(shown) if self.serbian else shown

    def table(self, table: Table) -> Table:
        if not self.serbian:
            return replace(table, caption=self.text(table.caption))
        columns = [one._replace(heading=self.text(one.heading)) for one in table.columns]
        rows = [list(map(self.text, row)) for row in table.rows]
        title, caption = self.text(table.title), self.text(table.caption)
        return replace(
            table,
            title=title,
            columns=columns,
            rows=rows,
            caption=caption,
            decimal_comma=True,
        )
