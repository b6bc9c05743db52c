"""A grid of profile settings, scored from one count of each text."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from srstylo.attribution.base import by_folding, foldings_from
from srstylo.attribution.profile.measures import Measure, lowest_wins, measured, measures
from srstylo.attribution.profile.method import ProfileAttributor, candidates_for
from srstylo.attribution.profile.profiles import Candidates, Pairing, profiles
from srstylo.attribution.verdicts import Scores
from srstylo.corpus.loading import CorpusLike
from srstylo.errors import SrstyloError
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.splits import Experiment, Split, plan
from srstylo.features.ngrams.keys import Ints
from srstylo.features.ngrams.units import Splitter, splitter
from srstylo.parallel import batches, parallel_map
from srstylo.signature import name_of, signature
from srstylo.tables import Result, Table, said

# The paper's grids (section 8).
_NGRAM_GRID = range(1, 11), (20, 100, 500, 1000, 2000, 3000, 4000, 5000)
_SYLLABLE_GRID = [1], range(100, 1201, 100)


class Cell(NamedTuple):
    """One setting, and its answers for `experiment.tested`."""

    measure: str
    n: int
    size: int
    predictions: Predictions

    def to_dict(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "size": self.size,
            "measure": self.measure,
            "accuracy": self.predictions.accuracy,
            "paper_accuracy": self.predictions.paper_accuracy,
            "macro_f1": self.predictions.macro_f1,
        }


@dataclass(frozen=True)
class Sweep(Result):
    """Accuracy for each measure, n and profile size."""

    features: str
    cells: list[Cell]
    notes: list[str]
    signature: str = ""

    @property
    def best(self) -> Cell:
        return max(self.cells, key=lambda cell: cell.predictions.accuracy)

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "documents": len(self.best.predictions.truth),
            "results": [cell.to_dict() for cell in self.cells],
            "notes": self.notes,
        }

    def to_frame(self) -> Any:
        rows = [cell.to_dict() for cell in self.cells]
        return Table("", list(rows[0]), [list(row.values()) for row in rows]).to_frame()

    def grid(self, measure: str, figure: str = "accuracy") -> Table:
        """One figure for one measure, with a row for each n and a column for each size."""
        rows: dict[int, list[float]] = {}
        for cell in self.cells:
            if cell.measure == measure:
                rows.setdefault(cell.n, []).append(getattr(cell.predictions, figure))
        sizes = [str(size) for size in dict.fromkeys(cell.size for cell in self.cells)]
        title, shown = (
            ("Texts given the right author", ".1%")
            if figure == "accuracy"
            else ("The paper's accuracy", ".2f")
        )
        return Table(
            f"{title}: {self.features}, {measure}, by n and profile size",
            ["n", *sizes],
            [[n, *row] for n, row in rows.items()],
            dict.fromkeys(sizes, shown),
        )

    def tables(self) -> list[Table]:
        names = dict.fromkeys(cell.measure for cell in self.cells)
        grids = [self.grid(*choice) for choice in product(names, ["accuracy", "paper_accuracy"])]
        if len(grids[0].rows) == 1:
            grids = [self._by_size()]
        measure, n, size, predictions = self.best
        best = Table(
            "Best setting",
            ["Measure", "n", "Size", "Texts", "Accuracy", "95% from", "to"],
            [
                [
                    measure,
                    n,
                    size,
                    len(predictions.truth),
                    predictions.accuracy,
                    *predictions.interval,
                ]
            ],
            dict.fromkeys(["Accuracy", "95% from", "to"], ".1%"),
            said(
                [*self.notes, "the best of many is flattered by chance: confirm it on other texts"]
            ),
        )
        return [*grids, best]

    def _by_size(self) -> Table:
        """A sweep of one n, laid out as the paper's Table 4."""
        return Table(
            f"Texts given the right author: {self.features}, n = {self.best.n}, by profile size",
            ["Measure", "Size", "Accuracy", "Paper accuracy"],
            [
                [m, size, predictions.accuracy, predictions.paper_accuracy]
                for m, _, size, predictions in self.cells
            ],
            {"Accuracy": ".1%", "Paper accuracy": ".2f"},
        )


