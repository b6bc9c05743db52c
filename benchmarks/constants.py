"""The calibration's constants: what each does at its own value, and on either side of it.

The tasks have all the candidates, or two. A constant should keep probabilities within six points
of the share right and outsiders near 20%, and name as many candidates' texts as it can.
"""

import random
import warnings
from collections.abc import Iterator

import numpy as np

import srstylo
from benchmarks.attribution import NOVELS, read
from benchmarks.confidence import snippets
from srstylo import StyleAttributor, Table
from srstylo.attribution.calibration import CONSTANTS, Calibration, Constants
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.known import Known

GRID = {
    "carry_over": [0.3, 0.47, 0.7, 1],
    "lasting": [0.7, 0.85, 1],
    "sharpest": [1.5, 2.5, 4],
    "outsider_lean": [0.1, 0.3, 0.5],
    "caution": [0, 2, 4, 8],
}
METHOD = StyleAttributor()


def tasks() -> Iterator[tuple]:
    """Each task's fit and held-out scores, and its test texts with their authors' numbers."""
    chance = random.Random(0)
    for task in [*NOVELS, "politika", "speeches"]:
        train = read(task, "train")
        names = sorted({one.author for one in train})
        for chosen in [names, *(chance.sample(names, 2) for _ in range(5))]:
            known = Known.gather(
                [(one, one.author, one.work) for one in train if one.author in chosen], True
            )
            own = [one for one in read(task, "test") if one.author in chosen]
            test = [*own[::2], *snippets(own[1::2]), *read(task, "outsiders")[::2]]
            numbers = [
                known.authors.index(one.author) if one.author in chosen else -1 for one in test
            ]
            state, held_out = METHOD.learn_and_hold_out(Holdout.of(known, METHOD.as_counted))
            yield state, held_out, [one.text for one in test], np.array(numbers)


def measured(fitted: list[tuple], constants: Constants) -> list[float]:
    gaps, passing, named = [], {False: [], True: []}, []
    for state, held_out, texts, numbers in fitted:
        calibration = Calibration.learn(held_out, True, constants)._asdict()
        prose = {"common": {}, "variety": 0}
        scores = METHOD.weigh(state | {"calibration": calibration, "prose": prose}, texts)
        own, is_pair = numbers >= 0, scores.values.shape[1] == 2
        right, passes = scores.values.argmax(axis=1) == numbers, scores.outsider_rates <= 0.2
        passing[is_pair].append(passes[~own].mean())
        if not is_pair:
            gaps.append(np.nanmean((scores.probabilities.max(axis=1) - right)[own]))
            named.append((right & passes)[own].mean())
    return [min(gaps), max(gaps), np.mean(named), np.mean(passing[False]), np.mean(passing[True])]


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    fitted = [*tasks()]
    rows = [
        [
            name,
            f"{value}{' (ours)' * (value == getattr(CONSTANTS, name))}",
            *measured(fitted, CONSTANTS._replace(**{name: value})),
        ]
        for name, values in GRID.items()
        for value in values
    ]
    shares = ["Probability off, from", "to", "Named", "Outsiders pass", "Among pairs"]
    yield Table("Constants", ["Constant", "Value", *shares], rows, dict.fromkeys(shares, ".1%"))
