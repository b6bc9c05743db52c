"""Tables in a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

import click

from srstylo.errors import printable
from srstylo.tables import Table

_GAP = "  "


def print_tables(tables: Iterable[Table]) -> None:
    # Only a terminal has a width: a file or a pipe gets every row on one line.
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for table in tables:
        click.secho(printable(table.title), bold=True)
        click.echo("\n".join(_lines(table, room)))
        for line in _wrapped(printable(table.caption), room) if table.caption else []:
            click.secho(line, dim=True)
        click.echo()


def _lines(table: Table, room: int) -> Iterator[str]:
    rows = [[*map(printable, row)] for row in [table.columns, *table.cells()]]
    widths = _widths(rows, room - len(_GAP) * (len(table.columns) - 1))
    pads = [str.rjust if numeric else str.ljust for numeric in table.numeric()]
    for at, row in enumerate(rows):
        for cells in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            padded = (pad(cell, n) for pad, cell, n in zip(pads, cells, widths, strict=True))
            yield _GAP.join(padded).rstrip()
        if at == 0:
            yield "─" * len(_GAP.join(" " * width for width in widths))


def _widths(rows: list[list[str]], room: int) -> list[int]:
    """Columns narrow to fit, but never below their longest word: a table would sooner overflow."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    floors = [max(map(len, " ".join(column).split()), default=1) for column in columns]
    while sum(widths) > room:
        loosest = max(range(len(widths)), key=lambda at: widths[at] - floors[at])
        if widths[loosest] <= floors[loosest]:
            break
        widths[loosest] -= 1
    return widths


def _wrapped(cell: str, width: int) -> list[str]:
    if len(cell) <= width:
        return [cell]
    return textwrap.wrap(cell, width, break_long_words=False, break_on_hyphens=False)
