"""Tables in a terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest

import click

from srstylo.errors import printable
from srstylo.report.panels import GAP, Panel, panels
from srstylo.tables import Table


def print_tables(tables: Iterable[Table]) -> None:
    # Only a terminal has a width: a file or a pipe gets every row on one line.
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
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
