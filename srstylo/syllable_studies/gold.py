"""How right strategies are, against a list of right answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from typing import Any, NamedTuple

import numpy as np

from srstylo.evaluation.significance import (
    INTERVAL,
    holm,
    mcnemar,
    weighted_mcnemar,
    wilson_interval,
)
from srstylo.messages import joined, plural, tr
from srstylo.syllable_studies.paired_tests import PairedTest, paired_table
from srstylo.syllables.gold_lists import Answer, Gold, plain_words
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.words import syllabify_text
from srstylo.tables import Column, Table

_EXAMPLES_WIDTH = 60
_STRATEGY = Column("strategy", tr("Strategy"))


class GoldScore(NamedTuple):
    """One strategy's score, and how it divided each entry that it missed.

    A file of counts gives no word accuracy and no boundary F1. A drawn sample's are weighted.
    """

    word_accuracy: float | None
    boundary_f1: float | None
    count_accuracy: float
    misses: dict[str, str]

    @property
    def accuracy(self) -> float:
        return self.count_accuracy if self.word_accuracy is None else self.word_accuracy


def score_strategy(strategy: Strategy, gold: Gold) -> GoldScore:
    """A strategy that was learnt is scored only on what it has not seen."""
    if is_learnt(strategy):
        strategy = Strategy(strategy.function.cross_validated, strategy.name)  # type: ignore[attr-defined]
    return _score_divisions(strategy, gold) if gold.divides else _score_counts(strategy, gold)


def score_on_each(golds: Iterable[Gold], strategy: Strategy) -> list[GoldScore]:
    return [score_strategy(strategy, gold) for gold in golds]


def is_learnt(strategy: Strategy) -> bool:
    return hasattr(strategy.function, "cross_validated")


def _weights(gold: Gold) -> np.ndarray:
    return np.array([*gold.weights.values()]) if gold.weights else np.ones(len(gold.answers))


def _score_counts(strategy: Strategy, gold: Gold) -> GoldScore:
    misses = {
        entry: syllabify_text(entry, strategy)
        for entry, counts in gold.answers.items()
        if sum(len(strategy.syllables(word)) for word in plain_words(entry)) not in counts
    }
    right = np.average([entry not in misses for entry in gold.answers], weights=_weights(gold))
    return GoldScore(None, None, float(right), misses)


def _score_divisions(strategy: Strategy, gold: Gold) -> GoldScore:
    """Boundaries are pooled over the words, each set against the nearest of its right answers."""
    misses, figures = {}, []
    for entry, answers in gold.answers.items():
        # A list of divisions can only write s or km, which have no syllable, as one piece.
        given = [piece for word in entry.split() for piece in strategy.syllables(word) or [word]]
        cuts, options = _boundaries(given), list(map(_boundaries, answers))
        nearest = min(options, key=lambda option: (len(option ^ cuts), -len(option)))
        shared, in_all = len(cuts & nearest), len(cuts) + len(nearest)
        figures.append((cuts == nearest, len(cuts) in map(len, options), shared, in_all))
        if cuts != nearest:
            misses[entry] = "-".join(given)
    words, counts, both, either = np.average(figures, axis=0, weights=_weights(gold)).tolist()
    return GoldScore(words, 2 * both / either if either else 1.0, counts, misses)


def _boundaries(division: Any) -> set[int]:
    return set(accumulate(map(len, division[:-1])))


@dataclass(frozen=True)
class GoldComparison:
    """Every strategy's score on one gold file. `learnt` names those that were cross-validated."""

    gold: Gold
    scores: dict[str, GoldScore]
    learnt: Iterable[str] = ()

    @cached_property
    def ranking(self) -> list[str]:
        return sorted(self.scores, key=lambda name: -self.scores[name].accuracy)

    @cached_property
    def tests(self) -> list[PairedTest]:
        """Every pair, the leader's first. It was picked afterwards, so all of them are counted."""
        hits = {
            name: np.array([entry not in score.misses for entry in self.gold.answers])
            for name, score in self.scores.items()
        }
        pairs, weights = list(combinations(self.ranking, 2)), _weights(self.gold)
        p_values = [
            weighted_mcnemar(hits[a], hits[b], weights)
            if np.ptp(weights)
            else mcnemar(hits[a], hits[b])
            for a, b in pairs
        ]
        return [
            PairedTest.of(a, b, self.scores[a].accuracy - self.scores[b].accuracy, p)
            for (a, b), p in zip(pairs, holm(p_values), strict=True)
        ]

    def interval(self, name: str) -> tuple[float, float]:
        """Wilson's 95% interval. Unequal weights make a sample worth fewer words (Kish 1965)."""
        weights = _weights(self.gold)
        size = float(weights.sum() ** 2 / (weights**2).sum())
        return wilson_interval(min(self.scores[name].accuracy, 1) * size, size)

    @property
    def answer(self) -> str:
        """The best score in a sentence. A weighted one is no share of the list itself."""
        leader, entries = self.ranking[0], len(self.gold.answers)
        score = self.scores[leader]
        said: dict[str, Any] = {
            "name": self.gold.name,
            "leader": leader,
            "accuracy": score.accuracy,
        }
        if not np.ptp(_weights(self.gold)):
            return tr("On {name}, {leader} is right for {accuracy:.1%}.", **said)
        return tr(
            "On {name}, {leader} is right for {right:,} of the {n:,} drawn, which stands for an "
            "estimated {accuracy:.1%} of the corpus, since the draw favoured some kinds of word.",
            right=entries - len(score.misses),
            n=entries,
            **said,
        )

    @property
    def verdict(self) -> str:
        """Who is right most often, and over whom that lead is real."""
        leader = self.ranking[0]
        own = [test for test in self.tests if test.ahead == leader]
        beaten = joined(test.behind for test in own if test.significant)
        close = joined(test.behind for test in own if not test.significant)
        sentences = [self.answer]
        sentences += [tr("Its lead over {names} is real.", names=beaten)] * bool(beaten)
        if close:
            sentences.append(tr("Any difference from {baseline} may be noise.", baseline=close))
        return joined(sentences, " ")

    def table(self) -> Table:
        right = Column("count_accuracy", tr("Counts right"), ".1%")
        others = [Column("boundary_f1", tr("Boundary F1"), ".1%"), right] * self.gold.divides
        if self.gold.divides:
            right = Column("word_accuracy", tr("Words right"), ".1%")
        if self.gold.weights:
            right = right._replace(heading=tr("Estimate for the corpus"))
        p = {test.behind: test.p for test in self.tests if test.ahead == self.ranking[0]}
        rows = [
            [name, score.accuracy, *self.interval(name), *score[1 : 1 + len(others)], p.get(name)]
            for name, score in self.scores.items()
        ]
        return Table(
            plural(
                "Against {name}, {n:,} entry",
                "Against {name}, {n:,} entries",
                len(self.gold.answers),
                name=self.gold.name,
            ),
            [_STRATEGY, right, *INTERVAL, *others, Column("p", "p", ".2g")],
            rows,
            caption=joined(self._explanations(), " "),
            name="gold",
        )

    def test_table(self) -> Table:
        title = tr("Is the difference on {name} real?", name=self.gold.name)
        how = tr(
            "McNemar's test, weighted if the sample is, with Holm's correction for every pair."
        )
        return paired_table("gold_tests", title, self.tests, how, ".2g")

    def example_table(self) -> Table:
        rows = [[name, len(one.misses), self._examples(one)] for name, one in self.scores.items()]
        misses = (
            Column("misses", tr("Misses")),
            Column("examples", tr("For example (gold)"), spelt=True),
        )
        title = tr("Misses in {name}", name=self.gold.name)
        return Table(title, [_STRATEGY, *misses], rows, name="gold_examples")

    def miss_table(self) -> Table:
        rows = [
            [entry, self._expected(entry), *given]
            for entry in self.gold.answers
            if any(given := [score.misses.get(entry, "") for score in self.scores.values()])
        ]
        return Table(
            tr("All misses in {name}", name=self.gold.name),
            [
                Column("entry", tr("Entry"), spelt=True),
                Column("gold", tr("Gold"), spelt=True),
                *Column.each(self.scores, spelt=True),
            ],
            rows,
            name="gold_misses",
            caption=tr("An empty cell is a right answer."),
        )

    def to_dict(self) -> dict[str, Any]:
        def result(name: str, score: GoldScore) -> dict[str, Any]:
            misses = [
                {"entry": entry, "gold": [*map(_json, self.gold.answers[entry])], "given": given}
                for entry, given in score.misses.items()
            ]
            more = {"interval": self.interval(name), "cross_validated": name in self.learnt}
            return score._asdict() | more | {"misses": misses}

        return {
            "file": self.gold.name,
            "entries": len(self.gold.answers),
            "weighted": bool(self.gold.weights),
            "verdict": self.verdict,
            "tests": [test._asdict() for test in self.tests],
            "results": {name: result(name, score) for name, score in self.scores.items()},
        }

    def _explanations(self) -> Iterable[str]:
        if self.gold.weights:
            yield tr("The scores are weighted, and estimate those on the corpus that was sampled.")
        if len(self.scores) > 1:
            yield tr("p is for the difference from the best strategy, corrected for every pair.")
        for name in self.learnt:
            yield tr("{name} is cross-validated, with related forms kept together.", name=name)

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
        return " / ".join(map(Gold.shown, self.gold.answers[entry]))


def _json(answer: Answer) -> int | str:
    return answer if isinstance(answer, int) else Gold.shown(answer)
