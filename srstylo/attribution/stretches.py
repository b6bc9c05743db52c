"""A change of hands: the stretches of a text that have different authors.

Each window goes to a candidate or to none of them, at a price for every change. A change then
stands only if the scores on its two sides differ by more than they wander within one author's
text. `python -m benchmarks stretches` measures the result.
"""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import log, sqrt
from typing import Any

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.verdicts import Verdict
from srstylo.attribution.windows import WINDOW_BYTES, Scorer, Windowing
from srstylo.messages import tr
from srstylo.text.quoting import Source

FEWEST_WINDOWS = 3

# In deviations, for a text of this many windows. A longer text has more chances to mislead.
_PRICE_OF_A_CHANGE, _LEAST_CONTRAST, _USUAL_WINDOWS = 1.0, 2.6, 20
# Chapters differ however long they are: by this share of the variance between windows.
_DRIFT = 0.08
# A first look, at the parts that the method has scored anyway, asks for this share of both.
_LENIENCE = 0.5
# Whatever this share of outsiders would score is by none of the candidates.
_MOST_OUTSIDERS, _MOST_IN_AN_OPEN_SET = 0.95, 0.6
# In windows. A shorter stretch is no finding by itself, and an absence takes longer to show.
_SHORTEST_SURE, _NONE_IS_LONGER = 1.8, 1.5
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
        return tr("(none of them)") if self.author is None else self.author

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))


def stretches(
    scorer: Scorer, verdict: Verdict, windowing: Windowing, source: Source
) -> list[Stretch]:
    """The stretches of a mixed text. A text by one hand, or too short to tell, has none."""
    if not (calibration := scorer.calibration) or not verdict.scores:
        return []

    def none_level(length: float) -> float:
        share = _MOST_IN_AN_OPEN_SET if _is_open(scorer) else _MOST_OUTSIDERS
        curve = calibration.at(np.array([length])).closest_of_any
        return float(curve.z_with(calibration.lead_needed(share), np.zeros(1))[0])

    if verdict.parts is not None and not windowing.is_chosen:
        level = none_level(calibration.norms.longest)
        if len(_runs(verdict.parts, level, 1, _LENIENCE)) == 1:
            return []
    if len(spans := windowing.spans(scorer.text)) < FEWEST_WINDOWS:
        return []
    level, overlap = none_level(windowing.size), windowing.size / (windowing.step or windowing.size)
    runs = _runs(scorer.windows(spans).scores, level, max(overlap, 1))
    cuts = [
        _best_cut(scorer, spans[at - 1], spans[at], before, after)
        for (_, before), (at, after) in pairwise(runs)
    ]
    if not cuts:
        return []
    shortest = round(_SHORTEST_SURE * windowing.size)
    found = _judged(scorer, sorted({0, *cuts, len(scorer.text)}), shortest, source)
    # An outsider's text drifts from one candidate to another, and convinces for none for long.
    is_convincing = (
        one.author and not one.weak and one.end - one.start >= shortest for one in found
    )
    return found if len(found) > 1 and any(is_convincing) else []


def _is_open(scorer: Scorer) -> bool:
    return bool(scorer.model.method.allows_outsiders)


def _runs(z: Floats, none_level: float, overlap: float, rigour: float = 1) -> list[tuple[int, int]]:
    """The first window of each run and its author. The last column stands for none of them."""
    table = np.column_stack([np.nan_to_num(z), np.full(len(z), none_level)])
    if len(set(table.argmax(axis=1).tolist())) == 1:
        return [(0, int(table[0].argmax()))]
    chances = log(max(len(z) / overlap / _USUAL_WINDOWS, 1))
    starts = _best_starts(table / overlap, rigour * _PRICE_OF_A_CHANGE + chances)
    least = sqrt((rigour * _LEAST_CONTRAST) ** 2 + 2 * chances)
    sums = np.vstack([0 * table[0], table.cumsum(axis=0)])
    while True:
        sizes = np.diff([*starts, len(z)])
        means = np.diff(sums[[*starts, len(z)]], axis=0) / sizes[:, None]
        authors, left = means.argmax(axis=1), np.arange(len(starts) - 1)
        jumps = np.diff(means, axis=0)
        both_vary = 1 + (np.maximum(authors[:-1], authors[1:]) < z.shape[1])
        variances = both_vary * (overlap / sizes[:-1] + overlap / sizes[1:] + _DRIFT)
        # Scores wander by a deviation or, as in a collection of articles, by what the text shows.
        squares = np.square(table - means.repeat(sizes, axis=0)).sum(axis=0)
        noise = squares / max(len(z) - len(starts), 1)
        variances *= np.maximum((noise[authors[:-1]] + noise[authors[1:]]) / both_vary, 1)
        contrasts = (jumps[left, authors[1:]] - jumps[left, authors[:-1]]) / np.sqrt(variances)
        if contrasts.min(initial=least) >= least:
            return [*zip(starts, authors.tolist(), strict=True)]
        del starts[contrasts.argmin() + 1]


