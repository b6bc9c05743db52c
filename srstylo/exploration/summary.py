"""What `explore` found, in a few plain sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from srstylo.exploration.trees import STABLE
from srstylo.signature import name_of

if TYPE_CHECKING:
    from srstylo.exploration.results import Exploration

# More works without an author than these are not disputed, only unlabelled.
_MOST_UNKNOWN = 3


def summarise(result: "Exploration") -> str:
    return " ".join([*_method(result), *_findings(result), *_unknown_authors(result)])


def _method(result: "Exploration") -> Iterator[str]:
    texts, size, n = len(result.texts.ids), len(result.texts.features), result.counting.n
    features = name_of(result.counting.features)
    if features in ("plain", "chars") and n > 1:
        yield f"{texts:,} texts were compared by {size:,} common runs of {n} characters."
    elif (features, n) == ("words", 1):
        yield f"{texts:,} texts were compared by their {size:,} commonest words."
    else:
        yield f"{texts:,} texts were compared by {size:,} common {n}-grams of {features}."
    if not result.pooling:
        return
    yield {
        "work": "They are too many to name, so the trees join the texts of each work.",
        "author": "They are too many to name, so the trees join the texts of each author.",
        "field": f"They are too many to name, so the trees join the texts of each {result.by}.",
        "cluster": "They are too many to name, so the trees join them in numbered clusters, "
        "each named after its most typical text.",
    }[result.pooling.kind]
    if left_out := len(result.given) - len(result.pooling.pool_of):
        yield f"The trees leave out {left_out:,} texts, of small groups or of none."


def _findings(result: "Exploration") -> Iterator[str]:
    hits, texts, chance, _ = result.same_author
    if texts:
        yield (
            f"Of {texts:,} texts whose author has another work here, {hits:,} are nearest to "
            f"one of those works; chance would give {chance:,.0f}."
        )
    hits, texts, chance, _ = result.same_group
    if texts and result.by != "author":
        yield (
            f"For {hits:,} of {texts:,} texts, the nearest text by another author has the "
            f"same {result.by}; chance would give {chance:,.0f}."
        )
    stable, branches = result.stable_branches
    if len(sizes := result.shown.sizes) > 1:
        yield (
            f"Of the tree's {branches:,} branches, {stable:,} are in at least {STABLE:.0%} of "
            f"the trees made with {sizes[0]:,} to {sizes[-1]:,} features; "
            f"rely on those alone."
        )


def _unknown_authors(result: "Exploration") -> Iterator[str]:
    samples, names, works = result.texts.samples, result.texts.labels, defaultdict(list)
    for at in result.input_order:
        if samples[at].author is None:
            works[samples[at].work].append(at)
    if len(works) > _MOST_UNKNOWN or not any(one.author for one in samples):
        return
    for parts in works.values():
        nearest, title = result.by_work.nearest[parts], samples[parts[0]].title
        if len(parts) == 1:
            yield f"{names[parts[0]]} has no author, and is nearest to {names[nearest[0]]}."
            continue
        found = Counter(samples[at].author or samples[at].title for at in np.sort(nearest))
        [(author, count)] = found.most_common(1)
        yield (
            f"{title} has no author, and {count:,} of its {len(parts):,} parts are nearest "
            f"to texts by {author}."
        )
