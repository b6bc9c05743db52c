"""The held-out scores that a calibration is learnt from."""

from collections.abc import Callable

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.calibration import HeldOutScores
from srstylo.attribution.holdout import Holdout, Probe
from srstylo.attribution.known import Known
from srstylo.errors import CorpusError
from srstylo.messages import tr
from srstylo.progress import progress_hook, track

_PROBE_LENGTHS, _PROBES = (150, 900, 5000, 25_000), 160
_FOLDS = 4
_CHARACTERS_FOR_ALL_FOLDS = 2_000_000
# A candidate known by fewer characters is a different writer in every fold.
LEAST_KNOWN = _FOLDS * _PROBE_LENGTHS[0]


def cross_validated(
    holdout: Holdout, merits: Callable[[Known, list[str]], Floats], least_lone_text: int
) -> HeldOutScores | None:
    """The probes' scores by `merits(training texts, probes)`, unless the texts are too few.

    An outsider's scores are the same ones, without the column of the probe's own writer.
    """
    known, parts = holdout.known, holdout.parts
    sizes = np.bincount([part.writer for part in parts], [part.end - part.start for part in parts])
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
    is_own = np.array([[probe.writer] for probe in probes]) == np.arange(len(known.authors))
    scores = np.nan_to_num(centred(scores))
    others = np.where(is_own, 0, scores).sum(axis=1) / (~is_own).sum(axis=1)
    return held_out_scores(holdout, probes, scores, scores - others[:, None])


def centred(merits: Floats) -> Floats:
    return merits - merits.mean(axis=1, keepdims=True)


def held_out_scores(
    holdout: Holdout,
    probes: list[Probe],
    as_new_work: Floats,
    as_outsider: Floats,
    relevance: Floats | None = None,
) -> HeldOutScores:
    """`relevance` is by writer. Without it, the background weighs no more than the candidates."""
    writers = np.array([probe.writer for probe in probes])
    one_work = np.isin(writers, list(holdout.one_work))
    if relevance is None:
        candidates, count = len(holdout.known.authors), writers.max() + 1
        relevance = np.where(
            np.arange(count) < candidates, 1, min(candidates / max(count - candidates, 1), 1)
        )
    return HeldOutScores(
        as_new_work,
        as_outsider,
        writers,
        np.where(one_work, writers, writers.max() + 1 + np.array([probe.unit for probe in probes])),
        np.array([probe.rung for probe in probes]),
        np.array([len(probe.text) for probe in probes]),
        one_work,
        relevance[writers],
    )
