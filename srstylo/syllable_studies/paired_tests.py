"""The outcome of a test between two strategies, and the table of several."""

from collections.abc import Iterable
from typing import NamedTuple

from srstylo.evaluation.significance import SIGNIFICANCE_LEVEL, reading_of
from srstylo.messages import tr
from srstylo.tables import Column, Table


class PairedTest(NamedTuple):
    """How far one system's accuracy is ahead of another's, with Holm's adjusted `p`."""

    ahead: str
    behind: str
    difference: float
    p: float
    significant: bool

    @classmethod
    def of(cls, ahead: str, behind: str, difference: float, p: float) -> "PairedTest":
        return cls(ahead, behind, difference, p, p < SIGNIFICANCE_LEVEL)


def paired_table(
    name: str, title: str, tests: Iterable[PairedTest], caption: str, p_format: str = ""
) -> Table:
    columns = [
        Column("ahead", tr("Ahead")),
        Column("behind", tr("Behind")),
        Column("points", tr("Points"), ".1f"),
        Column("p", "p", p_format),
        Column("verdict", tr("Verdict")),
    ]
    rows = [[it.ahead, it.behind, 100 * it.difference, it.p, reading_of(it.p)] for it in tests]
    return Table(title, columns, rows, caption=caption, name=name)
