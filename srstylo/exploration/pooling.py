"""Joining texts that are too many to be named in a figure."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from srstylo.corpus.documents import Numbering
from srstylo.exploration.resemblance import Resemblance
from srstylo.exploration.samples import Sample, joined
from srstylo.exploration.trees import Tree

MOST_LEAVES = 150
# Where even the groups are too many, so many of the largest are shown.
_LARGEST = 50
_MOST_LOOSE = 20
_CLUSTERS = 11
_FEWEST_GROUPS = 3

_Kind = Literal["work", "field", "author", "cluster"]
_Pools = list[tuple[str, list[Sample]]]


class Pooling(NamedTuple):
    """`samples` are joined texts, and `pool_of` gives the id of the one that a text went into."""

    kind: _Kind
    samples: list[Sample]
    pool_of: dict[str, str]


def pool(samples: Sequence[Sample], by: str, texts: Resemblance) -> Pooling:
    """Join the samples by work, by the field, by author, or else in clusters of the texts."""
    works = _gathered(samples, [sample.work for sample in samples])
    if by == "author" and _FEWEST_GROUPS <= len(works) <= MOST_LEAVES:
        return _pooling("work", [(_work_name(own[0]), own) for own in works.values()])
    if by != "author" and (pools := _by_name(samples, [sample.group for sample in samples])):
        return _pooling("field", pools)
    if pools := _by_name(samples, [sample.author for sample in samples]):
        return _pooling("author", pools)
    return _pooling("cluster", _clusters(texts))


def _by_name(samples: Sequence[Sample], names: Sequence[str | None]) -> _Pools:
    groups = _gathered(samples, names)
    unnamed = groups.pop(None, [])
    if len(groups) < _FEWEST_GROUPS:
        return []
    pools = sorted(groups.items(), key=lambda it: (-_length(it[1]), it[1][0].text))
    pools = pools if len(pools) <= MOST_LEAVES else pools[:_LARGEST]
    # A few texts of no group are likely the disputed ones, and stay in the picture.
    loose = _gathered(unnamed, [one.work for one in unnamed]).values()
    kept = [(_work_name(own[0]), own) for own in loose] if len(loose) <= _MOST_LOOSE else []
    return [*((str(name), own) for name, own in pools), *kept]


def _clusters(texts: Resemblance) -> _Pools:
    """Ward's linkage gives clusters of like size. Each is named after its most typical text."""
    pools = []
    clusters = map(sorted, Tree.cluster(texts.distances, "ward").cut(_CLUSTERS))
    for number, members in enumerate(sorted(clusters, key=len, reverse=True), 1):
        typical = min(members, key=lambda at: texts.distances[at, members].sum())
        name = f"{number}. {texts.samples[typical].title}"
        pools.append((name, [texts.samples[at] for at in members]))
    return pools


def _pooling(kind: _Kind, pools: _Pools) -> Pooling:
    unique, samples, pool_of = Numbering().unique, [], dict[str, str]()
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
