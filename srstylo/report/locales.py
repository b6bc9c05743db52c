"""The language and script in which results, errors and notes are shown."""

import re
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from srstylo.errors import SrstyloError
from srstylo.messages import Wording
from srstylo.report.catalogue import serbian, serbian_plural
from srstylo.tables import Table, is_number, with_decimal_comma

LOCALES = ("en", "sr-Latn", "sr-Cyrl")

_WORD = re.compile(r"[^\W\d_]+")
_COMMAND = re.compile(r"`([^`]+)`")


class _FrontEnd(NamedTuple):
    option: Callable[[str, str], str]
    command: Callable[[str], str | None] | None
    offered: Container[str] | None
    file: Callable[[str], str] | None


_front_end = ContextVar[_FrontEnd | None]("front_end", default=None)
_running = ContextVar("running_locale", default="en")


@contextmanager
def options_spelt(
    spell: Callable[[str, str], str],
    command: Callable[[str], str | None] | None = None,
    offered: Container[str] | None = None,
    file: Callable[[str], str] | None = None,
) -> Iterator[None]:
    """Word advice as a front end does.

    Args:
        spell: Names an option, from its name and its value. No value is "".
        command: Names a command that a message has in backquotes, if it can.
        offered: The options that it has, if not all.
        file: Shortens a message's argument, if that is the path of a file of its own.
    """
    token = _front_end.set(_FrontEnd(spell, command, offered, file))
    try:
        yield
    finally:
        _front_end.reset(token)


@contextmanager
def in_locale(name: str) -> Iterator[None]:
    """Have the files that a job writes by itself follow this locale."""
    token = _running.set(name)
    try:
        yield
    finally:
        _running.reset(token)


def running_locale() -> "Locale":
    """That of the command or the page that started the job. In a program it is English."""
    return Locale(_running.get())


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
    def list_separator(self) -> str:
        """What parts the cells of a CSV that opens rightly in this computer's Excel."""
        if sys.platform == "win32":  # there Excel goes by the regional format, in any language
            import winreg

            with (
                suppress(OSError),
                winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key,
            ):
                return ";" if winreg.QueryValueEx(key, "sList")[0] == ";" else ","
        return ";" if self.serbian else ","

    @property
    def _cyrillic(self) -> bool:
        return self.name == "sr-Cyrl"

    def phrase(self, template: str, arguments: dict[str, Any]) -> str:
        own = serbian(template, self._cyrillic) if self.serbian else None
        return self._filled(own, arguments) or super().phrase(_commands_named(template), arguments)

    def plural(self, one: str, many: str, arguments: dict[str, Any]) -> str:
        own = serbian_plural(one, many, arguments["n"], self._cyrillic) if self.serbian else None
        return self._filled(own, arguments) or super().plural(one, many, arguments)

    def _filled(self, template: str | None, arguments: dict[str, Any]) -> str | None:
        """Nothing if a correction to the catalogue has spoilt the braces, so that no job fails."""
        with suppress(LookupError, ValueError, AttributeError):
            return template and super().phrase(_commands_named(template), arguments)
        return None

    def option(self, name: str, *value: Any) -> str:
        if front_end := _front_end.get():
            return front_end.option(name, "".join(map(str, value)))
        return super().option(name, *value)

    def aside(self, name: str, message: str) -> str:
        offered = (front_end := _front_end.get()) and front_end.offered
        return super().aside(name, message) if offered is None or name in offered else ""

    def spelt(self, words: str) -> str:
        return _WORD.sub(_in_cyrillic, words) if self._cyrillic else words

    def format_field(self, value: Any, format_spec: str) -> str:
        if type(value) is str and (front_end := _front_end.get()) and front_end.file:
            value = front_end.file(value)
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


def _commands_named(template: str) -> str:
    if "`" not in template or not (name := (front_end := _front_end.get()) and front_end.command):
        return template
    return _COMMAND.sub(lambda typed: name(typed[1]) or typed[0], template)


def _in_cyrillic(word: re.Match[str]) -> str:
    """Counted words are in lower case. Capitals are a label, such as CV or NOUN."""
    return word[0] if word[0].isupper() else _cyrillic_word(word[0])


@lru_cache(1 << 16)
def _cyrillic_word(word: str) -> str:
    from srstylo.text.transliteration.cyrillic import to_cyrillic

    return to_cyrillic(word)
