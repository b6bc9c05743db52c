"""Whether the choice of syllabifier matters for authorship, beyond what chance would give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.attribution.verdicts import Floats
from srstylo.corpus.documents import author_key
from srstylo.evaluation import statistics
from srstylo.evaluation.splits import Experiment
from srstylo.evaluation.sweep import sweep_experiment
from srstylo.evaluation.sweep_results import NGRAM_OPTIONS, Trial
from srstylo.features.ngrams.keys import Ints
from srstylo.parallel import parallel_map
from srstylo.syllables.strategy import Strategy
from srstylo.tables import Table

BASELINE = "byte 5-grams"
# The paper's Table 4, widened to longer n-grams and to all three of its measures.
GRID = {"n": (1, 2, 3), "size": range(100, 1201, 100), "measure": ("stamatatos", "cng", "scap")}

_PAPER_BEST = {"features": "bytes", "n": 5, "size": 3000, "measure": "stamatatos"}


class BestTrial(NamedTuple):
    """A system at its best setting. `corrected` is its accuracy less what picking that added."""

    trial: Trial
    accuracy: float
    interval: tuple[float, float]
    corrected: float
    grid_mean: float


class PairedTest(NamedTuple):
    """How far one system's best accuracy is ahead of another's, with Holm's adjusted `p`."""

    ahead: str
    behind: str
    difference: float
    p: float

    @property
    def significant(self) -> bool:
        return self.p < statistics.SIGNIFICANCE_LEVEL


@dataclass(frozen=True)
class AttributionAccuracy:
    """How well each strategy attributes. `best_trials` ends with the baseline; `grids` lacks it."""

    grids: dict[str, list[Trial]]
    best_trials: dict[str, BestTrial]
    between_strategies: list[PairedTest]
    against_baseline: list[PairedTest]
    texts: int
    works: int
    notes: list[str]

    @classmethod
    def evaluate(
        cls, experiment: Experiment, strategies: Sequence[Strategy], grid: Mapping[str, Any]
    ) -> Self:
        systems = {
            one.name: {"features": "syllables", "strategy": one, **grid} for one in strategies
        }
        systems[BASELINE] = _PAPER_BEST
        job = partial(sweep_experiment, experiment)
        sweeps = list(parallel_map(job, systems.values(), "Comparing"))
        trials = {name: sweep.trials for name, sweep in zip(systems, sweeps, strict=True)}
        works = _work_numbers(experiment)
        texts = np.bincount(works).astype(float)
        right = {name: _right_by_work(own, works) for name, own in trials.items()}
        best_trials = {name: _best_trial(trials[name], right[name], texts) for name in systems}
        baseline = right.pop(BASELINE)[:, 0]
        pairs = {
            (a, b): statistics.best_against_best(right[a], right[b])
            for a, b in combinations(right, 2)
        }
        singles = {
            (a, BASELINE): statistics.best_against_baseline(right[a], baseline) for a in right
        }
        return cls(
            {name: trials[name] for name in right},
            best_trials,
            _paired_tests(pairs, best_trials),
            _paired_tests(singles, best_trials),
            len(works),
            len(texts),
            sweeps[0].notes,
        )

    @property
    def verdict(self) -> str:
        """The finding, in words that claim no more than the tests allow."""
        sentences = []
        if tests := self.between_strategies:
            largest = max(100 * test.difference for test in tests)
            sentences.append(
                _advantages(tests) + " Any other difference between strategies may be noise."
                if any(test.significant for test in tests)
                else f"The differences between strategies, of up to {largest:.1f} points, cannot "
                "be told from noise."
            )
        sentences.append(
            _advantages(self.against_baseline) or f"Any difference from {BASELINE} may be noise."
        )
        # With k works the smallest possible p is 2 / 2**k, which Holm's method multiplies.
        if 2 / 2 ** min(self.works, 64) * max(len(tests), 1) >= statistics.SIGNIFICANCE_LEVEL:
            sentences.append(f"The texts come from too few works ({self.works}) to tell much.")
        return " ".join(sentences)

    def best_table(self) -> Table:
        shares = ["Best", "95% from", "to", "Corrected", "Grid mean"]
        rows = [
            [name, accuracy, *ends, corrected, mean, *trial.values(NGRAM_OPTIONS)]
            for name, (trial, accuracy, ends, corrected, mean) in self.best_trials.items()
        ]
        return Table(
            f"Texts given the right author, of {self.texts:,}",
            ["Strategy", *shares, "Measure", "n", "Size"],
            rows,
            dict.fromkeys(shares, ".1%"),
            "Best is the best cell of the grid; Corrected takes off what picking it added. "
            "Bytes use the paper's setting.",
        )

    def test_table(self) -> Table:
        rows = [
            [*one[:2], 100 * one.difference, one.p, "real" if one.significant else "may be noise"]
            for one in [*self.between_strategies, *self.against_baseline]
        ]
        return Table(
            "Is the difference real?",
            ["Ahead", "Behind", "Points", "p", "Verdict"],
            rows,
            {"Points": ".1f"},
            f"Paired permutation tests over {self.works:,} works (a text that names no work is "
            "its own), allowing for the pick of the best cell and for the number of tests.",
        )

    def grid_tables(self) -> list[Table]:
        """One table for each measure, and the paper's own figure for its own setting."""
        trials = next(iter(self.grids.values()))
        tables = [
            self._grid_table(f"Accuracy by n and profile size, {measure}", measure)
            for measure in dict.fromkeys(trial.measure for trial in trials)
        ]
        if any(trial.measure == "scap" and trial.n == 1 for trial in trials):
            title = "The paper's accuracy, as in its Table 4"
            tables.append(self._grid_table(title, "scap", as_in_paper=True))
        return tables

    def _grid_table(self, title: str, measure: str, as_in_paper: bool = False) -> Table:
        metric, shown = ("paper_accuracy", ".2f") if as_in_paper else ("accuracy", ".1%")
        rows = [
            [row[0].n, row[0].size, *(getattr(trial.predictions, metric) for trial in row)]
            for row in zip(*self.grids.values(), strict=True)
            if row[0].measure == measure and (row[0].n == 1 or not as_in_paper)
        ]
        return Table(title, ["n", "Size", *self.grids], rows, dict.fromkeys(self.grids, shown))

    def to_dict(self) -> dict[str, Any]:
        best = {
            name: one.trial.to_dict()
            | {"interval": one.interval, "corrected": one.corrected, "grid_mean": one.grid_mean}
            for name, one in self.best_trials.items()
        }
        return {
            "documents": self.texts,
            "works": self.works,
            "verdict": self.verdict,
            "baseline": {"features": "bytes", **best.pop(BASELINE)},
            "best": best,
            "tests": [
                test._asdict() | {"significant": test.significant}
                for test in [*self.between_strategies, *self.against_baseline]
            ],
            "results": [
                {"strategy": name, **trial.to_dict(), "interval": trial.predictions.interval}
                for name, trials in self.grids.items()
                for trial in trials
            ],
        }


