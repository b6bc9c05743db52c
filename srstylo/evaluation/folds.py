"""The folds of a cross-validation, in each of which every author can still be learnt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from srstylo.corpus.documents import author_key
from srstylo.errors import CorpusError
from srstylo.evaluation.samples import Sample, authors_of
from srstylo.messages import tr

# Tells the user something about these names, if there are any.
Say = Callable[[str, Sequence[str]], None]


def deal(samples: list[Sample], folds: int, say: Say) -> dict[Sample, int]:
    """Deal the groups round the folds like cards, author by author. Give each sample's fold."""
    cards = _cards(samples, say)
    cards.sort(
        key=lambda card: Counter(author_key(one.author) for one in card).most_common(1)[0][0]
    )
    fold_of = {sample: at % folds for at, card in enumerate(cards) for sample in card}
    own_cards: dict[str, list[list[Sample]]] = defaultdict(list)
    for card in cards:
        for author in {author_key(sample.author) for sample in card}:
            own_cards[author].append(card)
    # An author who is all in one fold could not be learnt in it.
    untested: list[Sample] = []
    for _, own in sorted(own_cards.items()):
        its_folds = {fold_of.get(card[0]) for card in own}
        if len(its_folds) == 1 and None not in its_folds:
            untested += own[0]
            for sample in own[0]:
                del fold_of[sample]
    if not fold_of:
        raise CorpusError(
            tr("cross-validation needs a value of the field that two real authors share; add texts")
            if any(sample.real_author for sample in samples)
            else tr(
                "cross-validation needs an author with two texts; add texts or give a test corpus"
            )
        )
    say(
        tr("not tested, having only one text"),
        authors_of(one for one in untested if not one.real_author),
    )
    say(
        tr("not tested, since no other author could teach their value of the field"),
        sorted({one.real_author for one in untested if one.real_author}),
    )
    return fold_of


def _cards(samples: list[Sample], say: Say) -> list[list[Sample]]:
    """What stays in one fold: each group, but for an author's only work, which must be split."""
    groups: dict[int, list[Sample]] = defaultdict(list)
    groups_of: dict[str, set[int]] = defaultdict(set)
    for sample in samples:
        groups[sample.group].append(sample)
        groups_of[author_key(sample.author)].add(sample.group)
    cards, stated, evident = [], list[Sample](), list[Sample]()
    for group in groups.values():
        first = group[0]
        if len(group) == 1 or first.real_author or len(groups_of[author_key(first.author)]) > 1:
            cards.append(group)
        else:
            cards += [[sample] for sample in group]
            (stated if first.work and first.work == group[1].work else evident).append(first)
    say(tr("accuracy is too high for authors whose only work had to be split"), authors_of(stated))
    say(
        tr("accuracy is too high for authors whose texts seem to be parts of one book or story"),
        authors_of(evident),
    )
    return cards
