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


class GoldScore(NamedTuple):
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


def score_strategy(strategy: Strategy, gold: Gold) -> GoldScore:
    return _score_divisions(strategy, gold) if gold.divides else _score_counts(strategy, gold)


def _score_counts(strategy: Strategy, gold: Gold) -> GoldScore:
    misses = {
        entry: syllabify_text(entry, strategy)
        for entry, counts in gold.answers.items()
        if sum(len(strategy.syllables(word)) for word in plain_words(entry)) not in counts
    }
    return GoldScore(None, None, 1 - len(misses) / len(gold.answers), misses)


def _score_divisions(strategy: Strategy, gold: Gold) -> GoldScore:
    """Boundaries are pooled over the words, each set against the nearest of its right answers."""
    misses = {}
    shared = total_boundaries = counts_right = 0
    for entry, answers in gold.answers.items():
        # A list of divisions can only write s or km, which have no syllable, as one piece.
        given = [piece for word in entry.split() for piece in strategy.syllables(word) or [word]]
        predicted, options = _boundaries(given), list(map(_boundaries, answers))
        nearest = min(options, key=lambda cuts: (len(cuts ^ predicted), -len(cuts)))
        shared += len(predicted & nearest)
        total_boundaries += len(predicted) + len(nearest)
        counts_right += len(predicted) in map(len, options)
        if predicted != nearest:
            misses[entry] = "-".join(given)
    total = len(gold.answers)
    f1 = 2 * shared / total_boundaries if total_boundaries else 1.0
    return GoldScore(1 - len(misses) / total, f1, counts_right / total, misses)


def _boundaries(division: Any) -> set[int]:
    return set(accumulate(map(len, division[:-1])))


@dataclass(frozen=True)
class GoldComparison:
    """Every strategy's score on one gold file."""

    gold: Gold
    scores: dict[str, GoldScore]

    @cached_property
    def verdict(self) -> str:
        """Who is right most often, and over whom McNemar's test finds that lead real."""
        leader, *others = sorted(self.scores, key=lambda name: -self.scores[name].accuracy)
        hits = {
            name: np.array([entry not in score.misses for entry in self.gold.answers])
            for name, score in self.scores.items()
        }
        # The leader was picked afterwards, so the correction counts every pair.
        pairs = list(combinations([leader, *others], 2))
        p = dict(zip(pairs, holm([mcnemar(hits[a], hits[b]) for a, b in pairs]), strict=True))
        beaten = [name for name in others if p[leader, name] < SIGNIFICANCE_LEVEL]
        close = [name for name in others if name not in beaten]
        return (
            f"On {self.gold.name}, {leader} is right for {self.scores[leader].accuracy:.1%}."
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
                [name, *score[first:3], len(score.misses), self._examples(score)]
                for name, score in self.scores.items()
            ],
            dict.fromkeys(shares, ".1%"),
        )

    def miss_table(self) -> Table:
        rows = [
            [entry, self._expected(entry), *given]
            for entry in self.gold.answers
            if any(given := [score.misses.get(entry, "") for score in self.scores.values()])
        ]
        return Table(
            f"All misses in {self.gold.name}",
            ["Entry", "Gold", *self.scores],
            rows,
            caption="An empty cell is a right answer.",
        )

    def to_dict(self) -> dict[str, Any]:
        def misses(score: GoldScore) -> list[dict[str, Any]]:
            return [
                {"entry": entry, "gold": [*map(_shown, self.gold.answers[entry])], "given": given}
                for entry, given in score.misses.items()
            ]

        results = {name: m._asdict() | {"misses": misses(m)} for name, m in self.scores.items()}
        about = {"file": self.gold.name, "entries": len(self.gold.answers)}
        return about | {"verdict": self.verdict, "results": results}

    def _examples(self, score: GoldScore) -> str:
        """As many misses as fit a short line, and at least one."""
        shown: list[str] = []
        for entry, given in score.misses.items():
            example = f"{given} ({self._expected(entry)})"
            if shown and len(", ".join([*shown, example])) > _EXAMPLES_WIDTH:
                break
            shown.append(example)
        return ", ".join(shown)

    def _expected(self, entry: str) -> str:
        return " or ".join(str(_shown(answer)) for answer in self.gold.answers[entry])


def _shown(answer: Answer) -> int | str:
    return answer if isinstance(answer, int) else "-".join(answer)
