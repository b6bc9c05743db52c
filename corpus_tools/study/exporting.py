"""`export`: a corpus for other tools, in a form that srstylo reads back unchanged."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus_tools.records import CorpusLike, check_folder, documents_of, name_of, paths_of
from srstylo.corpus.documents import Document, Numbering, author_key
from srstylo.corpus.readers.sources import MANIFEST
from srstylo.errors import SrstyloError
from srstylo.files import PathLike, whole_output
from srstylo.progress import track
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
    """Write author folders, stylo's two sets or a CSV file. Only stylo takes a `test` corpus.

    A corpus that `split` wrote is both sets in one. With no `to`, the output's name decides.
    """
    to = to or ("csv" if Path(output).suffix.lower() == ".csv" else "folders")
    _check(to, test, separator, Path(output))
    corpus = list(corpus) if isinstance(corpus, Iterator) else corpus
    if to == "stylo" and test is None and paths_of(corpus):
        halves = [Path(name_of(corpus), f"{half}.jsonl") for half in ("train", "test")]
        corpus, test = halves if all(map(Path.is_file, halves)) else (corpus, None)
    with whole_output(output, paths_of(corpus, test)) as draft:
        if to == "csv":
            count = _write_csv(lambda: documents_of(corpus, reading), draft, separator or ",")
            return ExportResult({str(output): count})
        if to == "folders":
            count = _write_folder(documents_of(corpus, reading), draft, _FileNames().in_folders)
            return ExportResult({str(output): count})
        names, written = _FileNames(), {}
        for name, half in zip(_STYLO_SETS, [corpus, test], strict=True):
            if half is not None:
                count = _write_folder(documents_of(half, reading), draft / name, names.for_stylo)
                written[str(Path(output, name))] = count
        return ExportResult(written)


def _check(to: str, test: CorpusLike | None, separator: str | None, output: Path) -> None:
    if to not in FORMATS:
        raise SrstyloError(f"there is no export to '{to}'; choose {', '.join(FORMATS)}")
    if test is not None and to != "stylo":
        raise SrstyloError("only --to stylo takes a test corpus; export the two one at a time")
    if separator is not None and (to != "csv" or separator not in (",", ";")):
        raise SrstyloError("--separator is a comma or a semicolon, and only for --to csv")
    if to != "csv":
        check_folder(output)
    elif output.suffix.lower() != ".csv":
        raise SrstyloError(f"{output}: --to csv writes a table; give it a name ending in .csv")


class _FileNames:
    """File names that any system takes, and that differ in more than letter case."""

    def __init__(self) -> None:
        self._unique = Numbering("-", lambda name: name.upper().casefold()).unique
        self._authors: dict[str | None, str] = {None: self._unique("unknown")}

    def in_folders(self, document: Document) -> str:
        return self._unique(f"{self._author(document)}/{_safe(_stem(document))}") + ".txt"

    def for_stylo(self, document: Document) -> str:
        """stylo takes what stands before the first underscore for the author."""
        return self._unique(f"{self._author(document)}_{_safe(_stem(document))}") + ".txt"

    def _author(self, document: Document) -> str:
        key = author_key(document.author) if document.author else None
        if key not in self._authors:
            self._authors[key] = self._unique(_safe(str(document.author)))
        return self._authors[key]


def _stem(document: Document) -> str:
    last = document.id.rstrip("/").rpartition("/")[2]
    return re.sub(r"\.(?:txt|html?|xml|docx)$", "", last)


def _safe(name: str) -> str:
    words = re.sub(r"[\W_]+", lambda gap: " " if " " in gap[0] else "-", normalize(name))
    short = words.strip(" -").encode()[:_NAME_LENGTH].decode(errors="ignore").strip(" -")
    return f"{short or 'text'}-1" if not short or _RESERVED.fullmatch(short) else short


def _write_folder(
    documents: Iterable[Document], folder: Path, name: Callable[[Document], str]
) -> int:
    """One file a text, and a hidden list of all that a file's name cannot hold."""
    folder.mkdir(parents=True)
    about = {}
    for document in track(documents, "Writing"):
        path = folder / (relative := name(document))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(document.text.encode())
        about[relative] = {"id": document.id, "author": document.author, **document.fields}
    (folder / MANIFEST).write_text(json.dumps(about, ensure_ascii=False, default=str), "utf-8")
    return len(about)


def _write_csv(documents: Callable[[], Iterable[Document]], path: Path, separator: str) -> int:
    fields: dict[str, None] = {}
    count = width = 0
    for document in documents():
        fields |= dict.fromkeys(document.fields)
        count, width = count + 1, max(width, len(_cells(document.text)))
    texts = ["text", *(f"text ({number})" for number in range(2, width + 1))]
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark. Every cell is quoted, so
    # that an Excel which expects the other separator finds no formula inside one.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerow(map(escape_formula, ["id", "author", *fields, *texts]))
        for it in documents():
            values = (_cell(it.fields.get(name)) for name in fields)
            cells = (_cells(it.text) + [""] * width)[:width]
            writer.writerow(map(escape_formula, [it.id, it.author, *values, *cells]))
    return count


def _cells(text: str) -> list[str]:
    return [text] if len(text) <= 16_000 else _CELL.findall(text)


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
