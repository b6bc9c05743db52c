"""`export`: a corpus for other tools, in a form that srstylo reads back unchanged."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus_tools.study.corpora import (
    InputCorpus,
    check_folder,
)
from srstylo.corpus.documents import Document, Numbering, author_key
from srstylo.corpus.loading import CorpusLike
from srstylo.corpus.readers.sources import MANIFEST
from srstylo.errors import SrstyloError, option
from srstylo.files import PathLike, whole_output
from srstylo.tables import Result, Table, escape_formula
from srstylo.text.normalization.normalize import normalize

FORMATS = ("folders", "stylo", "csv")
_STYLO_SETS = ("primary_set", "secondary_set")
_RESERVED = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d|com[¹²³]|lpt[¹²³]|readme")
_NAME_LENGTH = 50  # so that a path stays within Windows's 260 characters
# Excel's cells hold 32,767 characters, of which an emoji is two.
_CELL = re.compile(r"(?s)[^\U00010000-\U0010ffff]{1,32000}(?![\U00010000-\U0010ffff])|.{1,16000}")


@dataclass(repr=False)
class ExportResult(Result):
    written: dict[str, int]

    def tables(self) -> list[Table]:
        return [Table("Exported", ["To", "Texts"], list(self.written.items()))]

    def to_dict(self) -> dict[str, Any]:
        return {"written": self.written}


def export(
    corpus: CorpusLike,
    test: CorpusLike | None = None,
    *,
    output: PathLike,
    to: str | None = None,
    separator: str | None = None,
    **reading: Any,
) -> ExportResult:
    """Write a corpus for other tools, and return how many texts went where.

    Args:
        corpus: A path, several paths, or documents. `split`'s folder is both of stylo's sets.
        test: stylo's secondary set.
        output: A new folder, or a .csv file.
        to: "folders", "stylo" or "csv". By default the output's name decides.
        separator: A comma or a semicolon, for CSV.
        **reading: The options of `srstylo.read_corpus`.
    """
    to = to or ("csv" if Path(output).suffix.lower() == ".csv" else "folders")
    _check(to, test, separator, Path(output))
    sets = [InputCorpus(it, reading) for it in (corpus, test) if it is not None]
    paths = [path for it in sets for path in it.paths]
    if to == "stylo" and len(sets) == len(paths) == 1:
        halves = [Path(paths[0], f"{half}.jsonl") for half in ("train", "test")]
        if all(map(Path.is_file, halves)):
            sets = [InputCorpus(half, reading) for half in halves]
    names, written = _FileNames(), {}
    with whole_output(output, paths) as draft:
        if to == "csv":
            written[str(output)] = _write_csv(sets[0], draft, separator or ",")
        elif to == "folders":
            written[str(output)] = _write_folder(sets[0], draft, names, "/")
        else:
            for name, half in zip(_STYLO_SETS, sets, strict=False):
                count = _write_folder(half, draft / name, names, "_")
                written[str(Path(output, name))] = count
    return ExportResult(written)


def _check(to: str, test: CorpusLike | None, separator: str | None, output: Path) -> None:
    if to not in FORMATS:
        raise SrstyloError(f"there is no export to '{to}'; choose {', '.join(FORMATS)}")
    if test is not None and to != "stylo":
        raise SrstyloError(f"only {option('to', 'stylo')} takes a test corpus; export each alone")
    if separator is not None and (to != "csv" or separator not in (",", ";")):
        raise SrstyloError(f"{option('separator')} is , or ; and only for {option('to', 'csv')}")
    if to != "csv":
        check_folder(output)
    elif output.suffix.lower() != ".csv":
        raise SrstyloError(f"{output}: the export is a table; give it a name ending in .csv")


class _FileNames:
    """File names that any system takes, and that differ in more than letter case."""

    def __init__(self) -> None:
        self._unique = Numbering("-", lambda name: name.upper().casefold()).unique
        self._authors: dict[str | None, str] = {None: self._unique("unknown")}

    def path(self, document: Document, after_author: str) -> str:
        """`author/text.txt`, or `author_text.txt` as stylo expects."""
        key = author_key(document.author) if document.author else None
        if key not in self._authors:
            self._authors[key] = self._unique(_safe(str(document.author)))
        stem = re.sub(r"\.(?:txt|html?|xml|docx)$", "", document.id.rstrip("/").rpartition("/")[2])
        return self._unique(self._authors[key] + after_author + _safe(stem)) + ".txt"


def _safe(name: str) -> str:
    words = re.sub(r"[\W_]+", lambda gap: " " if " " in gap[0] else "-", normalize(name))
    short = words.strip(" -").encode()[:_NAME_LENGTH].decode(errors="ignore").strip(" -")
    return f"{short or 'text'}-1" if not short or _RESERVED.fullmatch(short) else short


def _write_folder(corpus: InputCorpus, folder: Path, names: _FileNames, after_author: str) -> int:
    """One file a text, and a hidden list of all that a file's name cannot hold."""
    folder.mkdir(parents=True)
    about = {}
    for document in corpus:
        path = folder / (relative := names.path(document, after_author))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(document.text.encode())
        about[relative] = {"id": document.id, "author": document.author, **document.fields}
    (folder / MANIFEST).write_text(json.dumps(about, ensure_ascii=False, default=str), "utf-8")
    return len(about)


def _write_csv(corpus: InputCorpus, path: Path, separator: str) -> int:
    fields: dict[str, None] = {}
    count = width = 0
    for document in corpus:
        fields |= dict.fromkeys(document.fields)
        count, width = count + 1, max(width, len(_cells(document.text)))
    texts = ["text", *(f"text ({number})" for number in range(2, width + 1))]
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark. Every cell is quoted, so
    # that an Excel which expects the other separator finds no formula inside one.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerow(map(escape_formula, ["id", "author", *fields, *texts]))
        for it in corpus:
            values = (_cell(it.fields.get(name)) for name in fields)
            cells = (_cells(it.text) + [""] * width)[:width]
            writer.writerow(map(escape_formula, [it.id, it.author, *values, *cells]))
    return count


def _cells(text: str) -> list[str]:
    return [text] if len(text) <= 16_000 else _CELL.findall(text)


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
