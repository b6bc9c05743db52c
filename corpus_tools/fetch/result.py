"""What a fetch did with each address."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus_tools.articles import LeftOut, left_out_counts
from srstylo.messages import tr
from srstylo.tables import Result, Table


@dataclass(repr=False)
class FetchResult(Result):
    output: Path
    fetched: int = 0
    fetched_before: int = 0
    left_out: list[LeftOut] = field(default_factory=list)

    def tables(self) -> list[Table]:
        counts = [("fetched", self.fetched), (tr("fetched before"), self.fetched_before)]
        rows, where = (
            counts + left_out_counts(self.left_out),
            tr("Saved in {output}.", output=self.output),
        )
        columns = [tr("Address"), tr("Reason"), tr("Detail")]
        tables = [
            Table(
                tr("Pages"), [tr("Outcome"), tr("Pages")], rows, caption=where, ours=[tr("Outcome")]
            ),
            Table(tr("Left out"), columns, self.left_out, ours=columns[1:]),
        ]
        return [table for table in tables if table.rows]

    def summary_tables(self) -> list[Table]:
        return [table.head(10) for table in self.tables()]

    def contents(self) -> dict[str, Any]:
        return {
            "output": str(self.output),
            "fetched": self.fetched,
            "fetched_before": self.fetched_before,
            "left_out": [item._asdict() for item in self.left_out],
        }
