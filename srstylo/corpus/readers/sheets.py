"""Delimited tables, and corpora with a text in each row: CSV, TSV and Excel workbooks."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, count, islice, takewhile
from typing import Any

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.records import check_columns, column_roles, to_document
from srstylo.corpus.readers.sources import ReadContext, Source, is_blank
from srstylo.messages import tr
from srstylo.tables import unescape_formula
from srstylo.text.codepage import UPPER

# How far down the header may stand, below a title and notes.
_HEADER_ROWS = 50
_LONGEST_HEADING = 100
_MOST_COLUMNS = 500
# The first is for a single column, whose commas belong to the text.
_DELIMITERS = "\x1f,;\t|"
# How R, pandas, Excel and databases write that they know no author.
_MISSING_VALUES = {"NA", "N/A", "#N/A", "NaN", "nan", "None", "NULL", "null"}
# A name or an id.
_ROW_START = re.compile(rf"[{UPPER}\d][\w.-]*(?: [{UPPER}][\w.-]*){{0,3}}")

Row = list[str]


def _divided(rows: list[Row]) -> int:
    return sum(len(row) > 1 for row in rows)


def guess_delimiter(
    lines: Sequence[str], delimiters: str = "\t;,", score: Callable[[list[Row]], Any] = _divided
) -> str:
    """The delimiter whose rows score best: by default, the one that divides the most lines.

    Of equals the first wins. `csv.Sniffer` is misled by the commas in prose.
    """
    return max(delimiters, key=lambda it: score([line.split(it) for line in lines]))


def read_rows(text: str, delimiters: str = "\t;,") -> dict[int, Row]:
    """The cells of a list with a row on each line, by line number. A # starts a comment line."""
    lines = ["" if line.lstrip().startswith("#") else line for line in text.splitlines()]
    delimiter = guess_delimiter(lines, delimiters)
    rows = (list(map(str.strip, _cells(line, delimiter))) for line in lines)
    return {number: row for number, row in enumerate(rows, 1) if any(row)}


def _cells(line: str, delimiter: str) -> Row:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:  # the quotation marks belong to the text
        return line.split(delimiter)


def read_csv(file: Source) -> Iterator[Document]:
    """Rows divided by commas, semicolons, tabs or bars: whichever makes sense of the header."""
    csv.field_size_limit(limits.WHOLE_BYTES)
    blocks = file.blocks()
    start = list(_lines([next(blocks, "")]))
    if not start:
        return
    top = start[:_HEADER_ROWS]

    def sense(rows: list[Row]) -> tuple[Any, ...]:
        """A header with no name that we know is still divided, to list its columns."""
        score, at = _header(rows, file.reading)
        return score, at, len(rows[-at]) * (not any(score))

    delimiter = guess_delimiter(top, _DELIMITERS, sense)
    header = top[-_header([line.split(delimiter) for line in top], file.reading)[1]]
    # Programs that write tabs often quote nothing, and a text may well open with a quotation.
    is_bare = delimiter == "\t" and not _is_quoted(start)
    reader = csv.reader(
        chain(start, _lines(blocks)),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL,
        skipinitialspace=f"{delimiter} " in header,
        strict=True,
    )

    def rows() -> Iterator[Row]:
        last_line = 0
        for row in reader:
            if reader.line_num > last_line + 1 and _holds_other_rows(row, delimiter):
                file.damaged(
                    tr(
                        "the quotation mark in line {n} takes in the rows down to line "
                        '{line_num}; put the text in "…" and double each " inside it',
                        n=last_line + 1,
                        line_num=reader.line_num,
                    )
                )
            else:
                yield list(map(unescape_formula, row))
            last_line = reader.line_num

    try:
        yield from _documents(rows(), file, file.id)
    except csv.Error as error:
        raise file.error(
            tr(
                "a quotation mark is out of place at or before line {line_num} ({error}); put the "
                'text in "…" and double each " inside it',
                line_num=reader.line_num,
                error=error,
            )
        ) from error


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block, newline="") for block in blocks)


def _holds_other_rows(row: Row, delimiter: str) -> bool:
    """Whether the further lines of a cell are rows, which an unclosed quotation has taken in."""
    for column, cell in enumerate(row):
        if column and "\n" in cell and _ROW_START.match(cell, cell.index("\n") + 1):
            lines = [line.split(delimiter) for line in cell.split("\n")[1:]]
            if [*map(len, lines)] != [len(row)] * (len(lines) - 1) + [column + 1]:
                return False
            # Prose has commas too, but with a space after them.
            return all(_ROW_START.fullmatch(it[0]) and it[column][:1].isalpha() for it in lines)
    return False


