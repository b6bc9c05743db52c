"""`export`: a corpus for other tools, in a form that srstylo reads back unchanged."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from corpus_tools.records import write_jsonl
from corpus_tools.study.corpora import InputCorpus, check_folder
from corpus_tools.study.linguistic_formats import as_conllu, as_tei, as_vertical
from corpus_tools.study.sheet_formats import write_csv, write_xlsx
from srstylo.corpus.documents import Document, Numbering, author_key
from srstylo.corpus.loading import CorpusLike
from srstylo.corpus.readers.sources import MANIFEST
from srstylo.errors import SrstyloError, note, option
from srstylo.files import PathLike, whole_output
from srstylo.messages import tr
from srstylo.report.locales import running_locale
from srstylo.tables import Column, Result, Table, keeps_notes
from srstylo.text.normalization.normalize import normalize
from srstylo.text.transliteration.latin import script_of, to_latin

# Each format with the endings of its files. The first two are folders.
FORMATS: dict[str, tuple[str, ...]] = {
    "folders": (),
    "stylo": (),
    "csv": (".csv",),
    "xlsx": (".xlsx",),
    "jsonl": (".jsonl",),
    "tei": (".xml", ".tei"),
    "conllu": (".conllu",),
    "vertical": (".vert", ".vrt"),
}
_STYLO_SETS = ("primary_set", "secondary_set")
_RESERVED = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d|com[¹²³]|lpt[¹²³]|readme")
_NAME_LENGTH = 50  # so that a path stays within Windows's 260 characters


@dataclass(repr=False)
class ExportResult(Result):
    written: dict[str, int]

    def tables(self) -> list[Table]:
        columns = [Column("output", tr("To")), Column("texts", tr("Texts"))]
        return [Table(tr("Exported"), columns, list(self.written.items()), name="written")]

    def contents(self) -> dict[str, Any]:
        return {"written": self.written}


@keeps_notes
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
        output: A new folder, or a .csv, .xlsx, .jsonl, .xml, .conllu or .vert file.
        to: "folders", "stylo", "csv", "xlsx", "jsonl", "tei", "conllu" or "vertical". By default
            the output's name decides.
        separator: A comma or a semicolon, for CSV. By default, what this computer's Excel expects.
        **reading: The options of `srstylo.read_corpus`.
    """
    ending = Path(output).suffix.lower()
    to = to or next((name for name, endings in FORMATS.items() if ending in endings), "folders")
    _check(to, test, separator, Path(output))
    sets = [InputCorpus(it, reading) for it in (corpus, test) if it is not None]
    with whole_output(output, [path for it in sets for path in it.inputs]) as draft:
        if to == "stylo":
            sets = _halves(sets[0], reading) if test is None else sets
            _write_stylo(sets, draft)
        else:
            _write(sets[0], draft, to, separator or running_locale().list_separator)
    places = [Path(output, name) for name in _STYLO_SETS] if to == "stylo" else [output]
    return ExportResult({str(place): it.count for place, it in zip(places, sets, strict=False)})


def _check(to: str, test: CorpusLike | None, separator: str | None, output: Path) -> None:
    if to not in FORMATS:
        raise SrstyloError(
            "there is no export to '{to}'; choose {names}", to=to, names=", ".join(FORMATS)
        )
    if test is not None and to != "stylo":
        raise SrstyloError(
            "only {option} takes a test corpus; export each alone", option=option("to", "stylo")
        )
    if separator is not None and (to != "csv" or separator not in (",", ";")):
        raise SrstyloError(
            "{option} is , or ; and only for {option2}",
            option=option("separator"),
            option2=option("to", "csv"),
        )
    if not FORMATS[to]:
        check_folder(output, [endings[0] for endings in FORMATS.values() if endings])
    elif output.suffix.lower() not in FORMATS[to]:
        ending = FORMATS[to][0]
        raise SrstyloError(
            "{output}: the export is one file; give it a name ending in {ending}",
            output=output,
            ending=ending,
        )


def _write(corpus: InputCorpus, path: Path, to: str, separator: str) -> None:
    match to:
        case "folders":
            _write_folder(corpus, path, _FileNames(), "/")
        case "csv":
            write_csv(corpus, path, separator)
        case "xlsx":
            write_xlsx(corpus, path)
        case "jsonl":
            write_jsonl(corpus, path)
        case "tei":
            _write_text(as_tei(corpus, path.stem), path)
        case "conllu":
            _write_text(as_conllu(corpus), path)
        case "vertical":
            _write_text(as_vertical(corpus), path)


def _write_text(pieces: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(pieces)


def _halves(corpus: InputCorpus, reading: dict[str, Any]) -> list[InputCorpus]:
    """The two sets in a folder that `split` wrote, or else the corpus itself."""
    halves = [Path(path, f"{half}.jsonl") for path in corpus.paths for half in ("train", "test")]
    is_split = len(halves) == 2 and all(map(Path.is_file, halves))
    return [InputCorpus(half, reading) for half in halves] if is_split else [corpus]


def _write_stylo(sets: list[InputCorpus], folder: Path) -> None:
    scripts = {script_of(document.text) for half in sets for document in half} - {None}
    has_two_scripts = len(scripts) > 1 or "mixed" in scripts
    if has_two_scripts:
        note("all the texts are written in Latin, since stylo would tell them apart by script")
    names = _FileNames()
    for name, half in zip(_STYLO_SETS, sets, strict=False):
        _write_folder(_in_latin(half) if has_two_scripts else half, folder / name, names, "_")


def _in_latin(documents: Iterable[Document]) -> Iterator[Document]:
    for it in documents:
        fields = {**it.fields, "script": "latin"} if "script" in it.fields else it.fields
        yield replace(it, text=to_latin(it.text), fields=fields)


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
        stem = re.sub(
            r"\.(?:txt|html?|xml|docx|odt|rtf|pdf|epub)$",
            "",
            document.id.rstrip("/").rpartition("/")[2],
        )
        return self._unique(self._authors[key] + after_author + _safe(stem)) + ".txt"


def _safe(name: str) -> str:
    words = re.sub(r"[\W_]+", lambda gap: " " if " " in gap[0] else "-", normalize(name))
    short = words.strip(" -").encode()[:_NAME_LENGTH].decode(errors="ignore").strip(" -")
    return f"{short or 'text'}-1" if not short or _RESERVED.fullmatch(short) else short


def _write_folder(
    corpus: Iterable[Document], folder: Path, names: _FileNames, after_author: str
) -> None:
    """One file a text, and a hidden list of all that a file's name cannot hold."""
    folder.mkdir(parents=True)
    about = {}
    for document in corpus:
        path = folder / (relative := names.path(document, after_author))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(document.text.encode())
        about[relative] = {"id": document.id, "author": document.author, **document.fields}
    (folder / MANIFEST).write_text(json.dumps(about, ensure_ascii=False, default=str), "utf-8")
