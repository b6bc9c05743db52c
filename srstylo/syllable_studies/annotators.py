"""How far annotators agree with each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Any, NamedTuple, Self

import numpy as np

from srstylo.messages import joined, tr
from srstylo.syllables.gold_lists import Annotation, Division, Gold
from srstylo.tables import Column, Table
from srstylo.text.words import letters


class PairAgreement(NamedTuple):
    """`alike` is a share of the `words` that both divided. `kappa` is Cohen's, over their gaps."""

    first: str
    second: str
    words: int
    alike: float
    kappa: float | None


@dataclass(frozen=True)
class AnnotatorAgreement:
    """`alpha` is Krippendorff's, for all annotators over the gaps between letters."""

    annotations: dict[str, Annotation]
    pairs: list[PairAgreement]
    alpha: float | None

    @classmethod
    def among(cls, golds: Sequence[Gold]) -> Self | None:
        """Each column of divisions in each file is an annotator. None if no two share a word."""
        annotations = {
            _name(gold, column, len(golds)): own
            for gold in golds
            for column, own in gold.annotations.items()
        }
        pairs = [
            _pair(first, second, annotations)
            for first, second in combinations(annotations, 2)
            if annotations[first].keys() & annotations[second].keys()
        ]
        return cls(annotations, pairs, _alpha(annotations)) if pairs else None

    def table(self) -> Table:
        caption = tr("Kappa is Cohen's, over the gaps between letters.")
        if self.alpha is not None:
            caption = joined(
                [
                    caption,
                    tr(
                        " Krippendorff's alpha for all annotators is {alpha:.3f}.", alpha=self.alpha
                    ),
                ],
                "",
            )
        columns = [
            Column("first", tr("Annotator")),
            Column("second", tr("And")),
            Column("words", tr("Words")),
            Column("alike", tr("Divided alike"), ".1%"),
            Column("kappa", tr("Kappa")),
        ]
        title = tr("Agreement between annotators")
        return Table(title, columns, self.pairs, caption=caption, name="annotators")

    def dispute_table(self) -> Table:
        every = self.annotations.values()
        rows = [
            [word, *(" / ".join(map(Gold.shown, own.get(word, []))) for own in every)]
            for word in dict.fromkeys(word for own in every for word in own)
            if not set.intersection(*(set(own[word]) for own in every if word in own))
        ]
        heads = [Column("word", tr("Word"), spelt=True), *Column.each(self.annotations, spelt=True)]
        return Table(tr("Words that annotators divide differently"), heads, rows, name="disputes")

    def to_dict(self) -> dict[str, Any]:
        return {"alpha": self.alpha, "pairs": self.table().records()}


def _name(gold: Gold, column: str, files: int) -> str:
    if files == 1:
        return column
    return gold.name if len(gold.annotations) == 1 else f"{gold.name}: {column}"


def _gaps(division: Division) -> list[bool]:
    """Whether there is a cut after each letter but the last. lj, nj and dž are one letter."""
    cuts = set(accumulate(map(len, division)))
    return [end in cuts for end in accumulate(map(len, letters("".join(division))[:-1]))]


def _pair(first: str, second: str, annotations: Mapping[str, Annotation]) -> PairAgreement:
    ones, others = annotations[first], annotations[second]
    shared = [word for word in ones if word in others]
    alike, mine, yours = 0, list[bool](), list[bool]()
    for word in shared:
        both = [division for division in ones[word] if division in others[word]]
        alike += bool(both)
        mine += _gaps((both or ones[word])[0])
        yours += _gaps((both or others[word])[0])
    kappa = None
    if mine:
        a, b = np.array(mine), np.array(yours)
        by_chance = a.mean() * (1 - b.mean()) + b.mean() * (1 - a.mean())
        kappa = float(1 - (a != b).mean() / by_chance) if by_chance else None
    return PairAgreement(first, second, len(shared), alike / len(shared), kappa)


def _alpha(annotations: Mapping[str, Annotation]) -> float | None:
    """Of an annotator's several divisions of a word, the one that most others give is taken."""
    answers: dict[str, list[list[Division]]] = defaultdict(list)
    for annotation in annotations.values():
        for word, divisions in annotation.items():
            answers[word].append(divisions)
    observed = cuts = values = 0.0
    for own in answers.values():
        if (coders := len(own)) > 1:
            every = [division for divisions in own for division in divisions]
            votes = np.sum([_gaps(max(divisions, key=every.count)) for divisions in own], axis=0)
            observed += float((votes * (coders - votes)).sum()) / (coders - 1)
            cuts, values = cuts + float(votes.sum()), values + coders * len(votes)
    expected = cuts * (values - cuts)
    return 1 - (values - 1) * observed / expected if expected else None
