"""The files that a job writes, and those that any result can be saved as."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from srstylo.errors import SrstyloError
from srstylo.jobs.fields import Field, Mode
from srstylo.messages import option


class Destination(NamedTuple):
    """Where a result is saved, what must not be replaced, and in which language."""

    path: str
    inputs: Sequence[str]
    locale: str


@dataclass(frozen=True, kw_only=True)
class Output(Field):
    """A file to write.

    Args:
        save: Writes the result there. Without it, the function gets the path and does the writing.
        check_name: Refuses a name that will not do, before the work.
    """

    metavar: str = "FILE"
    save: Callable[[Any, Destination], None] | None = None
    check_name: Callable[[str], None] | None = None

    @property
    def is_passed(self) -> bool:
        return not self.save

    def files(self, value: Any) -> list[str]:
        return []


def output_field(help: str, *, required: bool = True, **settings: Any) -> Output:
    """`-o`, with any other `settings` of an `Output`."""
    return Output("output", help=help, short="-o", required=required, **settings)


def save_tables(result: Any, to: Destination) -> None:
    from srstylo.report import saving

    saving.save_tables(result, to.path, to.inputs, locale=to.locale)


def save_matrix(result: Any, to: Destination, write: Callable[[str], None]) -> None:
    """Save a table of numbers as a document, or else by `write` with its notes in a file beside."""
    from srstylo.report.saving import save_notes_beside

    if to.path.lower().endswith((".xlsx", ".docx", ".tex")):
        save_tables(result, to)
    else:
        write(to.path)
        save_notes_beside(result, to.path, to.inputs, locale=to.locale)


def _check_tables_name(path: str) -> None:
    from srstylo.report.saving import check_tables_name

    check_tables_name(path)


def _save_report(result: Any, to: Destination) -> None:
    from srstylo.report.pages import write_report

    write_report(result, to.path, to.inputs, locale=to.locale)


def _check_report_name(path: str) -> None:
    from srstylo.report.pages import check_page_name

    check_page_name(path)


def _save_figures(result: Any, to: Destination) -> None:
    from srstylo.report.pages import save_figures

    save_figures(result, to.path, to.inputs, locale=to.locale)


def _check_figures_name(path: str) -> None:
    if Path(path).is_file():
        raise SrstyloError(
            "{path} is a file; give {option} a new folder", path=path, option=option("figures")
        )


# They are written in this order: the folder while it is empty, since the page may go into it.
REPORT_FIELDS = [
    Output(
        "figures",
        help="Also save plots (PNG, SVG, PDF) and all the tables.",
        metavar="FOLDER",
        save=_save_figures,
        check_name=_check_figures_name,
    ),
    Output(
        "report",
        help="Also write one page with plots.",
        metavar="FILE.html",
        save=_save_report,
        check_name=_check_report_name,
    ),
]
TABLE_FIELDS = [
    Output(
        "tables",
        help="Also save the tables for a paper: .tex, .docx, .xlsx, .csv, or a folder of all four.",
        repeated=True,
        save=save_tables,
        check_name=_check_tables_name,
    ),
    Mode("json", help="Print JSON instead of tables."),
]
