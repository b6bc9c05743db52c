"""The files that a result leaves in its folder."""

import json
import shutil
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from markupsafe import escape

from srstylo.files import whole_output
from srstylo.messages import tr
from srstylo.report.locales import Locale
from srstylo.report.saving import PICTURES, save_tables
from srstylo.tables import Result
from srstylo.ui.storage import file_name, write_record

REPORT = "report.html"
FILES = "files"
_FIGURES = "figures"
_TITLES = "figures.json"
_JSON = "result.json"

_LABELS = {
    REPORT: tr("Report"),
    "tables.docx": tr("Tables for Word"),
    "tables.xlsx": tr("Tables for Excel"),
    "tables.tex": tr("Tables for LaTeX"),
    f"{_FIGURES}.zip": tr("Figures and tables"),
    _JSON: tr("All the numbers"),
}


class Download(NamedTuple):
    path: str  # within the result's folder
    label: str | None  # None for a file that goes by its own name


class Figure(NamedTuple):
    title: str
    paths: dict[str, str]  # by the kind of file


def save_report(result: Result, folder: Path, locale: str) -> None:
    from srstylo.report.pages import write_report

    write_report(result, folder / REPORT, locale=locale)
    write_record(folder / _JSON, result.to_dict())


def save_downloads(result: Result, folder: Path, locale: str) -> None:
    from srstylo.report.pages import save_figures

    for name in _LABELS:
        if name.startswith("tables"):
            save_tables(result, folder / name, locale=locale)
    titles = save_figures(result, folder / _FIGURES, locale=locale)
    _zip(folder / _FIGURES)
    write_record(folder / _TITLES, titles)


def figures_in(folder: Path) -> list[Figure]:
    """Each figure by itself. An earlier release left only the archive of them all."""
    titles = json.loads(path.read_bytes()) if (path := folder / _TITLES).is_file() else {}
    return [
        Figure(title, {kind: f"{_FIGURES}/{stem}.{kind}" for kind in PICTURES})
        for stem, title in titles.items()
    ]


def download_name(folder: Path, path: str) -> str:
    """A figure is saved under its title, and any other file under its own name."""
    for title, paths in figures_in(folder):
        if path in paths.values():
            return file_name(title + PurePosixPath(path).suffix)
    return PurePosixPath(path).name


def not_in_report(notes: list[str], folder: Path, locale: str) -> list[str]:
    """The notes that the page must show, since the report does not."""
    report = (folder / REPORT).read_text("utf-8") if (folder / REPORT).exists() else ""
    return [note for note in notes if escape(Locale(locale).text(note)) not in report]


def downloads_in(folder: Path) -> list[Download]:
    """The files that every result has, and then the job's own."""
    own = sorted((folder / FILES).glob("[!.]*"), key=lambda path: (len(path.name), path.name))
    files = [Download(f"{FILES}/{path.name}", None) for path in own if path.is_file()]
    return [Download(*it) for it in _LABELS.items() if (folder / it[0]).is_file()] + files


def zip_folders(files: Path) -> None:
    """A browser downloads only files, so each folder that a job wrote is packed too."""
    for folder in list(files.glob("*/")):
        _zip(folder)


def _zip(folder: Path) -> None:
    with whole_output(f"{folder}.zip") as draft:
        shutil.make_archive(str(draft.with_suffix("")), "zip", folder)
