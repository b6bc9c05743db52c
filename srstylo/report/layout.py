"""What a report shows, and in what order. A result type registers one function that says so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, NamedTuple

from srstylo.messages import tr
from srstylo.tables import Result, Table

if TYPE_CHECKING:
    from srstylo.report.plots import Plot


class Highlight(NamedTuple):
    """A figure in large type at the head of the page."""

    value: str
    label: str


@dataclass(frozen=True)
class Prose:
    """Running text in passages, each shaded by a strength from -1 (against) to 1 (for)."""

    title: str
    passages: Sequence[tuple[str, float]]
    caption: str = ""


@dataclass(frozen=True)
class SideBySide:
    """Two texts in columns, each under its own title."""

    title: str
    sides: Sequence[Prose]
    caption: str = ""


@dataclass(frozen=True)
class Section:
    """A heading, a sentence or two, plots and tables; then tables that open on a click."""

    title: str
    text: str = ""
    shown: Sequence["Plot | Table | Prose | SideBySide"] = ()
    collapsed: Sequence[Table] = ()


@dataclass(frozen=True)
class Report:
    """`summary` is the answer, in a sentence that can be quoted by itself.

    `notes` are about the page itself: those of the result are added to every page. `evidence` has
    the tables that only the report works out, which a Word document gets after the result's own.
    """

    title: str
    sections: Sequence[Section]
    summary: str = ""
    highlights: Sequence[Highlight] = ()
    notes: Sequence[str] = ()
    evidence: Sequence[Table] = ()


@singledispatch
def layout(result: Result) -> Report:
    """A result with no layout of its own shows its summary, and the rest a click away."""
    shown = result.summary_tables()
    rest = [table for table in result.tables() if table not in shown]
    return Report(tr("Results"), [Section("", shown=shown, collapsed=rest)], result.summary)


def report_of(result: Result) -> Report:
    """The layout of a result, with its notes."""
    # Any module of this package may register a layout.
    for module in iter_modules([str(Path(__file__).parent)]):
        import_module(f"srstylo.report.{module.name}")
    report = layout(result)
    in_view = [item for part in report.sections for item in part.shown if isinstance(item, Table)]
    return replace(report, notes=[*result.notes_beside(in_view), *report.notes])
