"""The language and script in which results, errors and notes are shown."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.messages import Wording
from srstylo.report.catalogue import serbian, serbian_plural
from srstylo.tables import Table, is_number, with_decimal_comma

LOCALES = ("en", "sr-Latn", "sr-Cyrl")

_WORD = re.compile(r"[^\W\d_]+")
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

    def spelt(self, words: str) -> str:
        return _WORD.sub(_in_cyrillic, words) if self._cyrillic else words

    def format_field(self, value: Any, format_spec: str) -> str:
        shown = super().format_field(value, format_spec)
        return self.number(shown) if is_number(value) else shown

    def number(self, shown: str) -> str:
        return with_decimal_comma(shown) if self.serbian else shown

    def table(self, table: Table) -> Table:
        if not self.serbian:
            return replace(table, caption=self.text(table.caption))
        columns = [one._replace(heading=self.text(one.heading)) for one in table.columns]
        ways = [self._spelt_cell if one.spelt else self.text for one in table.columns]
        rows = [[way(cell) for way, cell in zip(ways, row, strict=True)] for row in table.rows]
        title, caption = self.text(table.title), self.text(table.caption)
        return replace(
            table,
            title=title,
            columns=columns,
            rows=rows,
            caption=caption,
            decimal_comma=True,
        )

    def _spelt_cell(self, cell: Any) -> Any:
        return self.spelt(cell) if type(cell) is str else self.text(cell)


def _in_cyrillic(word: re.Match[str]) -> str:
    """Counted words are in lower case. Capitals are a label, such as CV or NOUN."""
    return word[0] if word[0].isupper() else _cyrillic_word(word[0])


@lru_cache(1 << 16)
def _cyrillic_word(word: str) -> str:
    from srstylo.text.transliteration.cyrillic import to_cyrillic

    return to_cyrillic(word)
