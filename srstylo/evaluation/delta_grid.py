"""Delta at every size, learnt once: the features of a smaller size are the first of the largest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.calibration import HeldOutScores
from srstylo.attribution.contract import State
from srstylo.attribution.holdout import Holdout
from srstylo.attribution.methods.delta.method import DeltaAttributor
from srstylo.attribution.model import Model, by_folding
from srstylo.attribution.verdicts import OUTSIDER, UNLIKE
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.samples import authors_of
from srstylo.evaluation.splits import Experiment, Split

_BY_FEATURE = ("keys", "means", "deviations", "authors")


def evaluate_sizes(
    model: DeltaAttributor, sizes: Sequence[int], experiment: Experiment
) -> tuple[list[Predictions], list[str]]:
    """The predictions of a closed-set model at each of these sizes, and the notes on them."""
    largest = replace(_Uncalibrated(**model.get_params()), size=max(sizes))
    job = partial(largest.for_workers(experiment.texts()).choices, sizes)
    choices = np.hstack(experiment.map(job))
    choices, truth = choices[:, experiment.input_order()], experiment.truth()
    choices[(truth == OUTSIDER) & (choices == UNLIKE)] = OUTSIDER
    authors = len(authors_of(experiment.splits[0].train))
    folded = model.folds_diacritics and any(text.damage for text in experiment.texts())
    return [Predictions(truth, row, authors) for row in choices], experiment.closing_notes(folded)


class _Uncalibrated(DeltaAttributor):
    """Calibration is most of the work of learning, and changes no answer in a closed set."""

    def learn_and_hold_out(self, holdout: Holdout) -> tuple[State, HeldOutScores | None]:
        return self.learn_candidates(holdout.known), None

    def choices(self, sizes: Sequence[int], split: Split) -> Ints:
        """For each size, the author chosen for each tested text."""
        model = Model.learn(self, split.known(self.folds_diacritics))
        choices = np.empty((len(sizes), len(split.test)), int)
        tested = [one.prepared for one in split.test]
        for folding, places, texts in by_folding(tested, model.foldings):
            state, counted = model.state(folding), [*map(self._counted, texts)]
            scores = self.weigh(state, texts)
            for row, size in zip(choices, sizes, strict=True):
                values = self.compare(_first(state, size), counted).values
                row[places] = replace(scores, values=values).choices()
        return choices


def _first(state: State, size: int) -> State:
    return {"names": state["names"][:size]} | {key: state[key][..., :size] for key in _BY_FEATURE}
