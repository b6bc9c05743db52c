"""Dendrograms, their consensus, and both as Newick text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats
from srstylo.errors import SrstyloError, printable

LINKAGES = ("average", "ward", "complete", "single")
# A branch that this share of the trees have is called stable.
STABLE = 0.9

# A set of leaves, as one bit for each.
Clade = int


class Branch(NamedTuple):
    """`support` is the share of some trees that have a branch with just these leaves."""

    children: tuple[int, ...]
    height: float
    support: float | None = None


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered as in SciPy: the leaves, and then each branch after its children."""

    leaves: int
    branches: list[Branch]

    @classmethod
    def cluster(cls, distances: Floats, linkage: str) -> Self:
        """Join the nearest groups until one is left. Ward's is R's `ward.D`, as in stylo."""
        from scipy.cluster import hierarchy
        from scipy.spatial.distance import squareform

        # SciPy squares the distances for Ward's formula, where R takes them as they are.
        power = 2 if linkage == "ward" else 1
        pairs = squareform(distances, checks=False)
        merges = hierarchy.linkage(np.sqrt(pairs) if power == 2 else pairs, linkage).tolist()
        return cls(len(distances), [Branch((int(a), int(b)), h**power) for a, b, h, _ in merges])

    @classmethod
    def consensus(cls, trees: Sequence["Tree"]) -> Self:
        """The branches that more than half of the trees have. Heights only count the levels.

        The leaves keep the order of the last tree as far as they can.
        """
        leaves, branches = trees[0].leaves, list[Branch]()
        tops = {1 << leaf: (at, leaf, 0.0) for at, leaf in enumerate(trees[-1].leaves_under())}
        shares = _shares(trees)
        for clade in sorted(shares, key=lambda clade: (clade.bit_count(), clade)):
            if shares[clade] > 0.5:
                parts = sorted(tops.pop(part) for part in list(tops) if part & clade)
                places, children, heights = zip(*parts, strict=True)
                tops[clade] = places[0], leaves + len(branches), max(heights) + 1
                branches.append(Branch(children, max(heights) + 1, shares[clade]))
        return cls(leaves, branches)

    def supported_by(self, trees: Sequence["Tree"]) -> Self:
        shares, clades = _shares(trees), self.clades()
        own = zip(self.branches, clades, strict=True)
        return replace(self, branches=[b._replace(support=shares.get(c, 0.0)) for b, c in own])

    def clades(self) -> list[Clade]:
        """The leaves under each branch."""
        clades = [1 << leaf for leaf in range(self.leaves)]
        for branch in self.branches:
            clades.append(sum(clades[child] for child in branch.children))
        return clades[self.leaves :]

    def height(self, node: int) -> float:
        return 0.0 if node < self.leaves else self.branches[node - self.leaves].height

    def leaves_under(self, node: int = -1) -> list[int]:
        """In the order in which they are drawn. Without a node, those of the whole tree."""
        found, waiting = [], [node % (self.leaves + len(self.branches))]
        while waiting:
            if (node := waiting.pop()) < self.leaves:
                found.append(node)
            else:
                waiting += reversed(self.branches[node - self.leaves].children)
        return found

    def cut(self, count: int) -> list[list[int]]:
        """The leaves of a dendrogram in so many groups."""
        first = self.leaves + len(self.branches) - (count - 1)
        tops = (child for branch in self.branches[1 - count :] for child in branch.children)
        return [self.leaves_under(node) for node in tops if node < first]

    def newick(self, names: Iterable[str], lengths: bool = True) -> str:
        """Branches are labelled with their support in percent.

        The path between two leaves is as long as the height at which they join.
        """
        nodes = dict(enumerate(map(_quoted, names)))
        for node, (children, height, support) in enumerate(self.branches, self.leaves):
            parts = (
                nodes.pop(child) + (f":{(height - self.height(child)) / 2:.6g}" if lengths else "")
                for child in children
            )
            label = f"{100 * support:.0f}" if support is not None else ""
            nodes[node] = f"({','.join(parts)}){label}"
        [whole] = nodes.values()
        return whole.rstrip("0123456789") + ";"  # every tree has the root


def check_linkage(linkage: str) -> None:
    if linkage not in LINKAGES:
        raise SrstyloError(
            "no linkage is named '{linkage}'; choose {names}",
            linkage=linkage,
            names=", ".join(LINKAGES),
        )


def _shares(trees: Sequence[Tree]) -> dict[Clade, float]:
    counts = Counter(clade for tree in trees for clade in tree.clades())
    return {clade: count / len(trees) for clade, count in counts.items()}


def _quoted(name: str) -> str:
    """In Newick, a bare underscore means a space."""
    if re.fullmatch(r"[A-Za-z0-9.-]+", name):
        return name
    return "'{}'".format(printable(name).replace("'", "''"))
