"""What `explore` found, as tables, JSON, Newick and a network."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from srstylo.exploration.confounds import Agreement, Neighbours, confounds, writers
from srstylo.exploration.counting import Counting
from srstylo.exploration.pooling import Pooling
from srstylo.exploration.resemblance import Resemblance, numbered
from srstylo.exploration.samples import Sample
from srstylo.exploration.summary import summarise
from srstylo.exploration.trees import STABLE
from srstylo.features.ngrams.units import CHARACTER_UNITS
from srstylo.files import PathLike, whole_output
from srstylo.messages import tr
from srstylo.tables import Result, Table
from srstylo.text.diacritics import DiacriticLoss

_LOADINGS = 15
_SUMMARY_ROWS = 40


@dataclass(frozen=True, repr=False)
class Exploration(Result):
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
        tables = [self.neighbours_table(), self.groups_table(), self.branches_table()]
        return [table for table in [*tables, self.loadings_table()] if table.rows]

    def summary_tables(self) -> list[Table]:
        if not (self.pooling and (table := self.groups_table()).rows):
            table = self.neighbours_table()
            table = replace(table, columns=table.columns[:3], rows=[row[:3] for row in table.rows])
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
            tr("Text"),
            tr("Nearest"),
            tr("Distance"),
            runner_up,
            tr("Its distance"),
            tr("Id"),
        ]
        if self.pooling and self.pooling.kind == "cluster":
            columns.append(tr("Cluster"))
            rows = [[*row, self.pooling.pool_of[row[-1]]] for row in rows]
        return Table(tr("Nearest neighbours"), columns, rows)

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
        columns = [name, tr("Texts"), tr("Neighbour is its own"), tr("Otherwise mostly")]
        return Table(title, columns, rows, {columns[2]: ".0%"}, caption)

    def branches_table(self) -> Table:
        tree, names = self.shown.consensus, self.shown.labels
        rows = []
        for node, branch in enumerate(tree.branches[:-1], tree.leaves):
            members = sorted(names[at] for at in tree.leaves_under(node))
            rows.append(
                [branch.support, len(members), "; ".join(members[:6]) + "; …" * (len(members) > 6)]
            )
        return Table(
            tr("Branches of the consensus tree"),
            [tr("Support"), tr("Size"), tr("Members")],
            rows,
            {tr("Support"): ".0%"},
        )

    def loadings_table(self) -> Table:
        rows = [[name, *pair] for name, pair in self.loadings.items()]
        caption = tr("The correlation of each feature with the two principal components.")
        formats = {"PC1": ".2f", "PC2": ".2f"}
        return Table(tr("Loadings"), [tr("Feature"), "PC1", "PC2"], rows, formats, caption)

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
