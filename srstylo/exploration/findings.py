"""What `explore` measured, before it is put into words or tables."""

from dataclasses import dataclass
from functools import cached_property

from srstylo.exploration.confounds import Agreement, Neighbours, confounds, writers
from srstylo.exploration.counting import Counting
from srstylo.exploration.pooling import Pooling
from srstylo.exploration.resemblance import Resemblance, numbered
from srstylo.exploration.samples import Sample
from srstylo.exploration.trees import STABLE
from srstylo.text.diacritics import DiacriticLoss


@dataclass(frozen=True, repr=False)
class Findings:
    """`texts` compares the texts, and `shown` what the figures name.

    They are the same unless the texts are so many that `pooling` has joined them into groups.
    `given` holds the samples in the order of the input.
    """

    texts: Resemblance
    shown: Resemblance
    pooling: Pooling | None
    given: list[Sample]
    by: str
    counting: Counting
    folding: DiacriticLoss

    @cached_property
    def same_author(self) -> Agreement:
        """How often the nearest text from another work is by the same author."""
        return self.by_work.agreement(numbered(one.author for one in self.texts.samples))

    @cached_property
    def same_group(self) -> Agreement:
        """How often the nearest text by another author has the same value of the field."""
        return self.by_writer.agreement(numbered(one.group for one in self.texts.samples))

    @cached_property
    def confounds(self) -> dict[str, str]:
        """A warning for each of script, period, section and length that the groups follow."""
        return confounds(self.texts, self.by_work, self.by_writer)

    @property
    def stable_branches(self) -> tuple[int, int]:
        """How many branches of the dendrogram shown are stable, and how many it has."""
        supports = [branch.support or 0 for branch in self.shown.tree.branches[:-1]]
        return sum(support >= STABLE for support in supports), len(supports)

    @cached_property
    def input_order(self) -> list[int]:
        places = {id: at for at, id in enumerate(self.texts.ids)}
        return [places[one.id] for one in self.given if one.id in places]

    @cached_property
    def by_work(self) -> Neighbours:
        return Neighbours.of(self.texts, self.texts.works)

    @cached_property
    def by_writer(self) -> Neighbours:
        return Neighbours.of(self.texts, writers(self.texts))
