"""The answer of an attribution in one sentence, which holds its caveat too."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from srstylo.attribution.stretches import Stretch, shares
from srstylo.attribution.verdicts import Verdict
from srstylo.messages import joined, listed, plural, tr

_MOST_NAMED = 4


class Tally(NamedTuple):
    """`named` has the author of each text whose answer is not weak. The rest are counts."""

    named: list[str]
    weak: int
    mixed: int
    unnamed: int


def tally(verdicts: Sequence[Verdict], stretches: Sequence[list[Stretch]]) -> Tally:
    whole = [one for one, mixed in zip(verdicts, stretches, strict=True) if not mixed]
    named = [one.author for one in whole if one.author is not None and not one.weak]
    unnamed = sum(one.author is None for one in whole)
    return Tally(named, len(whole) - len(named) - unnamed, len(verdicts) - len(whole), unnamed)


def answer(verdicts: Sequence[Verdict], stretches: Sequence[list[Stretch]]) -> str:
    """The answer for all the texts together."""
    if len(verdicts) == 1:
        return answer_for(verdicts[0], stretches[0])
    named, weak, mixed, unnamed = tally(verdicts, stretches)
    authors = [f"{author}: {n}" for author, n in Counter(named).most_common()]
    found = (
        tr(
            "an author is named for {n:,} ({authors})",
            n=len(named),
            authors=listed(authors, _MOST_NAMED),
        )
        if named
        else tr("none can be given an author with confidence")
    )
    clauses = [
        (weak, tr("for {n:,} only the closest candidate can be named", n=weak)),
        (mixed, tr("in {n:,} the author changes", n=mixed)),
        (
            unnamed if named or weak or mixed else 0,
            tr("for {n:,} no candidate is named", n=unnamed),
        ),
    ]
    said = joined([found, *(clause for count, clause in clauses if count)], "; ")
    return plural("Of {n:,} texts, {said}.", "Of {n:,} texts, {said}.", len(verdicts), said=said)


def answer_for(verdict: Verdict, stretches: list[Stretch]) -> str:
    """The answer for one text."""
    id = verdict.id
    if verdict.seems:
        return tr(
            "No author is named for {id}, which seems to be {seems}.", id=id, seems=verdict.seems
        )
    if not verdict.scores:
        return tr("{id} gives no evidence: it is too short, or unlike any known text.", id=id)
    if stretches:
        hands = [
            tr("{name} {share:.0%}", name=name, share=share) for name, share in shares(stretches)
        ]
        return tr(
            "{id} seems to have more than one author: {hands}.",
            id=id,
            hands=listed(hands, _MOST_NAMED),
        )
    if verdict.is_copy:
        return tr(
            "{id} is a copy or an excerpt of a known text, so its style proves nothing.", id=id
        )
    return _ranked(verdict)


def _ranked(verdict: Verdict) -> str:
    leader, rival, *_ = verdict.scores
    names = {"id": verdict.id, "leader": leader, "rival": rival}
    if verdict.reason == "tie":
        return tr("{id} is equally close to {leader} and {rival}.", **names)
    if verdict.is_only_closer:
        return tr(
            "{id} is closer to {leader} than to {rival}, but the writers compared are too few to "
            "rule out someone else.",
            **names,
        )
    if verdict.author is None:
        return tr(
            "{id} is probably by none of the candidates, of whom {leader} is closest.", **names
        )
    if verdict.rests_on_subject:
        return tr(
            "{id} is closest to {leader}, but the lead rests on the subject, so the answer is "
            "weak.",
            **names,
        )
    if verdict.weak:
        return tr(
            "{id} is closest to {leader}, but another writer could well score as high, so the "
            "answer is weak.",
            **names,
        )
    if verdict.outsider_rate is None:
        return tr(
            "Of the candidates, {id} is closest in style to {leader}, and then to {rival}.", **names
        )
    return tr(
        "Of the candidates, {id} is closest in style to {leader}, and another writer on the same "
        "subject would score as high {rate:.1%} of the time.",
        rate=verdict.outsider_rate,
        **names,
    )
