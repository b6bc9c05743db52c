"""What `explore` found, as tables, JSON, Newick and a network."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from srstylo.exploration.confounds import Agreement
from srstylo.exploration.findings import Findings
from srstylo.exploration.resemblance import numbered
from srstylo.exploration.summary import summarise
from srstylo.features.ngrams.units import CHARACTER_UNITS
from srstylo.files import PathLike, whole_output
from srstylo.messages import tr
from srstylo.tables import Column, Result, Table, filled

_LOADINGS = 15
_SUMMARY_ROWS = 40


@dataclass(frozen=True, repr=False)
class Exploration(Findings, Result):
    signature: str = field()

    def __repr__(self) -> str:
        return f"<Exploration: {self.summary}>"

    @property
    def tree(self) -> str:
        """The dendrogram of the texts, as Newick."""
        return self.texts.tree.newick(self.texts.ids)

    @property
    def consensus(self) -> str:
        """The consensus tree of the texts or, where they are many, of their groups, as Newick."""
        return self.shown.consensus.newick(self.shown.ids, lengths=False)

    @property
    def nearest(self) -> dict[str, str]:
        """For each text's id, that of its nearest neighbour."""
        ids, neighbours = self.texts.ids, self.texts.neighbours
        return {ids[at]: ids[neighbours[at, 0]] for at in self.input_order}

    @cached_property
    def summary(self) -> str:
        """The findings in plain sentences."""
        return summarise(self)

    @cached_property
    def loadings(self) -> dict[str, tuple[float, float]]:
        """The features that correlate most, in either direction, with each principal component."""
        loadings = self.shown.pca[1]
        # Rounding leaves it to the commoner feature where two correlate alike.
        ends = (sign * column.round(9) for column in loadings.T for sign in (-1, 1))
        chosen = [at for end in ends for at in end.argsort(kind="stable")[:_LOADINGS]]
        folded = (self.shown.features[at] for at in chosen)
        names = self.counting.spelt(folded, self.given, self.folding)
        if self.counting.features in CHARACTER_UNITS:
            names = [name.replace(" ", "␣").replace("\n", "¶") for name in names]
        return dict(zip(names, map(tuple, loadings[chosen].tolist()), strict=True))

    def to_newick(
        self, path: PathLike, inputs: Iterable[PathLike] = (), *, consensus: bool = False
    ) -> None:
        """Save the dendrogram, or the consensus tree, with each branch's support in percent."""
        with whole_output(path, inputs) as draft:
            draft.write_bytes(f"{self.consensus if consensus else self.tree}\n".encode())

    def to_gexf(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        """Save the network of nearest neighbours for Gephi."""
        from srstylo.exploration.network import gexf

        samples = self.texts.samples
        fields: dict[str, Sequence[str | None]] = {
            "text": self.texts.ids,
            "author": [one.author for one in samples],
            "work": [one.document.work for one in samples],
            self.by: [one.group for one in samples],
        }
        with whole_output(path, inputs) as draft:
            draft.write_bytes(gexf(self.texts, fields))

    def contents(self) -> dict[str, Any]:
        ids, (pca, _) = self.shown.ids, self.shown.pca
        consensus, leaves = self.shown.consensus, len(ids)
        branches = [
            {"texts": sorted(ids[at] for at in consensus.leaves_under(node)), "support": support}
            for node, (_, _, support) in enumerate(consensus.branches[:-1], leaves)
        ]
        found = {
            "summary": self.summary,
            "confounds": list(self.confounds),
            "tree": self.tree,
            "consensus": self.consensus,
            "branches": branches,
            "nearest": self.nearest,
            "neighbours": self._neighbours(),
            "same_author": _counts(self.same_author),
            "pca": _points(ids, *pca) | {"loadings": self.loadings},
            "mds": _points(ids, *self.shown.mds),
        }
        if self.by != "author":
            found["same_group"] = _counts(self.same_group)
        if self.pooling:
            found |= {"groups": self.pooling.pool_of, "group_tree": self.shown.tree.newick(ids)}
        return found

    def tables(self) -> list[Table]:
        return filled(
            [
                self.neighbours_table(),
                self.groups_table(),
                self.branches_table(),
                self.loadings_table(),
            ]
        )

    def summary_tables(self) -> list[Table]:
        if not (self.pooling and (table := self.groups_table()).rows):
            table = self.neighbours_table().only("text", "nearest", "distance")
        return [replace(table, caption=self.summary).head(_SUMMARY_ROWS)]

    def neighbours_table(self) -> Table:
        texts, names = self.texts, self.texts.labels
        in_parts = 0 < texts.works.max() < len(names) - 1
        rows = []
        for at in self.input_order:
            first, second, *_ = texts.neighbours[at]
            other = self.by_work.nearest[at] if in_parts else second
            near = texts.distances[at, [first, other]].tolist()
            rows.append([names[at], names[first], near[0], names[other], near[1], texts.ids[at]])
        runner_up = tr("Nearest from another work") if in_parts else tr("Second nearest")
        columns = [
            Column("text", tr("Text")),
            Column("nearest", tr("Nearest")),
            Column("distance", tr("Distance")),
            Column("runner_up", runner_up),
            Column("runner_up_distance", tr("Its distance")),
            Column("id", tr("Id")),
        ]
        if self.pooling and self.pooling.kind == "cluster":
            columns.append(Column("cluster", tr("Cluster")))
            rows = [[*row, self.pooling.pool_of[row[-1]]] for row in rows]
        return Table(tr("Nearest neighbours"), columns, rows, name="neighbours")

    def groups_table(self) -> Table:
        """For each author or value of the field, where its texts' nearest neighbours are."""
        groups = [one.group for one in self.texts.samples]
        neighbours = self.by_work if self.by == "author" else self.by_writer
        comparable = neighbours.chances(numbered(groups)) > 0
        sizes, found = Counter(filter(None, groups)), defaultdict[Any, Counter[Any]](Counter)
        for at in np.flatnonzero(comparable):
            found[groups[at]][groups[neighbours.nearest[at]]] += 1
        rows = []
        for group in sorted(sizes, key=lambda group: (-sizes[group], group)):
            own = found[group][group] / found[group].total() if found[group] else None
            others = (other for other, _ in found[group].most_common(2) if other != group)
            rows.append([group, sizes[group], own, next(others, None)])
        if self.by == "author":
            title, name = tr("Neighbours by author"), tr("Author")
            caption = tr("Each text's neighbour is the nearest text from another work.")
        else:
            title, name = tr("Neighbours by {by}", by=self.by), self.by
            caption = tr("Each text's neighbour is the nearest text by another author.")
        columns = [
            Column("group", name),
            Column("texts", tr("Texts")),
            Column("own", tr("Neighbour is its own"), ".0%"),
            Column("other", tr("Otherwise mostly")),
        ]
        return Table(title, columns, rows, caption=caption, name="groups")

    def branches_table(self) -> Table:
        tree, names = self.shown.consensus, self.shown.labels
        rows = []
        for node, branch in enumerate(tree.branches[:-1], tree.leaves):
            members = sorted(names[at] for at in tree.leaves_under(node))
            rows.append(
                [branch.support, len(members), "; ".join(members[:6]) + "; …" * (len(members) > 6)]
            )
        columns = [
            Column("support", tr("Support"), ".0%"),
            Column("size", tr("Size")),
            Column("members", tr("Members")),
        ]
        return Table(tr("Branches of the consensus tree"), columns, rows, name="branches")

    def loadings_table(self) -> Table:
        rows = [[name, *pair] for name, pair in self.loadings.items()]
        caption = tr("The correlation of each feature with the two principal components.")
        components = Column("pc1", "PC1", ".2f"), Column("pc2", "PC2", ".2f")
        columns = [Column("feature", tr("Feature"), spelt=True), *components]
        return Table(tr("Loadings"), columns, rows, caption=caption, name="loadings")

    def _neighbours(self) -> dict[str, dict[str, float]]:
        ids, distances, neighbours = self.texts.ids, self.texts.distances, self.texts.neighbours
        return {
            ids[at]: {ids[other]: float(distances[at, other]) for other in neighbours[at]}
            for at in self.input_order
        }


def _counts(agreement: Agreement) -> dict[str, float]:
    return {"hits": agreement.hits, "texts": agreement.texts, "chance": agreement.chance}


def _points(ids: list[str], points: np.ndarray, shares: np.ndarray) -> dict[str, Any]:
    return {"shares": shares.tolist(), "points": dict(zip(ids, points.tolist(), strict=True))}
