"""A corpus as a table for Excel, with a text in each row."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from srstylo.corpus.documents import Document
from srstylo.errors import note
from srstylo.messages import tr
from srstylo.tables import Table, escape_formula
from srstylo.workbooks import write_workbook

# Excel's cells hold 32,767 characters, of which an emoji is two.
_CELL = re.compile(r"(?s)[^\U00010000-\U0010ffff]{1,32000}(?![\U00010000-\U0010ffff])|.{1,16000}")


def write_csv(documents: Iterable[Document], path: Path, separator: str) -> None:
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark. Every cell is quoted, so
    # that an Excel which expects the other separator finds no formula inside one.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows(map(escape_formula, row) for row in _rows(documents, has_annotation=True))


def write_xlsx(documents: Iterable[Document], path: Path) -> None:
    header, *rows = _rows(documents, has_annotation=False)
    write_workbook(path, [Table(tr("Texts"), header, rows)])


def _rows(documents: Iterable[Document], has_annotation: bool) -> Iterator[list[Any]]:
    """The header, and then a row for each text. Reads the texts twice."""
    fields: dict[str, None] = {}
    width = 0
    for document in documents:
        fields |= dict.fromkeys(document.fields)
        width = max(width, len(_cells(document.text)))
    if "conllu" in fields and not has_annotation:
        del fields["conllu"]
        note("the tags and lemmas do not fit in a workbook; to keep them, export to .conllu")
    yield ["id", "author", *fields, "text", *(f"text ({at})" for at in range(2, width + 1))]
    for it in documents:
        values = (_cell(it.fields.get(name)) for name in fields)
        yield [it.id, it.author, *values, *(_cells(it.text) + [""] * width)[:width]]


def _cells(text: str) -> list[str]:
    return [text] if len(text) <= 16_000 else _CELL.findall(text)


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
