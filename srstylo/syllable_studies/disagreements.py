"""How strategies differ: how often they agree, and on which consonant clusters they part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from srstylo.arrays import Bools, Ints
from srstylo.messages import tr
from srstylo.syllables.divisions import Division, Divisions
from srstylo.syllables.word_list import EDGE
from srstylo.tables import Column, Table

_EXAMPLES = 3


class Example(NamedTuple):
    word: str
    uses: int
    divisions: tuple[Division, ...]


class Cluster(NamedTuple):
    """`uses` counts running words that hold the disputed cluster, and `words` distinct ones."""

    letters: str
    uses: int
    words: int
    examples: list[Example]


@dataclass(frozen=True)
class Disagreements:
    """Several strategies' divisions of one list of words, commonest first, and the words' uses."""

    divided: Mapping[str, Divisions]
    uses: Ints

    @property
    def names(self) -> list[str]:
        return list(self.divided)

    @cached_property
    def agreement(self) -> list[list[float]]:
        """`agreement[a][b]` is the share of running words that two strategies divide alike."""
        every = list(self.divided.values())
        words, places = every[0].words, np.flatnonzero(_disputed_places(every))
        owners, cuts = words.word_at(places), [one.cuts.take(places) for one in every]
        agreement = [[1.0] * len(every) for _ in every]
        for a, b in combinations(range(len(every)), 2):
            apart = np.zeros(len(words), bool)
            apart[owners[cuts[a] != cuts[b]]] = True
            agreement[a][b] = agreement[b][a] = self._share(~apart)
        return agreement

    @cached_property
    def unanimous(self) -> float:
        return self._share(~disputed_words(list(self.divided.values())))

    @cached_property
    def clusters(self) -> list[Cluster]:
        return self.commonest_clusters(None)

    def commonest_clusters(self, most: int | None) -> list[Cluster]:
        """The consonants between two vowels, wherever some strategies cut and others do not."""
        every = list(self.divided.values())
        words, places = every[0].words, np.flatnonzero(_disputed_places(every))
        names, cluster_at, _ = words.clusters
        pairs = np.sort(cluster_at.take(places - 1) * len(words) + words.word_at(places))
        clusters, owners = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(words))
        uses = np.bincount(clusters, self.uses.take(owners)).astype(np.int64).tolist()
        sizes = np.bincount(clusters)
        firsts = sizes.cumsum() - sizes
        letters = {at: _shown(names[at]) for at in np.flatnonzero(sizes).tolist()}

        def cluster(at: int) -> Cluster:
            examples = [
                Example(words.words[n], int(self.uses[n]), tuple(one[n] for one in every))
                for n in owners[firsts[at] :][: min(sizes[at], _EXAMPLES)].tolist()
            ]
            return Cluster(letters[at], uses[at], int(sizes[at]), examples)

        return [*map(cluster, sorted(letters, key=lambda at: (-uses[at], letters[at]))[:most])]

    def _share(self, chosen: Bools) -> float:
        return float(self.uses @ chosen / self.uses.sum())

    def agreement_table(self) -> Table:
        return Table(
            tr("Running words divided alike"),
            [Column("strategy", tr("Strategy")), *Column.each(self.names, ".1%")],
            [[name, *row] for name, row in zip(self.names, self.agreement, strict=True)],
            name="agreement",
        )

    def cluster_table(self, most: int | None = None, others: bool = True) -> Table:
        """With `others`, a last column has more words with the cluster."""
        rows = [
            [letters, uses, *_contrasted(first.divisions)]
            + [", ".join(one.word for one in rest)] * others
            for letters, uses, _, (first, *rest) in self.commonest_clusters(most)
        ]
        also = [Column("also_in", tr("Also in"), spelt=True)] * others
        return Table(
            tr("The commonest disagreements") if most else tr("All disagreements by cluster"),
            [
                Column("cluster", tr("Cluster"), spelt=True),
                Column("uses", tr("Uses")),
                *Column.each(self.names, spelt=True),
                *also,
            ],
            rows,
            name="commonest_disagreements" if most else "disagreements",
            caption=tr(
                "Each cluster is shown in its commonest word; · is the same as the first "
                "strategy. # is the edge of a word, and ∅ is nothing between two vowels."
            ),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "agreement": self.agreement_table().indexed(),
            "disagreements": [
                {
                    "cluster": letters,
                    "uses": uses,
                    "words": words,
                    "examples": [
                        {
                            "word": word,
                            "uses": count,
                            "divisions": dict(zip(self.names, divisions, strict=True)),
                        }
                        for word, count, divisions in examples
                    ],
                }
                for letters, uses, words, examples in self.clusters
            ],
        }


def _contrasted(divisions: Sequence[Division]) -> list[str]:
    first, *others = map("-".join, divisions)
    return [first, *("·" if other == first else other for other in others)]


def disputed_words(divided: Sequence[Divisions]) -> Bools:
    """For each word, whether any two strategies divide it differently."""
    return divided[0].words.having(_disputed_places(divided))


def _disputed_places(divided: Sequence[Divisions]) -> Bools:
    cuts = np.array([one.cuts for one in divided])
    return np.logical_xor(cuts.any(axis=0), cuts.all(axis=0))


def _shown(cluster: str) -> str:
    return cluster.strip("a").replace(EDGE, "#") or "∅"
