"""Tables as an Excel workbook, in which text stays text."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any

from srstylo.errors import SrstyloError, printable
from srstylo.files import PathLike, whole_output
from srstylo.tables import Table, is_number

# Excel's limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL, _LONGEST_NAME = 1_048_576, 16_384, 32_767, 31
_TEXT = "@"
_ROWS_MEASURED = 200


def write_workbook(
    path: PathLike, tables: Sequence[Table], inputs: Iterable[PathLike] = (), *, shown: bool = False
) -> None:
    """Write each table on a sheet of its own, with the column heads in the first row.

    Args:
        path: The workbook's file.
        tables: The tables, whose titles name the sheets.
        inputs: Files that must not be overwritten.
        shown: Lay the tables out for a reader: formatted, under their titles, with their captions.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # A corpus's XML would fill the memory, and beside the output a sync client might hold it.
    with whole_output(path, inputs) as draft, TemporaryDirectory(ignore_cleanup_errors=True) as xml:
        book = Workbook(content := io.BytesIO(), {"tmpdir": xml})
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same tables, the same file
        style = cache(lambda **properties: book.add_format(properties))
        for table, name in zip(tables, _sheet_names(tables), strict=True):
            _check_size(table, path)
            _fill(book.add_worksheet(name), table, style, shown)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the system's own error, such as a full disk
        draft.write_bytes(content.getvalue())


def _check_size(table: Table, path: PathLike) -> None:
    if (
        len(table.rows) + 4 > _MOST_ROWS
        or len(table.columns) > _MOST_COLUMNS
        or any(isinstance(c, str) and len(c) > _LONGEST_CELL for row in table.rows for c in row)
    ):
        raise SrstyloError(
            "{path}: a table or a cell is too large for Excel; save it as CSV", path=path
        )


def _sheet_names(tables: Sequence[Table]) -> Iterator[str]:
    taken = {"history", ""}  # Excel keeps the first for itself
    for table in tables:
        title = " ".join(re.sub(r"[\[\]:*?/\\]", " ", printable(table.title)).split())
        for number in count(1):
            suffix = f" {number}" if number > 1 else ""
            name = (title[: _LONGEST_NAME - len(suffix)] + suffix).strip("' ")
            if name.lower() not in taken:
                taken.add(name.lower())
                yield name
                break


def _fill(sheet: Any, table: Table, style: Any, shown: bool) -> None:
    def write_text(row: int, column: int, text: str, **look: Any) -> None:
        text = text.encode("utf-8", "backslashreplace").decode()
        cell_style = style(num_format=_TEXT, **look)
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes this for its XML
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], cell_style)
        else:
            sheet.write_string(row, column, text, cell_style)

    top = 1 if shown else 0
    sample = table.head(_ROWS_MEASURED).cells()
    for at, (head, numeric) in enumerate(zip(table.headings, table.numeric(), strict=True)):
        width = max([len(head), *(len(row[at]) for row in sample)])
        # What someone types into a column of text, such as 1-2, must not turn into a date.
        typed = None if numeric else style(num_format=_TEXT)
        sheet.set_column(at, at, min(max(width + 3, 10), 60), typed)
        write_text(top, at, head, bold=True, bottom=1, align="right" if numeric else "left")
    sheet.freeze_panes(top + 1, 0)
    for row, values in enumerate(table.rows, top + 1):
        for at, value in enumerate(values):
            if not (is_number(value) and math.isfinite(value)):
                if value not in (None, ""):
                    write_text(row, at, str(value))
            elif shown:
                pattern = _pattern(value, table.columns[at].number_format(value))
                sheet.write_number(row, at, value, style(num_format=pattern))
            else:
                sheet.write_number(row, at, value)
    if shown:
        write_text(0, 0, table.title, bold=True)
        write_text(top + len(table.rows) + 2, 0, table.caption, italic=True)


def _pattern(value: float, number_format: str) -> str:
    """The pattern with which Excel shows a number as it is on screen."""
    shown = format(value, number_format).replace(",", "")
    digits, _, exponent = shown.rstrip("%").partition("e")
    decimals = len(digits.partition(".")[2])
    pattern = ("#,##0" if "," in number_format else "0") + f".{'0' * decimals}".rstrip(".")
    if shown.endswith("%"):
        return f"{pattern}%"
    return f"{pattern}E+00" if exponent else pattern