def sweep(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    folds: int | None = None,
    **options: Any,
) -> Sweep:
    """Evaluate the profile method with every given `n`, `size` and `measure`.

    The other options are `features`, `strategy` and `fold`. The default grid is the paper's.
    """
    return sweep_experiment(plan(known, test, folds), **options)


def sweep_experiment(
    experiment: Experiment,
    *,
    features: str | Splitter = "bytes",
    n: int | Iterable[int] | None = None,
    size: int | Iterable[int] | None = None,
    measure: str | Measure | Iterable[str | Measure] | None = None,
    strategy: Any = None,
    fold: bool = True,
) -> Sweep:
    """`sweep` on splits that are already planned, so that several sweeps can share them."""
    model = ProfileAttributor(features=features, strategy=strategy, fold=fold)
    settings = model.settings()
    paper_ns, paper_sizes = _NGRAM_GRID if features in ("bytes", "chars") else _SYLLABLE_GRID
    ns, sizes = sorted(each(n, paper_ns)), sorted(each(size, paper_sizes))
    chosen = each(measure, [settings["measure"]])
    for end in (0, -1):
        model.set_params(n=ns[end], size=sizes[end]).settings()
    split = splitter(features, settings["strategy"])
    grid = _Grid(split, ns, sizes, [*map(measures.resolve, chosen)], fold)
    outcomes = list(parallel_map(grid.run, experiment.splits, "Sweeping"))
    choices = np.concatenate([outcome.choices for outcome in outcomes])[experiment.input_order()]
    truth, candidates = experiment.truth(), outcomes[0].candidates
    by_cell = choices.reshape(len(truth), -1).T
    cells = [
        Cell(name_of(measure), int(n), int(size), Predictions(truth, answers, candidates))
        for (measure, n, size), answers in zip(product(chosen, ns, sizes), by_cell, strict=True)
    ]
    notes = experiment.closing_notes(any(one.folded for one in outcomes))
    settings |= {"n": ns, "size": sizes, "measure": chosen, "open_set": None}
    signed = signature({"method": "profile", **settings, **experiment.settings})
    return Sweep(name_of(features), cells, notes, signed)


def each(given: Any, default: Iterable[Any]) -> list[Any]:
    """The distinct values of an option that may be one value, several, or None."""
    if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable | None):
        return [given]
    if values := list(dict.fromkeys(default if given is None else given)):
        return values
    raise SrstyloError("a sweep needs at least one n, one size and one measure")


class _Outcome(NamedTuple):
    choices: Ints  # by text, measure, n and size
    candidates: int
    folded: bool


@dataclass(frozen=True)
class _Grid:
    split: Splitter
    ns: Sequence[int]
    sizes: Sequence[int]
    measures: Sequence[Measure]
    fold: bool

    def run(self, split: Split) -> _Outcome:
        known = split.known(self.fold)
        shape = len(split.test), len(self.measures), len(self.ns), len(self.sizes)
        choices, folded = np.empty(shape, np.int32), False
        unknown = [sample.prepared for sample in split.test]
        for folding, places, texts in by_folding(unknown, foldings_from(known.folding, self.fold)):
            candidates = candidates_for(known.folded(folding), self.split, self.ns, self.sizes[-1])
            job = partial(self._choose, candidates)
            choices[places] = np.concatenate([*parallel_map(job, [*batches(texts)], "Attributing")])
            folded |= bool(folding)
        return _Outcome(choices, len(known.authors), folded)

    def _choose(self, candidates: list[Candidates], texts: list[str]) -> Ints:
        choices = []
        for text in texts:
            unknown = profiles([text], self.split, self.ns, self.sizes[-1])
            pairings = [
                Pairing(authors, profile, self.sizes)
                for authors, profile in zip(candidates, unknown, strict=True)
            ]
            for measure in self.measures:
                values = np.array([measured(measure, pairing) for pairing in pairings])
                choices.append(Scores(values, lowest_wins(measure)).choices())
        return np.reshape(choices, (len(texts), len(self.measures), len(self.ns), -1))
