"""What a fetch did with each address."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpus_tools.articles import LeftOut, left_out_counts, left_out_table
from srstylo.messages import tr
from srstylo.tables import Column, Result, Table, filled


@dataclass(repr=False)
class FetchResult(Result):
    output: Path
    fetched: int = 0
    fetched_before: int = 0
    left_out: list[LeftOut] = field(default_factory=list)

    def tables(self) -> list[Table]:
        rows = [(tr("fetched"), self.fetched), (tr("fetched before"), self.fetched_before)]
        pages = Table(
            tr("Pages"),
            [Column("outcome", tr("Outcome")), Column("pages", tr("Pages"))],
            [*rows, *left_out_counts(self.left_out)],
            caption=tr("Saved in {output}.", output=self.output),
            name="pages",
        )
        return filled([pages, left_out_table(self.left_out, tr("Address"))])

    def summary_tables(self) -> list[Table]:
        return [table.head(10) for table in self.tables()]

    def contents(self) -> dict[str, Any]:
        return {
            "output": str(self.output),
            "fetched": self.fetched,
            "fetched_before": self.fetched_before,
            "left_out": [item._asdict() for item in self.left_out],
        }
