"""Joining texts that are too many to be named in a figure."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from srstylo.corpus.documents import Numbering
from srstylo.exploration.samples import Sample, joined
from srstylo.exploration.trees import Tree

MOST_LEAVES = 150
# Where even the groups are too many, so many of the largest are shown.
_LARGEST = 50
_CLUSTERS = 20
_FEWEST_GROUPS = 3


class Pooling(NamedTuple):
    """`samples` are joined texts, and `pool_of` gives the id of the one that a text went into."""

    kind: Literal["work", "field", "author", "cluster"]
    samples: list[Sample]
    pool_of: dict[str, str]
    left_out: int = 0


def pool(samples: Sequence[Sample], by: str, in_tree: Sequence[Sample], tree: Tree) -> Pooling:
    """Join the samples by work, by the field, by author, or else by the branches of their tree."""
    works = _gathered(samples, [sample.work for sample in samples])
    if by == "author" and _FEWEST_GROUPS <= len(works) <= MOST_LEAVES:
        return _pooling("work", [(_work_name(own[0]), own) for own in works.values()])
    for kind, keys in [
        ("author" if by == "author" else "field", [sample.group for sample in samples]),
        ("author", [sample.author for sample in samples]),
    ]:
        groups = _gathered(samples, keys)
        unnamed = groups.pop(None, [])
        if len(groups) >= _FEWEST_GROUPS:
            largest = sorted(groups.items(), key=lambda it: (-_length(it[1]), str(it[0])))
            pools = [(str(name), own) for name, own in largest]
            pools = pools if len(pools) <= MOST_LEAVES else pools[:_LARGEST]
            # A few texts of no group are likely the disputed ones, and stay in the picture.
            if len(rest := _gathered(unnamed, [one.work for one in unnamed])) <= _CLUSTERS:
                pools += ((_work_name(own[0]), own) for own in rest.values())
            found = _pooling("field" if kind == "field" else "author", pools)
            return found._replace(left_out=len(samples) - len(found.pool_of))
    clusters = enumerate(sorted(map(sorted, tree.cut(_CLUSTERS)), key=len, reverse=True), 1)
    return _pooling("cluster", [(f"#{at}", [in_tree[i] for i in own]) for at, own in clusters])


def _pooling(
    kind: Literal["work", "field", "author", "cluster"], pools: list[tuple[str, list[Sample]]]
) -> Pooling:
    unique, samples, pool_of = Numbering().unique, [], {}
    for name, own in pools:
        samples.append(replace(joined(name, own), id=unique(name)))
        pool_of |= dict.fromkeys((sample.id for sample in own), samples[-1].id)
    return Pooling(kind, samples, pool_of)


def _gathered(samples: Sequence[Sample], keys: Sequence[Hashable]) -> dict[Hashable, list[Sample]]:
    groups = defaultdict(list)
    for sample, key in zip(samples, keys, strict=True):
        groups[key].append(sample)
    return groups


def _work_name(sample: Sample) -> str:
    return sample.document.work or sample.title


def _length(samples: Sequence[Sample]) -> int:
    return sum(len(sample.text) for sample in samples)
