"""How right strategies are, against a list of right answers."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np

from srstylo.evaluation.statistics import SIGNIFICANCE_LEVEL, holm, mcnemar
from srstylo.lab.gold_files import Answer, Gold, plain_words
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.words import syllabify_text
from srstylo.tables import Table

_EXAMPLES_WIDTH = 44


class Marks(NamedTuple):
    """One strategy's score, and how it divided each entry that it missed.

    A file of counts gives no word accuracy and no boundary F1.
    """

    word_accuracy: float | None
    boundary_f1: float | None
    count_accuracy: float
    misses: dict[str, str]

    @property
    def accuracy(self) -> float:
        return self.count_accuracy if self.word_accuracy is None else self.word_accuracy


def mark(strategy: Strategy, gold: Gold) -> Marks:
    return _mark_divisions(strategy, gold) if gold.divides else _mark_counts(strategy, gold)


def _mark_counts(strategy: Strategy, gold: Gold) -> Marks:
    misses = {
        entry: syllabify_text(entry, strategy)
        for entry, counts in gold.answers.items()
        if sum(len(strategy.syllables(word)) for word in plain_words(entry)) not in counts
    }
    return Marks(None, None, 1 - len(misses) / len(gold.answers), misses)


def _mark_divisions(strategy: Strategy, gold: Gold) -> Marks:
    """Boundaries are pooled over the words, each set against the nearest of its right answers."""
    misses = {}
    shared = boundaries = counts_right = 0
    for entry, answers in gold.answers.items():
        # A list of divisions can only write s or km, which have no syllable, as one piece.
        given = [piece for word in entry.split() for piece in strategy.syllables(word) or [word]]
        ours, options = _cuts(given), list(map(_cuts, answers))
        nearest = min(options, key=lambda cuts: (len(cuts ^ ours), -len(cuts)))
        shared += len(ours & nearest)
        boundaries += len(ours) + len(nearest)
        counts_right += len(ours) in map(len, options)
        if ours != nearest:
            misses[entry] = "-".join(given)
    total = len(gold.answers)
    f1 = 2 * shared / boundaries if boundaries else 1.0
    return Marks(1 - len(misses) / total, f1, counts_right / total, misses)


def _cuts(division: Any) -> set[int]:
    return set(accumulate(map(len, division[:-1])))


@dataclass(frozen=True)
class Marking:
    """Every strategy's marks on one gold file."""

    gold: Gold
    marks: dict[str, Marks]

    @cached_property
    def verdict(self) -> str:
        """Who is right most often, and over whom McNemar's test finds that lead real."""
        leader, *others = sorted(self.marks, key=lambda name: -self.marks[name].accuracy)
        hits = {
            name: np.array([entry not in marks.misses for entry in self.gold.answers])
            for name, marks in self.marks.items()
        }
        # The leader was picked afterwards, so the correction counts every pair.
        pairs = list(combinations([leader, *others], 2))
        p = dict(zip(pairs, holm([mcnemar(hits[a], hits[b]) for a, b in pairs]), strict=True))
        beaten = [name for name in others if p[leader, name] < SIGNIFICANCE_LEVEL]
        close = [name for name in others if name not in beaten]
        return (
            f"On {self.gold.name}, {leader} is right for {self.marks[leader].accuracy:.1%}."
            + f" Its lead over {', '.join(beaten)} is real." * bool(beaten)
            + f" Any difference from {', '.join(close)} may be noise." * bool(close)
        )

    def table(self) -> Table:
        shares = ["Words right", "Boundary F1", "Counts right"]
        first = 0 if self.gold.divides else 2
        return Table(
            f"Against {self.gold.name}, {len(self.gold.answers):,} entries",
            ["Strategy", *shares[first:], "Misses", "For example (gold)"],
            [
                [name, *marks[first:3], len(marks.misses), self._examples(marks)]
                for name, marks in self.marks.items()
            ],
            dict.fromkeys(shares, ".1%"),
        )

    def miss_table(self) -> Table:
        rows = [
            [entry, self._expected(entry), *given]
            for entry in self.gold.answers
            if any(given := [marks.misses.get(entry, "") for marks in self.marks.values()])
        ]
        return Table(
            f"All misses in {self.gold.name}",
            ["Entry", "Gold", *self.marks],
            rows,
            caption="An empty cell is a right answer.",
        )

    def to_dict(self) -> dict[str, Any]:
        def misses(marks: Marks) -> list[dict[str, Any]]:
            return [
                {"entry": entry, "gold": [*map(_shown, self.gold.answers[entry])], "given": given}
                for entry, given in marks.misses.items()
            ]

        results = {name: m._asdict() | {"misses": misses(m)} for name, m in self.marks.items()}
        about = {"file": self.gold.name, "entries": len(self.gold.answers)}
        return about | {"verdict": self.verdict, "results": results}

    def _examples(self, marks: Marks) -> str:
        """As many misses as fit a short line, and at least one."""
        shown: list[str] = []
        for entry, given in marks.misses.items():
            example = f"{given} ({self._expected(entry)})"
            if shown and len(", ".join([*shown, example])) > _EXAMPLES_WIDTH:
                break
            shown.append(example)
        return ", ".join(shown)

    def _expected(self, entry: str) -> str:
        return " or ".join(str(_shown(answer)) for answer in self.gold.answers[entry])


def _shown(answer: Answer) -> int | str:
    return answer if isinstance(answer, int) else "-".join(answer)
