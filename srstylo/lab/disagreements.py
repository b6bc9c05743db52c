"""How strategies differ: how often they agree, and on which consonant clusters they part."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Any, NamedTuple, Self

from srstylo.tables import Table

Division = tuple[str, ...]

_EXAMPLES = 3
_CLUSTER = re.compile("(?:^|(?<=[aeiou]))[^aeiou]*")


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
    """`agreement[a][b]` is the share of running words that two strategies divide alike."""

    names: list[str]
    agreement: list[list[float]]
    unanimous: float
    clusters: list[Cluster]

    @classmethod
    def among(cls, divided: Mapping[str, Sequence[Division]], word_counts: Counter[str]) -> Self:
        """`divided` has each strategy's divisions of the words in `word_counts`, in their order."""
        rows = zip(word_counts.items(), zip(*divided.values(), strict=True), strict=True)
        disputed = [
            Example(*used, divisions) for used, divisions in rows if len(set(divisions)) > 1
        ]
        disputed.sort(key=lambda example: (-example.uses, example.word))
        total = word_counts.total()
        agreement = [[1.0] * len(divided) for _ in divided]
        for a, b in combinations(range(len(divided)), 2):
            apart = sum(count for _, count, divisions in disputed if divisions[a] != divisions[b])
            agreement[a][b] = agreement[b][a] = 1 - apart / total
        unanimous = 1 - sum(example.uses for example in disputed) / total
        return cls(list(divided), agreement, unanimous, _by_cluster(disputed))

    def agreement_table(self) -> Table:
        return Table(
            "Running words divided alike",
            ["Strategy", *self.names],
            [[name, *row] for name, row in zip(self.names, self.agreement, strict=True)],
            dict.fromkeys(self.names, ".1%"),
        )

    def cluster_table(self, most: int | None = None) -> Table:
        rows = [
            [letters, uses, *_contrasted(first.divisions), ", ".join(one.word for one in others)]
            for letters, uses, _, (first, *others) in self.clusters[:most]
        ]
        return Table(
            f"Disagreements by cluster, {f'the commonest {len(rows)}' if most else 'all'}",
            ["Cluster", "Uses", *self.names, "Also in"],
            rows,
            caption="Each cluster is shown in its commonest word; · is the same as the first "
            "strategy. # is the edge of a word, and ∅ is nothing between two vowels.",
        )

    def to_dict(self) -> dict[str, Any]:
        def by_name(values: Sequence[Any]) -> dict[str, Any]:
            return dict(zip(self.names, values, strict=True))

        return {
            "agreement": by_name([by_name(row) for row in self.agreement]),
            "disagreements": [
                {
                    "cluster": letters,
                    "uses": uses,
                    "words": words,
                    "examples": [
                        {"word": word, "uses": count, "divisions": by_name(divisions)}
                        for word, count, divisions in examples
                    ],
                }
                for letters, uses, words, examples in self.clusters
            ],
        }


def _contrasted(divisions: Sequence[Division]) -> list[str]:
    first, *others = map("-".join, divisions)
    return [first, *("·" if other == first else other for other in others)]


def _by_cluster(disputed: list[Example]) -> list[Cluster]:
    groups = defaultdict(list)
    for example in disputed:
        for letters in set(_disputed_clusters(example)):
            groups[letters].append(example)
    clusters = [
        Cluster(letters, sum(one.uses for one in group), len(group), group[:_EXAMPLES])
        for letters, group in groups.items()
    ]
    return sorted(clusters, key=lambda cluster: (-cluster.uses, cluster.letters))


def _disputed_clusters(example: Example) -> Iterator[str]:
    """The consonants between two vowels, wherever some strategies cut and others do not."""
    boundaries = [set(accumulate(map(len, division))) for division in set(example.divisions)]
    disputed = set.union(*boundaries) - set.intersection(*boundaries)
    for cluster in _CLUSTER.finditer(example.word):
        start, end = cluster.span()
        if not disputed.isdisjoint(range(start, end + 1)):
            yield "#" * (start == 0) + cluster[0] + "#" * (end == len(example.word)) or "∅"
