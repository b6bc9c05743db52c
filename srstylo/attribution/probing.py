"""From a method's held-out scores to the table of trials that it is calibrated by."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.holdout import Holdout, Probe
from srstylo.attribution.known import Known
from srstylo.calibration.trials import Trials
from srstylo.errors import CorpusError
from srstylo.messages import tr
from srstylo.progress import progress_hook, track

if TYPE_CHECKING:
    from srstylo.features.subject import Subjects

_PROBE_LENGTHS, _PROBES = (150, 900, 5000, 25_000), 400
_FOLDS = 4
_CHARACTERS_FOR_ALL_FOLDS = 2_000_000
# A candidate known by fewer characters is a different writer in every fold.
LEAST_KNOWN = _FOLDS * _PROBE_LENGTHS[0]
# A large corpus has long slices, whose openings show its subjects well enough.
_SUBJECT_CHARACTERS = 3000


class HeldOut(NamedTuple):
    """The probes, and their scores without their work and without their writer: see `Trials`."""

    probes: list[Probe]
    as_new_work: Floats
    as_outsider: Floats


def cross_validated(
    holdout: Holdout, merits: Callable[[Known, list[str]], Floats], least_lone_text: int
) -> HeldOut | None:
    """The probes' scores by `merits(training texts, probes)`, unless the texts are too few."""
    known, sizes = holdout.known, holdout.known_lengths
    least = np.where(np.bincount(known.labels) > 1, LEAST_KNOWN, least_lone_text)
    if (sizes[: len(least)] < least).any():
        return None
    folds = holdout.folds(_FOLDS)[: _FOLDS if sizes.sum() < _CHARACTERS_FOR_ALL_FOLDS else 1]
    probes = holdout.probes(_PROBE_LENGTHS, _PROBES, set().union(*folds))
    scores = np.zeros((len(probes), len(known.authors)))
    try:
        for units in track(folds, tr("Calibrating")):
            if places := [at for at, probe in enumerate(probes) if probe.unit in units]:
                texts = [probes[at].text for at in places]
                with progress_hook(None):
                    scores[places] = merits(holdout.without(units), texts)
    except CorpusError:
        return None
    return held_out_of(probes, scores)


def held_out_of(probes: list[Probe], merits: Floats) -> HeldOut:
    """For a method whose candidates are scored apart: an outsider only lacks their own column."""
    is_own = np.array([[probe.writer] for probe in probes]) == np.arange(merits.shape[1])
    scores = np.nan_to_num(centred(merits))
    others = np.where(is_own, 0, scores).sum(axis=1) / (~is_own).sum(axis=1)
    return HeldOut(probes, scores, scores - others[:, None])


def centred(merits: Floats) -> Floats:
    return merits - merits.mean(axis=1, keepdims=True)


def trials_of(
    holdout: Holdout, held_out: HeldOut, as_bare: Callable[[str], str]
) -> tuple[Trials, "Subjects"]:
    """The trials, with each probe scored by its subject too, and the writers' subjects."""
    from srstylo.features.subject import Subjects  # SciPy is slow to import

    openings = [(as_bare(text[:_SUBJECT_CHARACTERS]), *rest) for text, *rest in holdout.slices()]
    slices, slice_units, slice_writers = zip(*openings, strict=True)
    subjects, vectors = Subjects.learn(slices, np.array(slice_writers))
    texts, *facts = zip(*held_out.probes, strict=True)
    writers, units, length_bins = map(np.array, facts)
    subject = subjects.held_out_likeness(
        vectors, np.array(slice_units), [*map(as_bare, texts)], writers, units
    )
    trials = Trials(
        held_out.as_new_work,
        held_out.as_outsider,
        subject[:, : held_out.as_new_work.shape[1]],
        writers,
        units,
        length_bins,
        np.array([*map(len, texts)]),
        np.isin(writers, [*holdout.one_work]),
        holdout.known_lengths[writers],
    )
    return trials, subjects
