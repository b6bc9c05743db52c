"""Whether the choice of syllabifier matters for authorship, beyond what chance would give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.methods.profile.grid import ProfileGrid
from srstylo.attribution.methods.profile.measures import measures
from srstylo.attribution.methods.profile.method import ProfileAttributor
from srstylo.errors import SrstyloError, option
from srstylo.evaluation.grids import evaluate_grids
from srstylo.evaluation.significance import (
    INTERVAL,
    SIGNIFICANCE_LEVEL,
    bootstrap_interval,
    holm,
    optimism,
    swap_tests,
)
from srstylo.evaluation.splits import Experiment
from srstylo.evaluation.sweep_results import NGRAM_OPTIONS, Trial
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import splitter
from srstylo.messages import joined, plural, tr
from srstylo.signature import name_of
from srstylo.syllable_studies.paired_tests import PairedTest, paired_table
from srstylo.syllables.strategy import Strategy
from srstylo.tables import Column, Table

BASELINE = tr("byte 5-grams")
# The paper's Table 4, widened to longer n-grams and to all three of its measures.
GRID = {"n": (1, 2, 3), "size": range(100, 1201, 100), "measure": ("stamatatos", "cng", "scap")}

_N, _SIZE = Column("n", "n"), Column("size", tr("Size"))
_PAPER_BEST = {"features": "bytes", "n": [5], "size": [3000], "measure": ["stamatatos"]}


def grid_of(given: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The distinct values of n, size and measure, which are GRID's where none is given."""
    grid = {}
    for name, default in GRID.items():
        value: Any = default if given[name] is None else given[name]
        is_one = isinstance(value, str) or not isinstance(value, Iterable)
        if not (values := [value] if is_one else list(dict.fromkeys(value))):
            raise SrstyloError(
                "{option} is an empty list; give it at least one value", option=option(name)
            )
        grid[name] = values
    for n, size in product(grid["n"], grid["size"]):
        check_ngrams(n, size)
    for measure in grid["measure"]:
        measures.resolve(measure)
    return grid | {name: sorted(map(int, grid[name])) for name in ("n", "size")}


class BestTrial(NamedTuple):
    """A system at its best setting. `corrected` is its accuracy less what picking that added."""

    trial: Trial
    accuracy: float
    interval: tuple[float, float]
    corrected: float
    grid_mean: float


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
        grids = [*map(_profile_grid, systems.values())]
        predictions, notes = evaluate_grids(experiment, ProfileAttributor(), grids)
        trials = {
            name: list(map(Trial, _settings(system), own))
            for (name, system), own in zip(systems.items(), predictions, strict=True)
        }
        works = experiment.works()
        texts = np.bincount(works).astype(float)
        right = [_right_by_work(own, works) for own in trials.values()]
        picked = zip(trials.items(), right, optimism(right, texts), strict=True)
        best_trials = {
            name: _best_trial(own, hits, texts, luck) for (name, own), hits, luck in picked
        }
        del trials[BASELINE]
        between, against = swap_tests(right[:-1], right[-1][:, 0])
        return cls(
            trials,
            best_trials,
            _paired_tests(combinations(trials, 2), between, best_trials),
            _paired_tests(product(trials, [BASELINE]), against, best_trials),
            len(works),
            len(texts),
            notes,
        )

    @property
    def verdict(self) -> str:
        """The finding, in words that claim no more than the tests allow."""
        sentences = []
        if tests := self.between_strategies:
            largest = max(100 * test.difference for test in tests)
            sentences.append(
                joined(
                    [
                        _advantages(tests),
                        tr(" Any other difference between strategies may be noise."),
                    ],
                    "",
                )
                if any(test.significant for test in tests)
                else tr(
                    "The differences between strategies, of up to {largest:.1f} points, cannot be "
                    "told from noise.",
                    largest=largest,
                )
            )
        sentences.append(
            _advantages(self.against_baseline)
            or tr("Any difference from {baseline} may be noise.", baseline=BASELINE)
        )
        # With k works the smallest possible p is 2 / 2**k, which Holm's method multiplies.
        if 2 / 2 ** min(self.works, 64) * max(len(tests), 1) >= SIGNIFICANCE_LEVEL:
            sentences.append(
                tr("The texts come from too few works ({works}) to tell much.", works=self.works)
            )
        return joined(sentences, " ")

    def best_table(self) -> Table:
        columns = [
            *(Column("strategy", tr("Strategy")), Column("accuracy", tr("Best"), ".1%"), *INTERVAL),
            Column("corrected", tr("Corrected"), ".1%"),
            Column("grid_mean", tr("Grid mean"), ".1%"),
            *(Column("measure", tr("Measure")), _N, _SIZE),
        ]
        rows = [
            [name, accuracy, *ends, corrected, mean, *trial.values(NGRAM_OPTIONS)]
            for name, (trial, accuracy, ends, corrected, mean) in self.best_trials.items()
        ]
        return Table(
            tr("Texts given the right author, of {texts:,}", texts=self.texts),
            columns,
            rows,
            name="authorship",
            caption=tr(
                "Best is the best cell of the grid; Corrected takes off what picking it added. "
                "Bytes use the paper's setting."
            ),
        )

    def test_table(self) -> Table:
        return paired_table(
            "authorship_tests",
            tr("Is the difference real?"),
            [*self.between_strategies, *self.against_baseline],
            plural(
                "Paired permutation tests over {n:,} work (a text that names no work is its own), "
                "allowing for the pick of the best cell and for the number of tests.",
                "Paired permutation tests over {n:,} works (a text that names no work is its "
                "own), allowing for the pick of the best cell and for the number of tests.",
                self.works,
            ),
        )

    def grid_tables(self) -> list[Table]:
        """One table for each measure, and the paper's own figure for its own setting."""
        trials = next(iter(self.grids.values()))
        tables = [
            self._grid_table(
                tr("Accuracy by n and profile size, {measure}", measure=measure), measure
            )
            for measure in dict.fromkeys(trial.measure for trial in trials)
        ]
        if any(trial.measure == "scap" and trial.n == 1 for trial in trials):
            title = tr("The paper's accuracy, as in its Table 4")
            tables.append(self._grid_table(title, "scap", as_in_paper=True))
        return tables

    def _grid_table(self, title: str, measure: str, as_in_paper: bool = False) -> Table:
        metric, shown = ("paper_accuracy", ".2f") if as_in_paper else ("accuracy", ".1%")
        rows = [
            [row[0].n, row[0].size, *(getattr(trial.predictions, metric) for trial in row)]
            for row in zip(*self.grids.values(), strict=True)
            if row[0].measure == measure and (row[0].n == 1 or not as_in_paper)
        ]
        columns = [_N, _SIZE, *Column.each(self.grids, shown)]
        return Table(title, columns, rows, name=f"{metric}_by_{measure}")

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
                test._asdict() for test in [*self.between_strategies, *self.against_baseline]
            ],
            "results": [
                {"strategy": name, **trial.to_dict(), "interval": trial.predictions.interval}
                for name, trials in self.grids.items()
                for trial in trials
            ],
        }


