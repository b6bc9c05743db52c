"""Cross-validation on the half slices that training has measured, so nothing is parsed again."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.holdout import Holdout, Part, Probe
from srstylo.attribution.methods.ruseti.classifiers import Classifier
from srstylo.attribution.methods.ruseti.voting import learn_slices, margins
from srstylo.attribution.probing import LEAST_KNOWN, HeldOut
from srstylo.corpus.slices import slices
from srstylo.features.linguistic.extraction import FeatureOptions, Features
from srstylo.text.words import WORD

_FOLDS = 4
# The machine's time grows faster than its rows, and of so many one fold shows enough.
_ROWS_FOR_ALL_FOLDS = 2000
# The half slices in a probe, and the candidates' probes of each such length.
_PROBE_ROWS, _PROBES = (1, 2, 8), 160

# For each part, its half slices: the row of each, and where it starts and ends in the text.
_Halves = dict[Part, Ints]


def cross_validated_slices(
    holdout: Holdout, halves: Features, options: FeatureOptions, classifier: Classifier
) -> HeldOut | None:
    """The probes' margins, unless the slices are too few. `halves` are of `holdout.texts`."""
    candidates = len(holdout.known.authors)
    if (holdout.known_lengths[:candidates] < LEAST_KNOWN).any():
        return None
    by_part = _by_part(holdout, halves, options)
    rows, writers, units = np.array(
        [(row, part.writer, part.unit) for part, own in by_part.items() for row in own[:, 0]]
    ).T
    is_known = writers < candidates
    folds = holdout.folds(_FOLDS)[: _FOLDS if is_known.sum() < _ROWS_FOR_ALL_FOLDS else 1]
    tried = set().union(*folds)
    runs = [*_runs({part: own for part, own in by_part.items() if part.unit in tried}, candidates)]
    if not {part.writer for part, *_ in runs} >= set(range(candidates)):
        return None
    as_new_work, as_outsider = np.zeros((2, len(runs), candidates))
    for fold in folds:
        if places := [at for at, (part, *_) in enumerate(runs) if part.unit in fold]:
            kept = is_known & ~np.isin(units, [*fold])
            if len(set(writers[kept])) < candidates:
                return None
            state = learn_slices(halves.values[rows[kept]], writers[kept], classifier, False)
            for at in places:
                part, run, _ = runs[at]
                probe, absent = (
                    halves.values[run[:, 0]],
                    part.writer if part.writer < candidates else None,
                )
                as_new_work[at] = margins(state, probe, classifier)
                as_outsider[at] = margins(state, probe, classifier, absent)
    probes = [
        Probe(holdout.texts[part.text][run[0, 1] : run[-1, 2]], part.writer, part.unit, length_bin)
        for part, run, length_bin in runs
    ]
    return HeldOut(probes, as_new_work, as_outsider)


def _by_part(holdout: Holdout, halves: Features, options: FeatureOptions) -> _Halves:
    """A half slice belongs to the part that has its middle."""
    firsts = [*accumulate(halves.sizes.tolist(), initial=0)]
    by_part = {}
    for part in holdout.parts:
        if halves.sizes[part.text]:
            spans = enumerate(_spans(holdout.texts[part.text], options), firsts[part.text])
            if own := [
                (row, a, b) for row, (a, b) in spans if part.start <= (a + b) / 2 < part.end
            ]:
                by_part[part] = np.array(own)
    return by_part


def _spans(text: str, options: FeatureOptions) -> list[tuple[int, int]]:
    """Where the slices that got a row start and end."""
    ends = accumulate(map(len, slices(text, options.slice_size, options.language)), initial=0)
    return [(start, end) for start, end in pairwise(ends) if WORD.search(text[start:end])]


def _runs(by_part: _Halves, candidates: int) -> Iterator[tuple[Part, Ints, int]]:
    """Runs of neighbouring half slices, as many by each writer, with the number of their length."""
    most, reached = -(-_PROBES // candidates), 0.0
    for length_bin, count in enumerate(_PROBE_ROWS):
        by_writer = defaultdict(list)
        for part, own in by_part.items():
            for start in range(0, max(len(own) - count, 0) + 1, count):
                by_writer[part.writer].append((part, own[start : start + count], length_bin))
        runs = [run for own in by_writer.values() for run in own[:: -(-len(own) // most)]]
        typical = float(np.median([run[-1, 2] - run[0, 1] for _, run, _ in runs] or [0]))
        if typical > 1.5 * reached:  # or the texts are too short for this length
            reached = typical
            yield from runs
