"""A result's tables as files for a paper: LaTeX, Word, XLSX and CSV."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from srstylo.errors import SrstyloError, note
from srstylo.files import PathLike, whole_output
from srstylo.messages import as_sentences, tr
from srstylo.report.latex import latex_document, latex_table
from srstylo.report.layout import report_of
from srstylo.report.locales import Locale
from srstylo.tables import Column, Result, Table
from srstylo.text.diacritics import stripped
from srstylo.text.normalization.normalize import normalize
from srstylo.workbooks import write_workbook

PICTURES = ("png", "svg", "pdf")
_DOCUMENTS = [".tex", ".docx", ".xlsx"]


def save_tables(
    result: Result | Table, path: PathLike, inputs: Iterable[PathLike] = (), *, locale: str = "en"
) -> None:
    """Save every table of a result for a paper.

    Numbers show as on screen, and XLSX and CSV keep every digit. A Word document opens with the
    answer in a sentence, and also has the evidence that the report shows.

    Args:
        result: What a job such as `evaluate` or `compare` returned, or one of its tables.
        path: A file whose name ends in .tex, .docx or .xlsx, for all the tables, or in .csv, for
            the first, which gains columns for the notes and the signature. A name with no ending
            is a new folder, which gets all four formats.
        inputs: Files that must not be overwritten.
        locale: "en", or "sr-Latn" or "sr-Cyrl" for Serbian with decimal commas.
    """
    check_tables_name(path)
    wording, kind = Locale(locale), Path(path).suffix.lower()
    tables = [result] if isinstance(result, Table) else result.tables()
    whole = None if isinstance(result, Table) else result
    if not tables:
        raise SrstyloError("{path}: this result has no tables to save", path=path)
    if kind == ".csv":
        first = _with_notes(tables[0], whole, wording) if whole else wording.table(tables[0])
        first.to_csv(path, inputs)
        if len(tables) > 1:
            note(
                "{path} holds only the first table; name a folder to get each one as CSV", path=path
            )
    elif kind == ".docx" and whole:
        report = report_of(whole)
        _write_document(path, [*tables, *report.evidence], whole, wording, inputs, report.summary)
    elif kind == ".xlsx" and whole:
        _write_document(path, whole.sheets(), whole, wording, inputs)
    elif kind:
        _write_document(path, tables, whole, wording, inputs)
    else:
        named = {file_stem(at, table.title): table for at, table in enumerate(tables, 1)}
        with whole_output(path, inputs) as draft:
            draft.mkdir()
            fill_folder(draft, named, whole, wording)


def _with_notes(table: Table, result: Result, locale: Locale) -> Table:
    """A CSV has no place but its cells. Every row gets them, so that none is lost in sorting."""
    table, notes = locale.table(table), _sentences(result.notes_beside([table]), locale)
    about = {
        Column("notes", locale.text(tr("Note"))): " ".join([table.caption, *notes]).strip(),
        Column("signature", locale.text(tr("Signature"))): result.signature.replace("\n", " "),
    }
    rows = [[*row, *about.values()] for row in table.rows]
    return replace(table, columns=[*table.columns, *about], rows=rows)


def save_notes_beside(
    result: Result, path: PathLike, inputs: Iterable[PathLike] = (), *, locale: str = "en"
) -> None:
    """Write `PATH.notes.txt` for a table of numbers that other programs need as it is."""
    if Path(path).is_file():  # and not a device that discards it
        lines = [*_sentences(result.notes, Locale(locale)), result.signature, ""]
        with whole_output(f"{path}.notes.txt", inputs) as draft:
            draft.write_text("\n".join(lines), "utf-8", "backslashreplace")


def check_tables_name(path: PathLike) -> None:
    if Path(path).suffix.lower() not in [*_DOCUMENTS, ".csv", ""]:
        raise SrstyloError(
            "{path}: give the tables a name that ends in .tex, .docx, .xlsx or .csv, or a "
            "folder's name with no ending",
            path=path,
        )
    if not Path(path).suffix and Path(path).is_file():
        raise SrstyloError("{path}: this is a file; name a new folder", path=path)


def file_stem(number: int, english_title: str) -> str:
    """A name that is safe on any system, and the same in every locale."""
    words = re.findall(r"[a-z0-9]+", stripped(normalize(english_title)).lower().replace("'", ""))
    return "-".join([f"{number:02}", *words])[:60]


def fill_folder(
    folder: Path,
    named: Mapping[str, Table],
    result: Result | None,
    locale: Locale,
    opening: str = "",
) -> None:
    """Each table as CSV and LaTeX, and all of them together in each kind of document."""
    for stem, table in zip(named, map(locale.table, named.values()), strict=True):
        table.to_csv(folder / f"{stem}.csv")
        (folder / f"{stem}.tex").write_text(latex_table(table), "utf-8", errors="replace")
    for kind in _DOCUMENTS if named else []:
        _write_document(folder / f"tables{kind}", [*named.values()], result, locale, (), opening)
    texts = {"signature": [result.signature if result else ""]}
    if result and result.notes:
        texts["notes"] = _sentences(result.notes, locale)
    for stem, lines in texts.items():
        (folder / f"{stem}.txt").write_text("\n".join([*lines, ""]), "utf-8", "backslashreplace")


def _sentences(notes: Iterable[str], locale: Locale) -> list[str]:
    return [locale.text(as_sentences([one])) for one in notes]


def _write_document(
    path: PathLike,
    tables: Sequence[Table],
    result: Result | None,
    locale: Locale,
    inputs: Iterable[PathLike] = (),
    opening: str = "",
) -> None:
    notes = _sentences(result.notes_beside(tables), locale) if result else []
    signatures = result.signature.splitlines() if result else []
    kind, tables = Path(path).suffix.lower(), [locale.table(table) for table in tables]
    if kind == ".xlsx":
        sheets = [
            locale.table(Table(title, [""], [[line] for line in lines]))
            for title, lines in [(tr("Note"), notes), (tr("Signature"), signatures)]
            if lines
        ]
        write_workbook(path, [*tables, *sheets], inputs, shown=True)
        return
    if kind == ".tex":
        content = latex_document(tables, [*notes, *signatures], locale).encode(errors="replace")
    else:
        from srstylo.report.word import word_document

        content = word_document(locale.text(opening), tables, [*notes, *signatures], locale)
    with whole_output(path, inputs) as draft:
        draft.write_bytes(content)
