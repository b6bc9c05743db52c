"""What a build or a fetch did with each of its inputs."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import Any

from corpus_tools.articles import LeftOut
from corpus_tools.bylines.authors import namesakes
from corpus_tools.bylines.classification import initials_in
from srstylo.corpus.documents import Document
from srstylo.tables import Result, Table

_SHOWN = 10


def _by_reason(left_out: list[LeftOut]) -> list[tuple[str, int]]:
    return Counter(f"left out: {item.reason}" for item in left_out).most_common()


@dataclass(repr=False)
class BuildResult(Result):
    output: Path
    left_out_path: Path
    left_out: list[LeftOut] = field(default_factory=list)
    kinds: Counter[str] = field(default_factory=Counter)
    authors: Counter[str] = field(default_factory=Counter)
    unsettled: Counter[str] = field(default_factory=Counter)
    repeated: Counter[str] = field(default_factory=Counter)
    undated: int = 0

    def count(self, document: Document, repeated: list[str]) -> None:
        kind = document.fields["byline_kind"]
        self.kinds[kind] += 1
        self.undated += not document.fields["date"]
        self.repeated.update(repeated)
        if document.author:
            self.authors[document.author] += 1
        elif kind in ("initials", "unknown"):
            credit = document.fields["byline"] or document.fields.get("signature", "")
            self.unsettled[initials_in(credit) or credit] += 1

    def tables(self) -> list[Table]:
        inputs = [("kept", self.kinds.total()), *_by_reason(self.left_out)]
        where = f"Wrote {self.output}. What was left out is listed in {self.left_out_path}."
        facts = f"Authors: {len(self.authors):,}. Articles without a date: {self.undated:,}."
        cure = "Put the lines that you are sure of in a file, and give it as the aliases option."
        commonest = self.repeated.most_common(_SHOWN)
        repeated = [(shorten(text, 70, placeholder="…"), n) for text, n in commonest]
        tables = [
            Table("Inputs", ["Outcome", "Inputs"], inputs, caption=where),
            Table("Bylines", ["Kind", "Articles"], self.kinds.most_common(), caption=facts),
            Table("Who is who?", ["Alias", "Articles"], self._open_aliases(), caption=cure),
            Table("Repeated paragraphs removed", ["Paragraph", "Articles"], repeated),
        ]
        return [table for table in tables if table.rows]

    def _open_aliases(self) -> list[tuple[str, int]]:
        """The lines of an alias file, as far as they can be written without knowing the paper."""
        fuller = namesakes(self.authors)
        guesses = Counter({f"{it} = {' or '.join(fuller[it])}": self.authors[it] for it in fuller})
        blanks = [(f"{byline} = ?", n) for byline, n in self.unsettled.most_common(_SHOWN)]
        return guesses.most_common(_SHOWN) + blanks

    def to_dict(self) -> dict[str, Any]:
        return {
            "output": str(self.output),
            "kept": self.kinds.total(),
            "undated": self.undated,
            "byline_kinds": dict(self.kinds.most_common()),
            "authors": dict(self.authors.most_common()),
            "unsettled_bylines": dict(self.unsettled.most_common()),
            "namesakes": namesakes(self.authors),
            "repeated_paragraphs": dict(self.repeated.most_common()),
            "left_out": [item._asdict() for item in self.left_out],
        }


@dataclass(repr=False)
class FetchResult(Result):
    output: Path
    fetched: int = 0
    fetched_before: int = 0
    left_out: list[LeftOut] = field(default_factory=list)

    def tables(self) -> list[Table]:
        counts = [("fetched", self.fetched), ("fetched before", self.fetched_before)]
        rows = counts + _by_reason(self.left_out)
        tables = [Table("Pages", ["Outcome", "Pages"], rows, caption=f"Saved in {self.output}.")]
        if self.left_out:
            rest = "The JSON lists them all." if len(self.left_out) > _SHOWN else ""
            columns = ["Address", "Reason", "Detail"]
            tables.append(Table("Left out", columns, self.left_out[:_SHOWN], caption=rest))
        return tables

    def to_dict(self) -> dict[str, Any]:
        return {
            "output": str(self.output),
            "fetched": self.fetched,
            "fetched_before": self.fetched_before,
            "left_out": [item._asdict() for item in self.left_out],
        }
