"""What happens without the calibration's carry-over, on the novels that did not shape it.

The other constants guard against rare inputs, and tests/attribution/test_subject.py shows each.
"""

import warnings
from collections.abc import Iterator

import numpy as np

import srstylo
from benchmarks.attribution import read
from srstylo import StyleAttributor, Table
from srstylo.attribution.known import Known
from srstylo.calibration.calibration import Calibration, Writers
from srstylo.calibration.constants import CONSTANTS

METHOD = StyleAttributor()


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    known = Known.gather([(one, one.author, one.work) for one in read("novels-b", "train")], True)
    state, trials = METHOD.learn_and_try(known)
    test, count, rows = read("novels-b", "test-short"), len(known.authors), []
    truth = np.array([known.authors.index(one.author) for one in test])
    for values in [(CONSTANTS.carry_over, CONSTANTS.subject_carry_over), (0.5, 0.5), (1, 1)]:
        constants = CONSTANTS._replace(carry_over=values[0], subject_carry_over=values[1])
        calibration = Calibration.learn(trials, Writers(count, count), METHOD.ranking, constants)
        texts = METHOD.counted(state, [one.text for one in test])
        _, likeness = METHOD.assess(state | calibration.state(), texts)
        stated = calibration.probabilities(likeness)
        ratios, _ = calibration.log10_ratios(likeness, truth)
        right = np.mean(stated.argmax(axis=1) == truth)
        rows.append([*values, right, stated.max(axis=1).mean(), np.mean(ratios < 0)])
    shares = ["Right", "Mean probability", "Ratio against the true author"]
    yield Table("Carry-over", ["Style", "Subject", *shares], rows, dict.fromkeys(shares, ".1%"))
