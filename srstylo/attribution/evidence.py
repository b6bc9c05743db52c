"""Why a text was given to one author rather than to the runner-up."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from srstylo.attribution.contract import Clues, Method, State
from srstylo.attribution.known import Prepared
from srstylo.attribution.model import by_folding
from srstylo.attribution.results import Attribution
from srstylo.attribution.verdicts import Floats, Verdict
from srstylo.corpus.slices import slices
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.text.diacritics import Damage, fold
from srstylo.text.sentences import sentences

WINDOW_BYTES = 5000

_CLUES_EACH_WAY = 12
_MOST_WINDOWS = 200
_SHORTEST_PASSAGE = 100


class Passage(NamedTuple):
    """`lean` is the leader's lead over the rival when the passage is scored by itself."""

    text: str
    lean: float


@dataclass(frozen=True)
class Evidence:
    """What speaks for `leader`, the closest author, and what for `rival`, the next.

    A long text is also scored window by window: `rolling` has a row for each window and a column
    for each author, highest best. `passages` are then those of the window that tells most.
    """

    verdict: Verdict
    leader: str
    rival: str
    for_leader: list[tuple[str, float]]
    for_rival: list[tuple[str, float]]
    passages: list[Passage]
    rolling: Floats | None


def evidence(attribution: Attribution, at: int) -> Evidence | None:
    """The evidence on the text at this place in the results, unless it gave none."""
    model, verdict, prepared = attribution.model, attribution.results[at], attribution.texts[at]
    if verdict.seems or not verdict.scores:
        return None
    leader, rival = list(verdict.scores)[:2]
    [(folding, _, [folded])] = by_folding([prepared], model.foldings)
    pair = model.authors.index(leader), model.authors.index(rival)
    duel = _Duel(model.method, model.state(folding), folding, *pair)
    excerpt, rolling = duel.windows(prepared)
    clues = model.method.clues(duel.state, folded)
    if clues is None:
        return Evidence(verdict, leader, rival, [], [], [Passage(excerpt, 0.0)], rolling)
    for_leader, for_rival = duel.strongest(clues, 1), duel.strongest(clues, -1)
    return Evidence(verdict, leader, rival, for_leader, for_rival, duel.passages(excerpt), rolling)


class _Duel(NamedTuple):
    method: Method
    state: State
    folding: Damage
    leader: int
    rival: int

    def merits(self, texts: list[str]) -> Floats:
        folded = [annotated(fold(text, self.folding), conllu_of(text)) for text in texts]
        return self.method.weigh(self.state, folded).merits()

    def lead(self, by_author: Floats) -> Floats:
        return np.nan_to_num(by_author[:, self.leader] - by_author[:, self.rival])

    def windows(self, prepared: Prepared) -> tuple[str, Floats | None]:
        """The part of the text to show, and every window's scores if there are several."""
        text = prepared.folded(Damage.NONE)
        windows = excerpts(text, slices(text, WINDOW_BYTES))
        if len(windows) < 3:
            return text, None
        windows = windows[:: -(-len(windows) // _MOST_WINDOWS)]
        rolling = self.merits(windows)
        return windows[self.lead(rolling).argmax()], rolling

    def strongest(self, clues: Clues, side: int) -> list[tuple[str, float]]:
        leans: dict[str, float] = {}
        for name, lean in zip(clues.names, self.lead(clues.weights).tolist(), strict=True):
            leans[name] = leans.get(name, 0) + side * lean
        best = sorted(leans.items(), key=lambda clue: -clue[1])[:_CLUES_EACH_WAY]
        return [clue for clue in best if clue[1] > 0]

    def passages(self, text: str) -> list[Passage]:
        pieces = [""]
        for sentence in sentences(text):
            if len(pieces[-1]) >= _SHORTEST_PASSAGE:
                pieces.append("")
            pieces[-1] += sentence
        return list(map(Passage, pieces, self.lead(self.merits(excerpts(text, pieces))).tolist()))