def _work_numbers(experiment: Experiment) -> Ints:
    """A number for each tested text's work, which the order of the files does not change."""
    keys = [
        f"{author_key(one.author)}|{one.work or one.fingerprint.hex()}" for one in experiment.tested
    ]
    return np.unique(keys, return_inverse=True)[1]


def _right_by_work(trials: list[Trial], works: Ints) -> Floats:
    return np.column_stack([np.bincount(works, trial.predictions.hits) for trial in trials])


def _best_trial(trials: list[Trial], right: Floats, texts: Floats) -> BestTrial:
    best = int(right.sum(axis=0).argmax())
    gain = statistics.optimism(right, texts) if len(trials) > 1 else 0
    accuracy = trials[best].predictions.accuracy
    return BestTrial(
        trials[best],
        accuracy,
        statistics.bootstrap_interval(right[:, best], texts),
        accuracy - gain,
        float(right.sum() / texts.sum() / len(trials)),
    )


def _paired_tests(
    p_values: dict[tuple[str, str], float], best_trials: dict[str, BestTrial]
) -> list[PairedTest]:
    accuracy = {name: one.accuracy for name, one in best_trials.items()}
    tests = []
    for pair, p in zip(p_values, statistics.holm(list(p_values.values())), strict=True):
        ahead, behind = sorted(pair, key=lambda name: -accuracy[name])
        tests.append(PairedTest(ahead, behind, accuracy[ahead] - accuracy[behind], p))
    return sorted(tests, key=lambda test: -test.difference)


def _advantages(tests: list[PairedTest]) -> str:
    beaten: dict[str, list[str]] = {}
    for test in tests:
        if test.significant:
            beaten.setdefault(test.ahead, []).append(test.behind)
    wins = [f"{ahead} over {', '.join(behind)}" for ahead, behind in beaten.items()]
    return f"A real advantage: {'; '.join(wins)}." if wins else ""