def _is_quoted(lines: list[str]) -> bool:
    try:
        rows = csv.reader(lines, delimiter="\t", strict=True)
        return not any(_holds_other_rows(row, "\t") for row in rows)
    except csv.Error as error:
        # A sample of a long file may well end inside a cell.
        return "end of data" in str(error) and sum(map(len, lines)) > limits.MB // 4


def _header(rows: Iterable[Row], reading: ReadContext) -> tuple[tuple[int, ...], int]:
    """The score and negated index of the row most like a header, so that the best is greatest."""
    scores: list[tuple[tuple[int, ...], int]] = []
    for at, row in enumerate(rows):
        headings = [cell for cell in row[:_MOST_COLUMNS] if 0 < len(cell) < _LONGEST_HEADING]
        roles = column_roles(headings, reading)
        if "author" in roles and "text" in roles:
            return (2,), -at
        scores.append((("text" in roles, len(roles), len(headings) if roles else 0), -at))
    return max(scores)


def read_xlsx(file: Source) -> Iterator[Document]:
    """Every visible sheet that has a text column."""
    sheets = read_sheets(file)
    tables = {name: rows for name, rows in sheets.items() if _has_text(rows, file.reading)}
    for name, rows in (tables or sheets).items():
        yield from _documents(iter(rows), file, f"{file.id}:{name}" if len(tables) > 1 else file.id)
    for name in sheets:
        if name not in tables:
            file.reading.leave_out(
                tr("sheet {name} of {name2}", name=name, name2=file.name),
                tr("it has no text column"),
            )


def read_sheets(file: Source) -> dict[str, list[Row]]:
    from srstylo.corpus.readers.watched import read_watched

    return read_watched(_sheets, file)  # two cells in far corners make a table of billions


def _sheets(file: Source) -> dict[str, list[Row]]:
    import python_calamine as calamine

    from srstylo.corpus.readers.archives import opened

    with opened(file, tr("Excel workbook")) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_size(file.name, unpacked, limits.WHOLE_BYTES)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.read_bytes()))
        return {
            about.name: rows
            for about in book.sheets_metadata
            if about.visible == calamine.SheetVisibleEnum.Visible
            and (rows := _rows(book.get_sheet_by_name(about.name, load_merged_cells=True)))
        }
    except calamine.CalamineError as error:
        raise file.error(
            tr("not a readable workbook ({error}); save it again as .xlsx", error=error)
        ) from error


def _rows(sheet: Any) -> list[Row]:
    if not sheet.height:
        return []
    rows = [list(map(_cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    # An author's name is often one cell, merged down the rows of their texts.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _cell_text(cell: object) -> str:
    """A cell as its user would have typed it."""
    if isinstance(cell, date):
        return cell.isoformat()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _has_text(rows: list[Row], reading: ReadContext) -> bool:
    return any("text" in column_roles(row, reading) for row in rows[:_HEADER_ROWS])


def _documents(rows: Iterator[Row], file: Source, prefix: str) -> Iterator[Document]:
    filled = ((number, row) for number, row in enumerate(rows, 1) if not all(map(is_blank, row)))
    start = list(islice(filled, _HEADER_ROWS))
    if not start:
        return
    top, header = start[-_header((row for _, row in start), file.reading)[1]]
    columns = _distinct([cell.strip() for cell in header])
    check_columns(columns, file, tr("the header (row {top})", top=top))
    roles = column_roles(columns, file.reading)
    text, author = roles["text"], roles.get("author", "")
    # An Excel cell holds 32,767 characters, so a longer text goes on in "text (2)" and so on.
    continuations = list(takewhile(columns.__contains__, (f"{text} ({n})" for n in count(2))))
    for number, row in chain(start, filled):
        if number <= top or row == header:
            continue
        if not all(map(is_blank, row[len(columns) :])):
            file.damaged(
                tr(
                    'row {number} has more cells than the header; put "…" around a text that '
                    "holds the separator",
                    number=number,
                )
            )
            continue
        record = {column: cell for column, cell in zip(columns, row, strict=False) if cell}
        record.pop("", None)
        if record.get(author) in _MISSING_VALUES:
            del record[author]
        for column in continuations:
            record[text] = record.get(text, "") + record.pop(column, "")
        yield to_document(record, roles, f"{prefix}:{number}")


def _distinct(columns: list[str]) -> list[str]:
    """A second column of the same name must not overwrite the first."""
    first: dict[str, int] = {}
    return [
        f"{column} {at + 1}" if column and first.setdefault(column, at) < at else column
        for at, column in enumerate(columns)
    ]
