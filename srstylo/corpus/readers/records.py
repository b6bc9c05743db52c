"""Texts kept as records with named fields: JSON Lines, and the rows of a table."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.sources import ReadContext, Source, cause_of, is_blank
from srstylo.errors import SrstyloError, listed, option
from srstylo.messages import tr
from srstylo.text.normalization.normalize import normalize

# What people call the column in each role. Of two such columns, the earlier name wins.
_NAMES = {
    "text": "text, tekst, full text, ceo tekst, tekst clanka, content, sadrzaj, body, tekstovi",
    "author": "author, autor, authors, autori, autorka, author name, ime autora, autor teksta, "
    "pisac, writer, novinar, ime i prezime, potpis",
    "id": "id, oznaka, sifra",
    "work": "work, delo, djelo",
    "date": "date, datum, datum objave, published, date published, published at",
    "title": "title, naslov, headline",
    "section": "section, rubrika, category, kategorija",
    "url": "url, link",
}
_PLAIN = str.maketrans("čćšž_-", "ccsz  ", '"')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD]")
_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=1024)
def _plain(column: str) -> str:
    return " ".join(normalize(column).casefold().translate(_PLAIN).rstrip(": ").split())


def column_roles(columns: Sequence[str], reading: ReadContext) -> dict[str, str]:
    """The column for each role: text, author, id and so on."""
    free = {_plain(column): column for column in reversed(columns)}
    roles = {}
    for role, chosen in reading.columns.items():
        if _plain(chosen) in free:
            roles[role] = free.pop(_plain(chosen))
    for role, names in _NAMES.items():
        name = next((name for name in names.split(", ") if name in free), None)
        if name and role not in reading.columns:
            roles[role] = free[name]
    return roles


def check_columns(columns: Sequence[str], file: Source, where: str) -> None:
    """Refuse records without the text, or without a column that the user named."""
    roles = column_roles(columns, file.reading)
    for role in ["text", *file.reading.columns]:
        if role not in roles:
            found = listed([column[:30] for column in columns if column])
            raise file.error(
                tr(
                    "{where} has no '{role}', only: {found}; say which holds the {role2} with "
                    "{option}",
                    where=where,
                    role=file.reading.columns.get(role, tr(role)),
                    found=found,
                    columns=[column for column in columns if column],  # for a list to choose from
                    role2=tr(role),
                    option=option(f"{role}_column"),
                )
            )


def to_document(record: dict[str, Any], roles: dict[str, str], fallback_id: str) -> Document:
    """Turn a record into a document, whose fields are what is left of the record."""
    record.update({role: record.pop(column) for role, column in roles.items() if column in record})
    id, text, author = record.pop("id", None), record.pop("text", ""), record.pop("author", None)
    return Document(_name(id) or fallback_id, text or "", _name(author), record)


def _name(value: object) -> str | None:
    if value is None or value != value:  # NaN is how pandas writes a gap
        return None
    if isinstance(value, list):
        return " & ".join(filter(None, map(_name, value))) or None
    if isinstance(value, dict) and "name" in value:
        return _name(value["name"])
    return unicodedata.normalize("NFC", " ".join(str(value).split())) or None


def read_json(file: Source) -> Iterator[Document]:
    """A record on each line, or one list of them, whichever the file's ending."""
    lines = ((number, line) for number, line in enumerate(file.lines(), 1) if not is_blank(line))
    start = list(islice(lines, 2))
    if len(start) == 1 or (start and _opens_one_value(start[0][1].strip())):
        records = _records_in(_parsed(file.read_text(), file, 1), file)
        return _documents(enumerate(records, 1), file, tr("record"))
    return _documents(_records_on(chain(start, lines), file), file, tr("line"))


def _opens_one_value(line: str) -> bool:
    return line.startswith("[") or line.endswith(("[", "{"))


def _records_in(whole: Any, file: Source) -> list[Any]:
    """An API or an export often wraps its list: `{"articles": […]}`."""
    if isinstance(whole, dict) and "text" not in column_roles(list(whole), file.reading):
        lists = [it for it in whole.values() if isinstance(it, list) and it]
        whole = lists[0] if len(lists) == 1 and isinstance(lists[0][0], dict) else whole
    return whole if isinstance(whole, list) else [whole]


def _records_on(lines: Iterable[tuple[int, str]], file: Source) -> Iterator[tuple[int, Any]]:
    for number, line in lines:
        try:
            yield number, _parsed(line, file, number)
        except SrstyloError as error:
            file.damaged(cause_of(error, file.name))


def _parsed(text: str, file: Source, line: int) -> Any:
    parse = _parse_with_surrogates if "\\" in text and _SURROGATE_ESCAPE.search(text) else _parse
    try:
        # Files joined with `cat` or `copy` keep their byte-order marks.
        return parse(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise file.error(
            tr(
                "line {n} is not valid JSON ({error}); put one whole {{…}} on each line",
                n=line + getattr(error, "lineno", 1) - 1,
                error=getattr(error, "msg", tr("too deep or too long")),
            )
        ) from error


def _replace_surrogates(record: dict[str, Any]) -> dict[str, Any]:
    """A scraper that cuts an emoji in two leaves half a character, which no file can hold."""
    return {
        key: _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value
        for key, value in record.items()
    }


_parse = json.JSONDecoder(strict=False).decode
_parse_with_surrogates = json.JSONDecoder(strict=False, object_hook=_replace_surrogates).decode


def _documents(records: Iterable[tuple[int, Any]], file: Source, unit: str) -> Iterator[Document]:
    keys, roles = None, {}
    for number, record in records:
        if not isinstance(record, dict):
            file.damaged(
                tr(
                    '{unit} {number} is not a record; write {{"text": "…"}}',
                    unit=unit,
                    number=number,
                )
            )
            continue
        if (own_keys := tuple(record)) != keys:
            if keys is None:
                check_columns(own_keys, file, tr("{unit} {number}", unit=unit, number=number))
            keys, roles = own_keys, column_roles(own_keys, file.reading)
        text = record.get(roles.get("text")) or ""
        if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
            text = record[roles["text"]] = "\n".join(text)  # as scrapers gather it
        if isinstance(text, str):
            yield to_document(record, roles, f"{file.id}:{number}")
        else:
            file.damaged(
                tr(
                    "the text in {unit} {number} is not a string; put it in quotes",
                    unit=unit,
                    number=number,
                )
            )
