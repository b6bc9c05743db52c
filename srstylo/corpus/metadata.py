"""A table of fields that is kept beside a corpus, and joined to its texts."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from srstylo.corpus.documents import Document, author_key, is_missing, work_key
from srstylo.corpus.fields import field_key, field_value
from srstylo.corpus.readers.records import column_roles
from srstylo.corpus.readers.sheets import guess_delimiter, read_sheets
from srstylo.corpus.readers.sources import ReadContext, Source
from srstylo.errors import listed, note
from srstylo.messages import tr
from srstylo.tables import unescape_formula
from srstylo.text.normalization.normalize import normalize

_NAMES_A_FILE = re.compile(
    r"(?:(?:naziv|ime) )?(?:fajla?|datotek[ae])|file ?(?:name)?|path|putanja|(?:xml:?|doc ?)?id"
)
_ENDING = re.compile(r"\.(?:txt|md|xml|tei|docx?|odt|rtf|pdf|epub|x?html?|srt|vtt|conllu)$")
_PART = re.compile(r"[#:]\d+$")  # of a file with several texts, or of a text that was sliced
_HEADER_ROWS = 50

Row = dict[str, str]


class Metadata:
    """Rows that name a text by its id or file, or all the texts of an author, work or title."""

    def __init__(self, table: Source) -> None:
        self._table = table
        header, rows = _read(table)
        roles = {column: role for role, column in column_roles(header, ReadContext({})).items()}
        naming = [it for it in header if _NAMES_A_FILE.fullmatch(field_key(it))]
        self._key_columns = naming or [next(filter(None, header))]
        self._by = roles.get(self._key_columns[0], "id")
        if self._by not in ("author", "work", "title"):
            self._by = "id"
        self._rows: dict[str, Row] = {}
        self._by_tail: dict[str, set[str]] = defaultdict(set)
        for cells in rows:
            filled = {
                column: cell
                for column, cell in zip(header, cells, strict=False)
                if column and not is_missing(cell) and cell != "NA"
            }
            names = [filled.pop(column) for column in self._key_columns if column in filled]
            row = {roles.get(column, column): cell for column, cell in filled.items()}
            row.pop("text", None)
            for name in names:
                self._add(name, row)

    def _add(self, name: str, row: Row) -> None:
        key, *tails = self._keys(name)
        if self._rows.setdefault(key, row) != row:
            raise self._table.error(
                tr("two different rows are about {name}; keep one of them", name=name)
            )
        for tail in tails:
            self._by_tail[tail].add(key)

    def _keys(self, name: str) -> list[str]:
        """A name as it is compared. A path is followed by its ever shorter tails."""
        if self._by != "id":
            return [author_key(name) if self._by == "author" else work_key(name) or ""]
        parts = _ENDING.sub("", normalize(name).casefold()).replace("\\", "/").split("/")
        return ["/".join(parts[at:]) for at in range(len(parts))]

    def _key_of(self, name: str) -> str | None:
        """The row whose path ends this one, or that this one ends."""
        keys = self._keys(name)
        if key := next((key for key in keys if key in self._rows), None):
            return key
        longer = self._by_tail.get(keys[0], set())
        if len(longer) > 1:
            raise self._table.error(
                tr(
                    "{name} may be any of {names}; keep one row",
                    name=name,
                    names=listed(sorted(longer)),
                )
            )
        if not longer and self._by == "id" and _PART.search(name):
            return self._key_of(_PART.sub("", name))
        return next(iter(longer), None)

    def joined(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents with their rows' fields, which replace any of the same name."""
        without_row, folders = [], dict[str, str]()
        for document in documents:
            name = field_value(document, self._by) or ""
            if not (key := name and self._key_of(name)):
                without_row.append(document.id)
                yield document
                continue
            folder = name.rpartition("/")[0] if self._by == "id" else ""
            if folders.setdefault(key, folder) != folder:
                raise self._table.error(
                    tr(
                        "the row {key} fits a text in both {folders} and {folder}; write the "
                        "folder too, as in {name}",
                        key=key,
                        folders=folders[key],
                        folder=folder,
                        name=name,
                    )
                )
            yield _with_row(document, self._rows[key])
        if not folders:
            raise self._table.error(
                tr(
                    "its column {key_columns} names none of the texts ({names}); put their ids or "
                    "file names in a column called id",
                    key_columns=self._key_columns[0],
                    names=listed(without_row, 3),
                )
            )
        if without_row:
            note("{name} has no row for {names}", name=self._table.name, names=listed(without_row))


def _with_row(document: Document, row: Row) -> Document:
    replaced = set(map(field_key, row))
    fields = {name: it for name, it in document.fields.items() if field_key(name) not in replaced}
    fields |= row
    return Document(document.id, document.text, fields.pop("author", document.author), fields)


def _read(table: Source) -> tuple[list[str], list[list[str]]]:
    """The header, which may stand under a title, and the rows below it."""
    if table.is_folder or table.ending not in ("xlsx", "xlsm", "csv", "tsv", "tab", "txt"):
        raise table.error(tr("metadata is a table; save it as .xlsx or .csv"))
    rows = next(iter(read_sheets(table).values()), []) if "xls" in table.ending else _csv(table)
    rows = [[cell.strip() for cell in row] for row in rows]
    widths = [any(row) + sum(map(bool, row[1:])) for row in rows[:_HEADER_ROWS]]
    top = next((at for at, width in enumerate(widths) if width > max(max(widths) / 2, 1)), None)
    if top is None:
        raise table.error(
            tr("metadata needs a column that names the texts, and one for each field")
        )
    header, *rows = rows[top:]
    # R and pandas leave the column of row names without a heading.
    if not header[0] and any(row[0] and not row[0].isdigit() for row in rows if row):
        header[0] = "id"
    return header, rows


def _csv(table: Source) -> list[list[str]]:
    text = table.read_text()
    delimiter = guess_delimiter(text.splitlines()[:_HEADER_ROWS])
    lines = io.StringIO(text, newline="")
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        return [list(map(unescape_formula, row)) for row in reader if row[:1] != ["sep="]]
    except csv.Error as error:
        raise table.error(
            tr(
                "a quotation mark is out of place at or before line {line_num}; put the cell in "
                '"…" and double each " inside it',
                line_num=reader.line_num,
            )
        ) from error
