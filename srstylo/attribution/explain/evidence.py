"""Why a text was given to one author rather than to the runner-up."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.explain.examples import Concordance
from srstylo.attribution.explain.patterns import Pattern, Reader
from srstylo.attribution.pronunciations import pronunciation_notes
from srstylo.attribution.results import Attribution
from srstylo.attribution.stretches import FEWEST_WINDOWS, Stretch
from srstylo.attribution.verdicts import Verdict
from srstylo.attribution.windows import Scorer, Windows
from srstylo.calibration.curves import PERCENTILES
from srstylo.text.quoting import Source

_CLUES_EACH_WAY = 12
_SHORTEST_PASSAGE = 100
_LONGEST_SHOWN = 8000


class Passage(NamedTuple):
    """`lean` is the leader's lead over the rival when the passage is scored by itself."""

    text: str
    lean: float


class Standing(NamedTuple):
    """The text's lead over outsiders on its subject, and what each of `shares` of others reach.

    `own` is for the candidates' texts, each scored for its author while its work was held out, and
    `outsiders` for other writers' texts, each scored for its closest candidate.
    """

    score: float
    shares: Floats
    own: Floats
    outsiders: Floats

    @property
    def above_own(self) -> float:
        """The share of the candidates' own texts that score lower."""
        return float(1 - np.interp(self.score, self.own, self.shares))


@dataclass(frozen=True)
class Evidence:
    """What speaks for `leader`, the closest author, and what for `rival`, the next.

    `for_leader` and `for_rival` name features and weigh them. Where the features are pieces of
    text, `leader_patterns` and `rival_patterns` add rates and examples, and for the default method
    `sources` says how much of the lead lies in function words, endings and topic words.

    A long text is also scored window by window: `rolling` has a row for each window and a column
    for each author, highest best, and `spans` has the windows' starts and ends. `passages` are
    then those of the window that tells most. All quotations are in the script of their text.
    """

    verdict: Verdict
    leader: str
    rival: str
    for_leader: list[tuple[str, float]]
    for_rival: list[tuple[str, float]]
    passages: list[Passage]
    rolling: Floats | None
    spans: Ints | None
    leader_patterns: list[Pattern]
    rival_patterns: list[Pattern]
    sources: dict[str, float]
    standing: Standing | None
    stretches: list[Stretch]
    notes: list[str]


def evidence(attribution: Attribution, at: int) -> Evidence | None:
    """Explain the answer for one text.

    Args:
        attribution: What `attribute` returned.
        at: The text's place in its results, from 0.

    Returns:
        The evidence, or None if the text gave none.
    """
    return Explainer(attribution).explain(at)


class Explainer:
    """Explains several texts of one attribution, and reads each author's texts only once."""

    def __init__(self, attribution: Attribution) -> None:
        self._result, self._authors = attribution, dict[object, Concordance]()

    def explain(self, at: int) -> Evidence | None:
        explained: dict[int, Evidence | None] = self._result.explained
        if at not in explained:
            explained[at] = self._evidence(at)
        return explained[at]

    def _evidence(self, at: int) -> Evidence | None:
        result = self._result
        verdict, scorer, source = result.results[at], result.scorer(at), result.source(at)
        if verdict.seems or not verdict.scores:
            return None
        leader, rival = list(verdict.scores)[:2]
        duel = _Duel(scorer, *map(result.model.authors.index, (leader, rival)))
        spans = result.windowing.spans(scorer.text)
        windows = scorer.windows(spans) if len(spans) >= FEWEST_WINDOWS else None
        leans, reader = duel.leans(), Reader(scorer, source, self._authors)
        patterns = reader.patterns(leans, duel.leader, duel.rival)
        sources = reader.sources(leans)
        for_leader, for_rival = (
            [(one.name, one.weight) for one in own] if sources else _strongest(leans, side)
            for own, side in zip(patterns, (1, -1), strict=True)
        )
        return Evidence(
            verdict,
            leader,
            rival,
            for_leader,
            for_rival,
            duel.passages(source, windows, scored=bool(leans)),
            windows.scores if windows else None,
            np.vectorize(source.offset)(windows.spans) if windows else None,
            *patterns,
            sources,
            duel.standing(verdict),
            result.stretches[at],
            pronunciation_notes(result.model, source, leader),
        )


class _Duel(NamedTuple):
    scorer: Scorer
    leader: int
    rival: int

    def lead(self, by_author: Floats) -> Floats:
        return np.nan_to_num(by_author[:, self.leader] - by_author[:, self.rival])

    def leans(self) -> list[tuple[str, float]]:
        """How much each feature of the text speaks for the leader rather than the rival."""
        scorer = self.scorer
        [own] = scorer.parts([(0, len(scorer.text))])
        clues = scorer.model.method.clues(scorer.state, scorer.as_read(own))
        return [*zip(clues.names, self.lead(clues.weights).tolist(), strict=True)] if clues else []

    def passages(self, source: Source, windows: Windows | None, scored: bool) -> list[Passage]:
        start, end = 0, len(source.normal)
        if windows and end > _LONGEST_SHOWN:
            start, end = windows.spans[self.lead(windows.scores).argmax()].tolist()
        if not scored:
            return [Passage(source.quote(start, end), 0.0)]
        spans = self.scorer.pieces(start, end, _SHORTEST_PASSAGE)
        leans = self.lead(self.scorer.weigh(spans).merits()).tolist()
        return [Passage(source.quote(*span), lean) for span, lean in zip(spans, leans, strict=True)]

    def standing(self, verdict: Verdict) -> Standing | None:
        calibration = self.scorer.calibration
        if not calibration or verdict.outsider_rate is None:
            return None
        length = min(len(self.scorer.text), calibration.norms.longest)
        curve = calibration.at(np.array([length])).closest
        lead = calibration.lead_needed(verdict.outsider_rate)
        return Standing(lead, 1 - PERCENTILES, curve.own[0], curve.outsiders[0])


def _strongest(leans: list[tuple[str, float]], side: int) -> list[tuple[str, float]]:
    totals: dict[str, float] = {}
    for name, lean in leans:
        totals[name] = totals.get(name, 0) + side * lean
    best = sorted(totals.items(), key=lambda clue: -clue[1])[:_CLUES_EACH_WAY]
    return [clue for clue in best if clue[1] > 0]