def _best_starts(table: Floats, price: float) -> list[int]:
    """Viterbi's algorithm: where the best path through the columns changes column."""
    totals, entered, best_entered = table[0].copy(), np.zeros(table.shape[1], int), [0]
    for at, row in enumerate(table[1:], 1):
        best_entered.append(int(entered[totals.argmax()]))
        changing = totals.max() - price
        entered[totals < changing] = at
        totals = np.maximum(totals, changing) + row
    starts = [int(entered[totals.argmax()])]
    while starts[-1]:
        starts.append(best_entered[starts[-1]])
    return starts[::-1]


def _best_cut(
    scorer: Scorer, last: tuple[int, int], first: tuple[int, int], before: int, after: int
) -> int:
    """The end of a sentence, within the two windows at a change, that parts the authors best."""
    size = min(last[1] - last[0], WINDOW_BYTES) // _PIECES_TO_A_WINDOW
    pieces = scorer.pieces(last[0], first[1], max(size, 1))
    z = np.nan_to_num(scorer.windows(pieces).scores)
    table = np.column_stack([z, np.zeros(len(z))])
    leads = table[:, before] - table[:, after]
    if z.shape[1] in (before, after):  # only one side has a score, so its fall is looked for
        leads -= leads.mean()
    return pieces[leads.cumsum()[:-1].argmax() if len(pieces) > 1 else 0][1]


def _judged(scorer: Scorer, cuts: list[int], shortest: int, source: Source) -> list[Stretch]:
    """Each part is attributed as a text by itself, and neighbours by one author are joined."""
    spans = [*pairwise(cuts)]
    scores = scorer.weigh([(start, min(end, start + _LONGEST_SCORED)) for start, end in spans])
    verdicts = scores.verdicts([""] * len(spans), scorer.model.authors)
    authors = [
        one.author if (one.outsider_rate or 0) < _MOST_OUTSIDERS else None for one in verdicts
    ]
    for at, (verdict, (start, end)) in enumerate(zip(verdicts, spans, strict=True)):
        # A short, weak stretch joins the closer neighbour, unless an outsider was asked after.
        beside = {authors[near] for near in (at - 1, at + 1) if 0 <= near < len(spans)}
        least = shortest if authors[at] else _NONE_IS_LONGER * shortest
        if verdict.weak and end - start < least and len(beside) > _is_open(scorer):
            ranked = [name for name in verdict.scores if name in beside]
            authors[at] = ranked[0] if ranked else None
    by_author = groupby(zip(cuts, authors, strict=False), lambda pair: pair[1])
    starts = [next(own)[0] for _, own in by_author]
    if len(starts) < len(spans):
        return _judged(scorer, [*starts, cuts[-1]], shortest, source)
    return [
        Stretch(
            source.offset(start),
            source.offset(end),
            (end - start) / cuts[-1],
            author,
            verdict.outsider_rate,
            verdict.weak,
            _opening(source, start, end),
        )
        for (start, end), author, verdict in zip(spans, authors, verdicts, strict=True)
    ]


def _opening(source: Source, start: int, end: int) -> str:
    words = re.compile(rf"(?:\s*\S{{1,40}}+){{0,{_OPENING_WORDS}}}").match(
        source.normal, start, end
    )
    return " ".join(source.quote(*words.span()).split()) if words else ""
