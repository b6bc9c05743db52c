"""The result of an attribution, as tables and JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

from srstylo.attribution.known import Prepared
from srstylo.attribution.model import Model
from srstylo.attribution.verdicts import FOLDED, Verdict
from srstylo.errors import listed
from srstylo.tables import Result, Table, said


@dataclass(frozen=True)
class Attribution(Result):
    """Who wrote each text, in the order the texts were given."""

    results: list[Verdict]
    model: Model = field(repr=False)
    texts: list[Prepared] = field(repr=False)
    signature: str = ""

    @property
    def lowest_wins(self) -> bool:
        return any(verdict.lowest_wins for verdict in self.results)

    def to_dict(self) -> dict[str, Any]:
        results = [verdict.to_dict() for verdict in self.results]
        if hasattr(self.model.method, "predict_proba"):
            results = [result | {"probability": result.get("probability")} for result in results]
        return {"signature": self.signature, "results": results}

    def tables(self) -> list[Table]:
        table = self._table(_answer_with_closest)
        notes = [f"the {'lowest' if self.lowest_wins else 'highest'} score wins"]
        if "Needed" in table.columns:
            notes.append("under the score needed, the answer is none of them")
        if "Probability" in table.columns:
            notes.append("a probability assumes that the author is a candidate")
        if folded := [verdict.id for verdict in self.results if verdict.folded]:
            notes.append(f"{FOLDED}: {'all' if len(folded) == len(table.rows) else listed(folded)}")
        return [replace(table, caption=said(notes))]

    def to_frame(self) -> Any:
        return self._table(attrgetter("author")).to_frame()

    def _table(self, answer: Callable[[Verdict], str | None]) -> Table:
        rows = [_row(verdict, answer(verdict)) for verdict in self.results]
        optional = {"Probability", "Needed"}
        unused = {name for name in optional if all(row[name] is None for row in rows)}
        columns = [name for name in _COLUMNS if name not in unused]
        cells = [[row[name] for name in columns] for row in rows]
        return Table("Who wrote it", columns, cells, {"Probability": ".1%"})


_COLUMNS = ["Text", "Author", "Probability", "Score", "Needed", "Runner-up", "Its score"]


def _row(verdict: Verdict, answer: str | None) -> dict[str, Any]:
    (_, score), second, *_ = *verdict.scores.items(), (None, None), (None, None)
    probability = verdict.probability if verdict.reason is None else None
    cells = [verdict.id, answer, probability, score, verdict.threshold, *second]
    return dict(zip(_COLUMNS, cells, strict=True))


def _answer_with_closest(verdict: Verdict) -> str:
    if verdict.reason and verdict.scores:
        return f"{verdict.answer.removesuffix(')')}; closest {next(iter(verdict.scores))})"
    return verdict.answer
