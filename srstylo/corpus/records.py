"""Texts kept as records with named parts: JSON Lines, and the rows of a table."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from srstylo.corpus.documents import Document
from srstylo.corpus.sources import Reading, Source, is_blank
from srstylo.errors import listed
from srstylo.text.normalization import normalize

# What people call each part. Where a table has two such columns, the earlier name wins.
_NAMES = {
    "text": "text, tekst, full text, ceo tekst, tekst clanka, content, sadrzaj, body, tekstovi",
    "author": "author, autor, authors, autori, autorka, author name, ime autora, autor teksta, "
    "pisac, writer, novinar, ime i prezime",
    "id": "id, oznaka, sifra",
    "work": "work, delo, djelo",
    "date": "date, datum",
    "title": "title, naslov",
    "section": "section, rubrika",
    "url": "url",
}
_PLAIN = str.maketrans("čćšž_-", "ccsz  ", '"')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=1024)
def _plain(column: str) -> str:
    return " ".join(normalize(column).casefold().translate(_PLAIN).rstrip(": ").split())


def parts_of(columns: Sequence[str], reading: Reading) -> dict[str, str]:
    """For each part of a document, the column that holds it."""
    free = {_plain(column): column for column in reversed(columns)}
    parts = {}
    for part, chosen in reading.columns.items():
        if _plain(chosen) in free:
            parts[part] = free.pop(_plain(chosen))
    for part, names in _NAMES.items():
        name = next((name for name in names.split(", ") if name in free), None)
        if name and part not in reading.columns:
            parts[part] = free[name]
    return parts


def names_author_and_text(columns: Sequence[str], reading: Reading) -> bool:
    return parts_of(columns, reading).keys() >= {"author", "text"}


def check_parts(columns: Sequence[str], file: Source, where: str) -> None:
    """Refuse records without the text, or without a column that the user named."""
    parts = parts_of(columns, file.reading)
    for part in ["text", *file.reading.columns]:
        if part not in parts:
            found = listed([column[:30] for column in columns if column])
            raise file.error(
                f"{where} has no '{file.reading.columns.get(part, part)}', only: {found}; "
                f"say which holds the {part} with --{part}-column"
            )


def to_document(record: dict[str, Any], parts: dict[str, str], fallback_id: str) -> Document:
    """Turn a record into a document, whose fields are what is left of the record."""
    known = {part: record.pop(column, None) for part, column in parts.items()}
    text, author, id = known.pop("text", ""), known.pop("author", None), known.pop("id", None)
    record.update((part, value) for part, value in known.items() if value is not None)
    return Document(_name(id) or fallback_id, text or "", _name(author), record)


def _name(value: object) -> str | None:
    if isinstance(value, list):
        value = " & ".join(map(str, value))
    name = "" if value is None or value != value else " ".join(str(value).split())  # NaN is none
    return unicodedata.normalize("NFC", name) or None


def read_jsonl(file: Source) -> Iterator[Document]:
    return _documents(_json_lines(file), file, "line")


def read_json(file: Source) -> Iterator[Document]:
    """A list of records, one record, or JSON Lines under the wrong ending."""
    try:
        content = json.loads(file.read_text().strip() or "[]")
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") == "Extra data":
            return read_jsonl(file)
        raise file.error(f"not valid JSON ({error}); mend it there") from error
    records = content if isinstance(content, list) else [content]
    return _documents(enumerate(map(_whole_characters, records), 1), file, "record")


def _json_lines(file: Source) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), 1):
        if is_blank(line):
            continue
        try:
            # Files joined with `cat` or `copy` keep their byte-order marks.
            record = _parse(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            raise file.error(
                f"line {number} is not valid JSON ({getattr(error, 'msg', 'too deep or long')}); "
                "put one whole {…} on each line, or rename a JSON list to .json"
            ) from error
        yield number, _whole_characters(record) if line.isascii() and "\\ud" in line else record


_parse = json.JSONDecoder(strict=False).decode


def _whole_characters(record: Any) -> Any:
    """A scraper that cuts an emoji in two leaves an escape that no file can hold."""
    if not isinstance(record, dict):
        return record
    return {
        key: _HALF_CHARACTER.sub("\ufffd", value) if isinstance(value, str) else value
        for key, value in record.items()
    }


def _documents(records: Iterable[tuple[int, Any]], file: Source, unit: str) -> Iterator[Document]:
    keys, parts = None, {}
    for number, record in records:
        if not isinstance(record, dict):
            raise file.error(f'{unit} {number} is not a record; write {{"text": "…"}}')
        if (own_keys := tuple(record)) != keys:
            if keys is None:
                check_parts(own_keys, file, f"{unit} {number}")
            keys, parts = own_keys, parts_of(own_keys, file.reading)
        document = to_document(record, parts, f"{file.id}:{number}")
        if not isinstance(document.text, str):
            raise file.error(f"the text in {unit} {number} is not a string; put it in quotes")
        yield document
