"""From the features of slices to a score for each author: scale, classify, and count the votes.

Rows are half slices. The classifier learns from each; an unknown text's are averaged in twos.
Across works this makes fewer mistakes than the paper's whole slices, but only with `_scaled`.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from srstylo.arrays import Ints
from srstylo.attribution.contract import State
from srstylo.attribution.methods.ruseti.classifiers import Classifier
from srstylo.attribution.verdicts import Scores
from srstylo.errors import note
from srstylo.features.linguistic.groups import Matrix
from srstylo.messages import plural

PAPERS_THRESHOLD = 0.75

# One slice nearly always gets a sure answer: doubt shows only as slices that disagree.
_SLICES_TO_REFUSE = 3
# About the length that a row of the paper's features has anyway, so that C = 1 keeps its meaning.
_ROW_LENGTH = 4
# Less than any vote, and than any digit that is shown.
_TIE_BREAK = 1e-6
_CELLS_AT_ONCE = 1 << 22


def learn_slices(
    values: Matrix, labels: Ints, classifier: Classifier, with_probabilities: bool
) -> State:
    span = np.ptp(values, axis=0)
    scale = np.divide(1, span, out=np.zeros_like(span), where=span > 0)
    scaling = {"centre": values.mean(axis=0), "scale": scale}
    return scaling | classifier.learn(_scaled(scaling, values), labels, with_probabilities)


def weigh_slices(
    state: State, texts: list[Matrix], classifier: Classifier, open_set: bool
) -> Scores:
    """Shares of each text's slices or, for the paper's open set, their mean probabilities.

    A text of too few slices for the paper's rule gets no threshold, and is left to the calibration.
    """
    if not open_set:
        return Scores(_by_text(state, texts, classifier.merits, _vote))
    is_short = np.array([0 < len(halves) < 2 * _SLICES_TO_REFUSE for halves in texts])
    is_calibrated = bool(state.get("calibration"))
    if is_short.any() and not is_calibrated:
        note(
            plural(
                "ruseti seldom refuses a text of under {n} slices; for short texts use the "
                "default method",
                "ruseti seldom refuses a text of under {n} slices; for short texts use the "
                "default method",
                _SLICES_TO_REFUSE,
            )
        )
    thresholds = np.where(is_short & is_calibrated, np.nan, PAPERS_THRESHOLD)
    return Scores(_by_text(state, texts, classifier.probabilities, _mean), threshold=thresholds)


def margins(
    state: State, halves: Matrix, classifier: Classifier, absent: int | None = None
) -> Matrix:
    """By how much each author leads in one text, were the `absent` one no candidate.

    This is what is calibrated. A share would not do, since that of one slice is always 1.
    """
    rivals = ~np.eye(authors := len(state["sizes"]), dtype=bool)
    if not len(halves):
        return np.full(authors, np.nan)
    if absent is not None:
        if authors == 2:  # the other would have no rival
            return np.zeros(authors)
        rivals[:, absent] = False
    return classifier.margins(state, _scaled(state, _whole_slices(halves)), rivals)


def _by_text(
    state: State,
    texts: list[Matrix],
    judge: Callable[[State, Matrix], Matrix],
    combine: Callable[[Matrix], Matrix],
) -> Matrix:
    """A row for each text from its half slices, or NaN if it has none."""
    wholes, authors = [*map(_whole_slices, texts)], len(state["sizes"])
    judged = _in_blocks(partial(judge, state), _scaled(state, np.vstack(wholes)), authors)
    scores = np.full((len(texts), authors), np.nan)
    for row, own in zip(scores, np.split(judged, np.cumsum([*map(len, wholes)])), strict=False):
        if len(own):
            row[:] = combine(own)
    return scores


def _mean(rows: Matrix) -> Matrix:
    return rows.mean(axis=0)


def _scaled(state: State, values: Matrix) -> Matrix:
    """Each feature in units of its range, as in WEKA, and then each row at about one length.

    What counts is then the way in which a slice departs from the average, and not how far: a
    shorter or noisier one departs further. The 1 leaves a row of very few features as it is.
    """
    rows = (values - state["centre"]) * state["scale"]
    lengths = np.sqrt(1 + (rows**2).sum(axis=1, keepdims=True))
    rows *= _ROW_LENGTH
    return np.divide(rows, lengths, out=rows)


def _whole_slices(halves: Matrix) -> Matrix:
    """An odd half at the end joins the slice before it."""
    if len(halves) < 2:
        return halves
    starts = np.arange(0, len(halves) - 1, 2)
    return np.add.reduceat(halves, starts) / np.diff(starts, append=len(halves))[:, None]


def _in_blocks(judge: Callable[[Matrix], Matrix], values: Matrix, authors: int) -> Matrix:
    """A classifier holds a table of author by author, or by feature, for each slice it judges."""
    rows = max(_CELLS_AT_ONCE // (authors * max(authors, values.shape[1])), 1)
    return np.vstack([*map(judge, np.split(values, range(rows, len(values), rows)))])


def _vote(merits: Matrix) -> Matrix:
    """Each author's share of the slices. Mean merit parts the authors whose shares are equal."""
    winners = merits == merits.max(axis=1, keepdims=True)
    shares = (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)
    mean = merits.mean(axis=0)
    standing = (mean > mean[:, None]).sum(axis=0) / (len(mean) - 1)
    return (1 - _TIE_BREAK) * shares + _TIE_BREAK * standing
