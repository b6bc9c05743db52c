"""Tables in a terminal."""

import sys
from collections.abc import Iterable
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from srstylo.errors import printable
from srstylo.tables import Table


def print_tables(tables: Iterable[Table]) -> None:
    # Only a terminal has a width: a file or a pipe gets every row on one line.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    for table in tables:
        console.print(Text(printable(table.title), "bold"))
        console.print(_drawn(table))
        if table.caption:
            console.print(Text(printable(table.caption), "dim"))
        console.print()


def _drawn(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, numeric in zip(table.columns, table.numeric(), strict=True):
        side: Literal["right", "left"] = "right" if numeric else "left"
        drawn.add_column(Text(printable(column)), justify=side, overflow="fold")
    for row in table.cells():
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    return drawn
