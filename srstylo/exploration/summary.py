"""What `explore` found, in a few plain sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from srstylo.exploration.findings import Findings
from srstylo.exploration.trees import STABLE
from srstylo.messages import joined, plural, tr
from srstylo.names import shown_name
from srstylo.signature import name_of

# More works without an author than these are not disputed, only unlabelled.
_MOST_UNKNOWN = 3


def summarise(result: Findings) -> str:
    return joined([*_method(result), *_findings(result), *_unknown_authors(result)], " ")


def _method(result: Findings) -> Iterator[str]:
    texts, size, n = len(result.texts.ids), len(result.texts.features), result.counting.n
    features = name_of(result.counting.features)
    if features in ("plain", "chars") and n > 1:
        yield plural(
            "{n:,} texts were compared by {size:,} common runs of {count} characters.",
            "{n:,} texts were compared by {size:,} common runs of {count} characters.",
            texts,
            size=size,
            count=n,
        )
    elif (features, n) == ("words", 1):
        yield plural(
            "{n:,} texts were compared by their {size:,} commonest words.",
            "{n:,} texts were compared by their {size:,} commonest words.",
            texts,
            size=size,
        )
    else:
        yield plural(
            "{n:,} texts were compared by {size:,} common {count}-grams of {features}.",
            "{n:,} texts were compared by {size:,} common {count}-grams of {features}.",
            texts,
            size=size,
            count=n,
            features=shown_name(features),
        )
    if not result.pooling:
        return
    yield {
        "work": tr("They are too many to name, so the trees join the texts of each work."),
        "author": tr("They are too many to name, so the trees join the texts of each author."),
        "field": tr(
            "They are too many to name, so the trees join the texts of each {by}.", by=result.by
        ),
        "cluster": tr(
            "They are too many to name, so the trees join them in numbered clusters, each named "
            "after its most typical text."
        ),
    }[result.pooling.kind]
    if left_out := len(result.given) - len(result.pooling.pool_of):
        yield tr(
            "The trees leave out {left_out:,} texts, of small groups or of none.", left_out=left_out
        )


def _findings(result: Findings) -> Iterator[str]:
    works = result.texts.works
    if within := int((works[result.texts.neighbours[:, 0]] == works).sum()):
        yield plural(
            "For {hits:,} of {n:,} text, the nearest is from the same book or work, which says "
            "nothing of the author.",
            "For {hits:,} of {n:,} texts, the nearest is from the same book or work, which says "
            "nothing of the author.",
            len(works),
            hits=within,
        )
    hits, texts, chance, _ = result.same_author
    if texts:
        yield tr(
            "Of {texts:,} texts whose author has another work here, {hits:,} are nearest to one "
            "of those works; chance would give {chance:,.0f}.",
            texts=texts,
            hits=hits,
            chance=chance,
        )
    hits, texts, chance, _ = result.same_group
    if texts and result.by != "author":
        yield plural(
            "For {hits:,} of {n:,} text, the nearest text by another author has the same {by}; "
            "chance would give {chance:,.0f}.",
            "For {hits:,} of {n:,} texts, the nearest text by another author has the same {by}; "
            "chance would give {chance:,.0f}.",
            texts,
            hits=hits,
            by=result.by,
            chance=chance,
        )
    stable, branches = result.stable_branches
    if len(sizes := result.shown.sizes) > 1:
        yield tr(
            "Of the tree's {branches:,} branches, {stable:,} are in at least {stable2:.0%} of the "
            "trees made with {sizes:,} to {sizes2:,} features; rely on those alone.",
            branches=branches,
            stable=stable,
            stable2=STABLE,
            sizes=sizes[0],
            sizes2=sizes[-1],
        )


def _unknown_authors(result: Findings) -> Iterator[str]:
    samples, names, works = result.texts.samples, result.texts.labels, defaultdict(list)
    for at in result.input_order:
        if samples[at].author is None:
            works[samples[at].work].append(at)
    if len(works) > _MOST_UNKNOWN or not any(one.author for one in samples):
        return
    for parts in works.values():
        nearest, title = result.by_work.nearest[parts], samples[parts[0]].title
        if len(parts) == 1:
            yield tr(
                "{names} has no author, and is nearest to {nearest}.",
                names=names[parts[0]],
                nearest=names[nearest[0]],
            )
            continue
        found = Counter(samples[at].author or samples[at].title for at in np.sort(nearest))
        [(author, count)] = found.most_common(1)
        yield plural(
            "{title} has no author, and {count:,} of its {n:,} parts are nearest to texts by "
            "{author}.",
            "{title} has no author, and {count:,} of its {n:,} parts are nearest to texts by "
            "{author}.",
            len(parts),
            title=title,
            count=count,
            author=author,
        )
