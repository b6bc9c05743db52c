"""A change of hands: the stretches of a text that have different authors.

Each window goes to a candidate or to none of them, at a price for every change. A subject can
lead that path astray, so each stretch is then judged as a text by itself, against outsiders on
its subject. `python -m benchmarks stretches` measures the result.
"""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import log10
from typing import Any, NamedTuple

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.verdicts import Verdict
from srstylo.attribution.windows import WINDOW_BYTES, Scorer, Windowing
from srstylo.calibration.calibration import Calibration, Likeness
from srstylo.calibration.constants import CONSTANTS
from srstylo.messages import tr
from srstylo.text.quoting import Source

FEWEST_WINDOWS = 3

_PIECES_TO_A_WINDOW = 6
_LONGEST_SCORED = 100_000
_OPENING_WORDS = 6


@dataclass(frozen=True)
class Stretch:
    """A part of a text, by `author` or by none of the candidates.

    `start` and `end` count characters in the text as it was given, and `share` is its part of the
    whole. `outsider_rate` and `weak` are those that the stretch gets as a text by itself.
    """

    start: int
    end: int
    share: float
    author: str | None
    outsider_rate: float | None
    weak: bool | None
    opening: str

    @property
    def answer(self) -> str:
        if self.author is None:
            return tr("(none of them)")
        return tr("{author} (weak)", author=self.author) if self.weak else self.author

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))


class _Run(NamedTuple):
    """Where a path enters a column of `_log_ratios`."""

    start: int
    column: int


def stretches(
    scorer: Scorer, verdict: Verdict, windowing: Windowing, source: Source
) -> list[Stretch]:
    """The stretches of a mixed text. A text by one hand, or too short to tell, has none."""
    if not (calibration := scorer.calibration) or not verdict.scores:
        return []
    price = log10(CONSTANTS.odds_against_a_change * calibration.candidates)
    # A first look, at the parts that were scored anyway. They blur an insert, so it pays one end.
    parts = None if windowing.is_chosen else verdict.parts
    if parts and len(_best_path(_log_ratios(calibration, parts), price / 2)) == 1:
        return []
    if len(spans := windowing.spans(scorer.text)) < FEWEST_WINDOWS:
        return []
    overlap = max(windowing.size / (windowing.step or windowing.size), 1)
    path = _best_path(_log_ratios(calibration, scorer.likeness(spans)) / overlap, price)
    runs = [path[0]]
    for (_, before), (at, after) in pairwise(path):
        pieces = _pieces(scorer, spans[at - 1], spans[at])
        ratios = _log_ratios(calibration, scorer.likeness(pieces))
        cut = pieces[(ratios[:, before] - ratios[:, after]).cumsum().argmax()][1]
        if runs[-1].start < cut < len(scorer.text):
            runs.append(_Run(cut, after))
    found = _judged(scorer, runs, source)
    # An outsider's text drifts from one candidate to another, and convinces for none.
    is_convincing = not calibration.knows_outsiders or any(one.weak is False for one in found)
    return found if is_convincing else []


def _log_ratios(calibration: Calibration, windows: Likeness) -> Floats:
    """Each window's log10 ratio for each candidate against none of them, who come last."""
    lengths, closest = windows.lengths, calibration.at(windows.lengths).closest
    for_any = closest.log10_ratio(closest.lead(*windows.of(windows.merits.argmax(axis=1))))
    shares = calibration.probabilities(windows)
    ratios = np.log10(shares * calibration.candidates) + for_any[:, None]
    ratios[~calibration.is_measured(lengths)] = 0
    return np.column_stack([np.nan_to_num(ratios), np.zeros(len(ratios))])


def _best_path(table: Floats, price: float) -> list[_Run]:
    """Viterbi's algorithm: the path through the columns with the best sum, less its changes."""
    totals, entered = np.zeros(table.shape[1]), np.zeros(table.shape[1], int)
    best = []  # for each row, the last run of the best path that ends there
    for at, row in enumerate(table):
        changing = totals.max() - price
        entered[totals < changing] = at
        totals = np.maximum(totals, changing) + row
        best.append(_Run(int(entered[leader := int(totals.argmax())]), leader))
    path = [best[-1]]
    while path[-1].start:
        path.append(best[path[-1].start - 1])
    return path[::-1]


def _pieces(scorer: Scorer, last: tuple[int, int], first: tuple[int, int]) -> list[tuple[int, int]]:
    """The two windows at a change, in pieces at whose ends the change is looked for."""
    size = min(last[1] - last[0], WINDOW_BYTES) // _PIECES_TO_A_WINDOW
    return scorer.pieces(last[0], first[1], max(size, 1))


def _judged(scorer: Scorer, runs: list[_Run], source: Source) -> list[Stretch]:
    """Each run as a text by itself. One that does not bear the path out joins its neighbour."""
    if len(runs) < 2:
        return []
    spans = [*pairwise([0, *(run.start for run in runs[1:]), len(scorer.text)])]
    scores = scorer.weigh([(start, min(end, start + _LONGEST_SCORED)) for start, end in spans])
    names = [*scorer.model.authors, None]
    judged = [*zip(runs, scores.verdicts([""] * len(spans), scorer.model.authors), strict=True)]
    standing = [run for run, verdict in judged if _bears_out(verdict, names[run.column])]
    joined = [next(own) for _, own in groupby(standing, lambda run: run.column)]
    if joined != runs:
        return _judged(scorer, joined, source)
    return [
        Stretch(
            source.offset(start),
            source.offset(end),
            (end - start) / len(scorer.text),
            names[run.column],
            verdict.outsider_rate,
            verdict.weak,
            _opening(source, start, end),
        )
        for (start, end), (run, verdict) in zip(spans, judged, strict=True)
    ]


def _bears_out(verdict: Verdict, author: str | None) -> bool:
    if verdict.weak is None:  # too short, or another kind of text
        return False
    is_like_an_outsiders = (verdict.outsider_rate or 0) > CONSTANTS.stretch_outsider_rate
    if author is None:
        return is_like_an_outsiders
    return next(iter(verdict.scores)) == author and not is_like_an_outsiders


def _opening(source: Source, start: int, end: int) -> str:
    words = re.compile(rf"(?:\s*\S{{1,40}}+){{0,{_OPENING_WORDS}}}").match(
        source.normal, start, end
    )
    return " ".join(source.quote(*words.span()).split()) if words else ""


def shares(own: list[Stretch]) -> list[tuple[str, float]]:
    """Each answer's share of a mixed text, the largest first."""
    totals: dict[str, float] = {}
    for stretch in own:
        totals[stretch.answer] = totals.get(stretch.answer, 0) + stretch.share
    return sorted(totals.items(), key=lambda total: -total[1])
