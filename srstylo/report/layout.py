"""What a report shows, and in what order. A result type registers one function that says so."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch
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
class Section:
    """A heading, a sentence or two, plots and tables; then tables that open on a click."""

    title: str
    text: str = ""
    shown: Sequence["Plot | Table | Prose"] = ()
    collapsed: Sequence[Table] = ()


@dataclass(frozen=True)
class Report:
    """`notes` are about the page itself. Those of the result are added to every page."""

    title: str
    sections: Sequence[Section]
    summary: str = ""
    highlights: Sequence[Highlight] = ()
    notes: Sequence[str] = ()


@singledispatch
def layout(result: Result) -> Report:
    """A result with no layout of its own shows its summary, and the rest a click away."""
    shown = result.summary_tables()
    rest = [table for table in result.tables() if table not in shown]
    return Report(tr("Results"), [Section("", shown=shown, collapsed=rest)])
