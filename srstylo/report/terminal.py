"""A result in a terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import click

from srstylo.errors import printable
from srstylo.messages import as_sentences
from srstylo.report.locales import Locale
from srstylo.report.panels import GAP, Panel, panels
from srstylo.tables import Result, Table


def print_result(result: Result, locale: Locale, in_view: Collection[str] = ()) -> None:
    """The answer, the tables and the notes, each once. The notes `in_view` are not repeated."""
    tables, answer = result.summary_tables(), locale.text(result.summary)
    said = [locale.text(as_sentences([note])) for note in in_view]
    said += [answer, *re.split(r"(?<=\w\w\.) ", answer)]  # a caption may have a part of it
    _print_paragraph(answer)
    print_tables(_without(locale.table(table), said) for table in tables)
    notes = [note for note in result.notes_beside(tables) if note not in in_view]
    _print_paragraph(locale.text(as_sentences(notes)))
    if result.signature:
        print(result.signature)


def _without(table: Table, sentences: Iterable[str]) -> Table:
    caption = f" {table.caption} "
    for sentence in filter(None, sentences):
        caption = caption.replace(f" {sentence} ", " ")
    return replace(table, caption=caption.strip())


def _print_paragraph(text: str) -> None:
    if text:
        click.echo("\n".join([*_wrapped(printable(text), _room()), ""]))


def _room() -> int:
    """Only a terminal has a width: a file or a pipe gets every row on one line."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize


def print_tables(tables: Iterable[Table]) -> None:
    room = _room()
    for table in tables:
        click.secho(printable(table.title), bold=True)
        click.echo("\n\n".join("\n".join(_lines(panel)) for panel in panels(table, room)))
        for line in _wrapped(printable(table.caption), room) if table.caption else []:
            click.secho(line, dim=True)
        click.echo()


def _lines(panel: Panel) -> Iterator[str]:
    gap, widths = " " * GAP, panel.widths
    pads = [str.rjust if numeric else str.ljust for numeric in panel.numeric]
    for at, row in enumerate([panel.heads, *panel.rows]):
        wrapped = map(partial(_wrapped, at_hyphens=at == 0), row, widths)
        for cells in zip_longest(*wrapped, fillvalue=""):
            padded = (pad(cell, n) for pad, cell, n in zip(pads, cells, widths, strict=True))
            yield gap.join(padded).rstrip()
        if at == 0:
            yield "─" * len(gap.join(" " * width for width in widths))


def _wrapped(cell: str, width: int, at_hyphens: bool = False) -> list[str]:
    return [cell] if len(cell) <= width else textwrap.wrap(cell, width, break_on_hyphens=at_hyphens)
