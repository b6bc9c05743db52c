"""What `corpus export` adds to TEI and CoNLL-U, so that a document reads back as it was.

Its id, author and plain fields stand in the format's own notes or comments. One more, which is
always there and so marks an export, holds as JSON whatever those could not.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from srstylo.corpus.documents import Document

MARK = "srstylo"
FIELD_COMMENT = "meta::"
SPACE_ESCAPES = {
    " ": r"\s",
    "\t": r"\t",
    "\n": r"\n",
    "\r": r"\r",
}  # those of Universal Dependencies

_PLAIN_NAME = re.compile(r"[^\W\d]\w*")
_CONTROL = re.compile(r"U\+([0-9A-F]{4})")  # a character that XML cannot hold
_SPACES = {escape: space for space, escape in SPACE_ESCAPES.items()}
_SPACES_AFTER = re.compile(r"SpacesAfter=([^|]*)")
_ESCAPE = re.compile(r"\\[stnr]|\\u([0-9a-fA-F]{4})")


def describe(document: Document) -> tuple[dict[str, str], str]:
    """The id, author and fields that are one tidy line of text, and JSON with all the others."""
    record = {**document.fields, "id": document.id, "author": document.author}
    plain = {name: it for name, it in record.items() if _is_plain(name, it)}
    rest = {name: it for name, it in record.items() if name not in plain}
    return plain, json.dumps(rest, default=str)


def _is_plain(name: str, value: object) -> bool:
    is_tidy = isinstance(value, str) and value.isprintable() and value == value.strip() != ""
    return is_tidy and bool(_PLAIN_NAME.fullmatch(name))


def _restored(plain: Mapping[str, str | None], rest: str, text: str) -> Document | None:
    try:
        record = {**json.loads(rest), **{name: it for name, it in plain.items() if it}}
    except (ValueError, TypeError, RecursionError):  # someone else's note of the same name
        return None
    id, author = record.pop("id", None), record.pop("author", None)
    return None if id is None else Document(str(id), text, author and str(author), record)


def from_tei(edition: Any, read: Callable[[], Document]) -> Document:
    """The document that was exported, or else the one that `read` makes of any TEI element."""
    about = "{*}teiHeader/{*}fileDesc"
    rest = edition.findtext(f"{about}/{{*}}notesStmt/{{*}}note[@type='{MARK}']")
    if rest is None:
        return read()
    notes = edition.iterfind(f"{about}/{{*}}notesStmt/{{*}}note[@type='field']")
    plain = {note.get("n", ""): note.text for note in notes}
    plain["id"] = edition.findtext(f"{about}/{{*}}publicationStmt/{{*}}idno")
    plain["author"] = edition.findtext(f"{about}/{{*}}titleStmt/{{*}}author")
    return _restored(plain, rest, _unedited_text(edition) or read().text) or read()


def _unedited_text(edition: Any) -> str:
    """The body with its own spacing, unless someone has since marked it up."""
    body = edition.find("{*}text/{*}body")
    if body is None or len(body) != len(body.findall("{*}p")):
        return ""
    pieces = [body.text]
    for paragraph in body:
        pieces.append(paragraph.text)
        for inner in paragraph:
            if not (control := _CONTROL.fullmatch(inner.get("n", ""))):
                return ""
            pieces += chr(int(control[1], 16)), inner.tail
        pieces.append(paragraph.tail)
    return "".join(filter(None, pieces))


def from_conllu(comments: Mapping[str, str], read: Document) -> Document:
    """The document that was exported, given its first comments and what any file's reader got."""
    if MARK not in comments:
        return read
    fields = (name for name in comments if name.startswith(FIELD_COMMENT))
    plain = {name.removeprefix(FIELD_COMMENT): comments.get(name) for name in fields}
    plain |= {"id": comments.get("newdoc id"), "author": comments.get("author")}
    lines = read.fields["conllu"]
    rows = [line.split("\t") for line in lines.split("\n") if line[:1].isdigit()]
    if any(cell != "_" for row in rows for cell in row[2:8]):
        return _restored({**plain, "conllu": lines}, comments[MARK], read.text) or read
    return _restored(plain, comments[MARK], "".join(_spaced(rows))) or read


def _spaced(rows: list[list[str]]) -> Iterator[str]:
    for row in rows:
        yield row[1]
        if spaces := _SPACES_AFTER.search(row[9]):
            yield _ESCAPE.sub(
                lambda it: chr(int(it[1], 16)) if it[1] else _SPACES[it[0]], spaces[1]
            )
        elif "SpaceAfter=No" not in row[9]:
            yield " "
