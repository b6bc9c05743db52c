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
from srstylo.evaluation.sweep import Cell, Sweep, sweep_experiment
from srstylo.features.ngrams.keys import Ints
from srstylo.parallel import parallel_map
from srstylo.syllables.strategy import Strategy
from srstylo.tables import Table

BASELINE = "byte 5-grams"
# The paper's Table 4, widened to longer n-grams and to all three of its measures.
GRID = {"n": (1, 2, 3), "size": range(100, 1201, 100), "measure": ("stamatatos", "cng", "scap")}

_PAPER_BEST = {"features": "bytes", "n": 5, "size": 3000, "measure": "stamatatos"}


class Standing(NamedTuple):
    """A system's best cell. `corrected` is its accuracy less what picking it added."""

    best: Cell
    interval: tuple[float, float]
    corrected: float
    grid_mean: float


class Gap(NamedTuple):
    """How far one system's best cell is ahead of another's. `p` is adjusted by Holm's method."""

    ahead: str
    behind: str
    difference: float
    p: float

    @property
    def is_real(self) -> bool:
        return self.p < statistics.SIGNIFICANCE_LEVEL


@dataclass(frozen=True)
class Stakes:
    """`standings` has the strategies and then the baseline; `grids` has the strategies alone."""

    grids: dict[str, list[Cell]]
    standings: dict[str, Standing]
    between_strategies: list[Gap]
    against_baseline: list[Gap]
    texts: int
    works: int
    notes: list[str]

    @classmethod
    def measure(
        cls, experiment: Experiment, strategies: Sequence[Strategy], grid: Mapping[str, Any]
    ) -> Self:
        systems = {
            one.name: {"features": "syllables", "strategy": one, **grid} for one in strategies
        }
        systems[BASELINE] = _PAPER_BEST
        sweeps = list(parallel_map(partial(_sweep, experiment), systems.values(), "Comparing"))
        cells = {name: sweep.cells for name, sweep in zip(systems, sweeps, strict=True)}
        works = _works(experiment)
        texts = np.bincount(works).astype(float)
        right = {name: _right_by_work(own, works) for name, own in cells.items()}
        standings = {name: _standing(cells[name], right[name], texts) for name in systems}
        fixed = right.pop(BASELINE)[:, 0]
        pairs = {
            (a, b): statistics.best_against_best(right[a], right[b])
            for a, b in combinations(right, 2)
        }
        singles = {(a, BASELINE): statistics.best_against_baseline(right[a], fixed) for a in right}
        return cls(
            {name: cells[name] for name in right},
            standings,
            _gaps(pairs, standings),
            _gaps(singles, standings),
            len(works),
            len(texts),
            sweeps[0].notes,
        )

    @property
    def verdict(self) -> str:
        """The finding, in words that claim no more than the tests allow."""
        sentences = []
        if gaps := self.between_strategies:
            largest = max(100 * gap.difference for gap in gaps)
            sentences.append(
                _wins(gaps) + " Any other difference between strategies may be noise."
                if any(gap.is_real for gap in gaps)
                else f"The differences between strategies, of up to {largest:.1f} points, cannot "
                "be told from noise."
            )
        sentences.append(
            _wins(self.against_baseline) or f"Any difference from {BASELINE} may be noise."
        )
        # With k works the smallest possible p is 2 / 2**k, which Holm's method multiplies.
        if 2 / 2 ** min(self.works, 64) * max(len(gaps), 1) >= statistics.SIGNIFICANCE_LEVEL:
            sentences.append(f"The texts come from too few works ({self.works}) to tell much.")
        return " ".join(sentences)

    def standing_table(self) -> Table:
        shares = ["Best", "95% from", "to", "Corrected", "Grid mean"]
        rows = [
            [name, best.predictions.accuracy, *ends, corrected, mean, *best[:3]]
            for name, (best, ends, corrected, mean) in self.standings.items()
        ]
        return Table(
            f"Texts given the right author, of {self.texts:,}",
            ["Strategy", *shares, "Measure", "n", "Size"],
            rows,
            dict.fromkeys(shares, ".1%"),
            "Best is the best cell of the grid; Corrected takes off what picking it added. "
            "Bytes use the paper's setting.",
        )

    def gap_table(self) -> Table:
        rows = [
            [*gap[:2], 100 * gap.difference, gap.p, "real" if gap.is_real else "may be noise"]
            for gap in [*self.between_strategies, *self.against_baseline]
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
        cells = next(iter(self.grids.values()))
        tables = [
            self._grid_table(f"Accuracy by n and profile size, {measure}", measure)
            for measure in dict.fromkeys(cell.measure for cell in cells)
        ]
        if any(cell[:2] == ("scap", 1) for cell in cells):
            title = "The paper's accuracy, as in its Table 4"
            tables.append(self._grid_table(title, "scap", as_in_paper=True))
        return tables

    def _grid_table(self, title: str, measure: str, as_in_paper: bool = False) -> Table:
        figure, shown = ("paper_accuracy", ".2f") if as_in_paper else ("accuracy", ".1%")
        rows = [
            [row[0].n, row[0].size, *(getattr(cell.predictions, figure) for cell in row)]
            for row in zip(*self.grids.values(), strict=True)
            if row[0].measure == measure and (row[0].n == 1 or not as_in_paper)
        ]
        return Table(title, ["n", "Size", *self.grids], rows, dict.fromkeys(self.grids, shown))

    def to_dict(self) -> dict[str, Any]:
        best = {
            name: one.best.to_dict()
            | {"interval": one.interval, "corrected": one.corrected, "grid_mean": one.grid_mean}
            for name, one in self.standings.items()
        }
        return {
            "documents": self.texts,
            "works": self.works,
            "verdict": self.verdict,
            "baseline": {"features": "bytes", **best.pop(BASELINE)},
            "best": best,
            "tests": [
                gap._asdict() | {"significant": gap.is_real}
                for gap in [*self.between_strategies, *self.against_baseline]
            ],
            "results": [
                {"strategy": name, **cell.to_dict(), "interval": cell.predictions.interval}
                for name, cells in self.grids.items()
                for cell in cells
            ],
        }


def _sweep(experiment: Experiment, options: Mapping[str, Any]) -> Sweep:
    return sweep_experiment(experiment, **options)


def _works(experiment: Experiment) -> Ints:
    """A number for each tested text's work, which the order of the files does not change."""
    keys = [
        f"{author_key(one.author)}|{one.work or one.fingerprint.hex()}" for one in experiment.tested
    ]
    return np.unique(keys, return_inverse=True)[1]


def _right_by_work(cells: list[Cell], works: Ints) -> Floats:
    return np.column_stack([np.bincount(works, cell.predictions.hits) for cell in cells])


def _standing(cells: list[Cell], right: Floats, texts: Floats) -> Standing:
    best = int(right.sum(axis=0).argmax())
    gain = statistics.optimism(right, texts) if len(cells) > 1 else 0
    return Standing(
        cells[best],
        statistics.bootstrap_interval(right[:, best], texts),
        cells[best].predictions.accuracy - gain,
        float(right.sum() / texts.sum() / len(cells)),
    )


def _gaps(p_values: dict[tuple[str, str], float], standings: dict[str, Standing]) -> list[Gap]:
    accuracy = {name: one.best.predictions.accuracy for name, one in standings.items()}
    gaps = []
    for pair, p in zip(p_values, statistics.holm(list(p_values.values())), strict=True):
        ahead, behind = sorted(pair, key=lambda name: -accuracy[name])
        gaps.append(Gap(ahead, behind, accuracy[ahead] - accuracy[behind], p))
    return sorted(gaps, key=lambda gap: -gap.difference)


def _wins(gaps: list[Gap]) -> str:
    beaten: dict[str, list[str]] = {}
    for gap in gaps:
        if gap.is_real:
            beaten.setdefault(gap.ahead, []).append(gap.behind)
    wins = [f"{ahead} over {', '.join(behind)}" for ahead, behind in beaten.items()]
    return f"A real advantage: {'; '.join(wins)}." if wins else ""
