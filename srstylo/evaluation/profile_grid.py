"""The profile method at every measure, n and size, from one count of each text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from srstylo.attribution.model import by_folding, foldings_from
from srstylo.attribution.profile.measures import Measure, lowest_wins, measured
from srstylo.attribution.profile.method import candidates_for
from srstylo.attribution.profile.profiles import Candidates, Pairing, profiles
from srstylo.attribution.verdicts import Scores
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.splits import Experiment, Split
from srstylo.features.ngrams.keys import Ints
from srstylo.features.ngrams.units import Splitter
from srstylo.parallel import batches, parallel_map


class _SplitChoices(NamedTuple):
    choices: Ints  # by text, measure, n and size
    candidates: int
    folded: bool


@dataclass(frozen=True)
class ProfileGrid:
    """`ns` and `sizes` are in rising order."""

    splitter: Splitter
    ns: Sequence[int]
    sizes: Sequence[int]
    measures: Sequence[Measure]
    fold: bool

    def evaluate(self, experiment: Experiment) -> tuple[list[Predictions], list[str]]:
        """The predictions for `product(measures, ns, sizes)`, and the notes on them."""
        splits = list(parallel_map(self._run, experiment.splits, "Sweeping"))
        choices = np.concatenate([split.choices for split in splits])[experiment.input_order()]
        truth, candidates = experiment.truth(), splits[0].candidates
        return (
            [Predictions(truth, one, candidates) for one in choices.reshape(len(truth), -1).T],
            experiment.closing_notes(any(split.folded for split in splits)),
        )

    def _run(self, split: Split) -> _SplitChoices:
        known = split.known(self.fold)
        shape = len(split.test), len(self.measures), len(self.ns), len(self.sizes)
        choices, folded = np.empty(shape, np.int32), False
        unknown = [sample.prepared for sample in split.test]
        for folding, places, texts in by_folding(unknown, foldings_from(known.folding, self.fold)):
            candidates = candidates_for(
                known.folded(folding), self.splitter, self.ns, self.sizes[-1]
            )
            job = partial(self._choose, candidates)
            choices[places] = np.concatenate([*parallel_map(job, [*batches(texts)], "Attributing")])
            folded |= bool(folding)
        return _SplitChoices(choices, len(known.authors), folded)

    def _choose(self, candidates: list[Candidates], texts: list[str]) -> Ints:
        choices = []
        for text in texts:
            unknown = profiles([text], self.splitter, self.ns, self.sizes[-1])
            pairings = [
                Pairing(authors, profile, self.sizes)
                for authors, profile in zip(candidates, unknown, strict=True)
            ]
            for measure in self.measures:
                values = np.array([measured(measure, pairing) for pairing in pairings])
                choices.append(Scores(values, lowest_wins(measure)).choices())
        return np.reshape(choices, (len(texts), len(self.measures), len(self.ns), -1))
