"""The calibration's constants: what each does at its own value, and on either side of it.

Each is set to the value that does best here. The tasks train on one novel an author or on earlier
articles, with all the candidates and with two.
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
    "lasting": [0.8, 0.9, 1],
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
    losses, passing = [], {False: [], True: []}
    for state, held_out, texts, numbers in fitted:
        calibration = Calibration.learn(held_out, True, constants)._asdict()
        prose = {"common": {}, "variety": 0}
        scores = METHOD.weigh(state | {"calibration": calibration, "prose": prose}, texts)
        own, is_pair = numbers >= 0, scores.values.shape[1] == 2
        losses.append(np.nanmean(-np.log(scores.probabilities[own, numbers[own]])))
        passing[is_pair].append(np.mean(scores.outsider_rates[~own] <= 0.2))
    return [np.mean(losses), np.max(passing[False]), np.mean(passing[True])]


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
    shares = ["Outsiders pass, worst task", "Outsiders pass, pairs"]
    yield Table(
        "Constants", ["Constant", "Value", "Log loss", *shares], rows, dict.fromkeys(shares, ".1%")
    )
