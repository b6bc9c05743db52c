"""The result of an attribution, as tables and JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from srstylo.attribution.known import Prepared
from srstylo.attribution.model import Model
from srstylo.attribution.verdicts import FOLDED, OUTSIDER, REASONS, TIE, Verdict
from srstylo.errors import listed
from srstylo.tables import Ours, Result, Table, said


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
            results = [
                one | {key: one.get(key) for key in ("probability", "outsider_rate")}
                for one in results
            ]
        return {"signature": self.signature, "results": results, "notes": self.model.advice}

    def tables(self) -> list[Table]:
        table = self._table(_as_shown)
        notes = ["the lowest score wins" if self.lowest_wins else "the highest score wins"]
        if "Needed" in table.columns:
            notes.append("under the score needed, the answer is none of them")
        if "Probability" in table.columns:
            notes.append(
                "a probability allows for none of them, taken to be as likely as not beforehand"
                if getattr(self.model.method, "open_set", False)
                else "a probability assumes that the author is a candidate"
            )
        if "Outsiders" in table.columns:
            notes.append("outsiders is how often a text by someone else would score as high")
        if any(verdict.weak and verdict.author for verdict in self.results):
            notes.append("where that is often, the answer is weak: it names only the closest")
        for verdict in [one for one in self.results if one.seems][:_MOST_EXPLAINED]:
            notes.append(f"the text {verdict.id} seems to be {verdict.seems}")
        if folded := [verdict.id for verdict in self.results if verdict.folded]:
            notes.append(f"{FOLDED}: {'all' if len(folded) == len(table.rows) else listed(folded)}")
        return [replace(table, caption=said([*notes, *self.model.advice]))]

    def to_frame(self) -> Any:
        return self._table(_cells).to_frame()

    def _table(self, cells: Callable[[Verdict], dict[str, Any]]) -> Table:
        rows = [*map(cells, self.results)]
        unused = {name for name in _OPTIONAL if all(row[name] is None for row in rows)}
        columns = [name for name in _COLUMNS if name not in unused]
        formats = {"Probability": ".1%", "Outsiders": ".1%"}
        return Table(
            "Who wrote it", columns, [[row[name] for name in columns] for row in rows], formats
        )


_COLUMNS = [
    "Text",
    "Author",
    "Probability",
    "Outsiders",
    "Score",
    "Needed",
    "Runner-up",
    "Its score",
]
_OPTIONAL = ["Probability", "Outsiders", "Needed"]
_MOST_EXPLAINED = 10


def _cells(verdict: Verdict) -> dict[str, Any]:
    ranked = [] if verdict.seems else verdict.scores.items()
    (_, score), second, *_ = *ranked, (None, None), (None, None)
    probability = verdict.probability if verdict.reason is None else None
    cells = [
        verdict.id,
        verdict.author,
        probability,
        verdict.outsider_rate,
        score,
        verdict.threshold,
        *second,
    ]
    return dict(zip(_COLUMNS, cells, strict=True))


def _as_shown(verdict: Verdict) -> dict[str, Any]:
    cells = _cells(verdict) | {"Author": verdict.answer}
    if verdict.author and verdict.weak:
        cells["Probability"] = Ours("weak")
    if verdict.reason == REASONS[OUTSIDER]:
        cells["Author"] = Ours(f"(none of them; closest {next(iter(verdict.scores))})")
    elif verdict.reason == REASONS[TIE]:
        cells["Author"] = Ours(f"(tie; closest {next(iter(verdict.scores))})")
    return cells