def _right_by_work(trials: list[Trial], works: Ints) -> Floats:
    columns = [np.bincount(works, trial.predictions.hits) for trial in trials]
    return np.stack(columns, axis=1, dtype=np.float32)


def _profile_grid(system: Mapping[str, Any]) -> ProfileGrid:
    split = splitter(system["features"], system.get("strategy"))
    chosen = list(map(measures.resolve, system["measure"]))
    return ProfileGrid(split, chosen, system["n"], system["size"])


def _settings(system: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    strategy = system["strategy"].name if "strategy" in system else None
    for values in product(map(name_of, system["measure"]), system["n"], system["size"]):
        swept = dict(zip(NGRAM_OPTIONS, values, strict=True))
        yield {"features": system["features"], "strategy": strategy, **swept}


def _best_trial(trials: list[Trial], right: Floats, texts: Floats, luck: float) -> BestTrial:
    shares = [trial.predictions.accuracy for trial in trials]
    at = shares.index(best := max(shares))
    interval = bootstrap_interval(right[:, at].astype(float), texts)
    return BestTrial(trials[at], best, interval, best - luck, sum(shares) / len(shares))


def _paired_tests(
    pairs: Iterable[tuple[str, str]], p_values: list[float], best_trials: dict[str, BestTrial]
) -> list[PairedTest]:
    accuracy = {name: one.accuracy for name, one in best_trials.items()}
    tests = []
    for pair, p in zip(pairs, holm(p_values), strict=True):
        ahead, behind = sorted(pair, key=lambda name: -accuracy[name])
        tests.append(PairedTest.of(ahead, behind, accuracy[ahead] - accuracy[behind], p))
    return sorted(tests, key=lambda test: -test.difference)


def _advantages(tests: list[PairedTest]) -> str:
    beaten: dict[str, list[str]] = {}
    for test in tests:
        if test.significant:
            beaten.setdefault(test.ahead, []).append(test.behind)
    wins = [
        tr("{ahead} over {names}", ahead=ahead, names=joined(behind))
        for ahead, behind in beaten.items()
    ]
    return tr("A real advantage: {names}.", names=joined(wins, "; ")) if wins else ""
