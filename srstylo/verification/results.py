"""The result of a verification, as tables and JSON."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from srstylo.attribution.known import KnownText
from srstylo.messages import as_sentences, listed, plural, tr
from srstylo.tables import Column, Result, Table
from srstylo.verification.findings import (
    DECISIVE_RATIO,
    DIFFERENT,
    SAME,
    UNDECIDED,
    Finding,
    rounded,
    shown_ratio,
)

_MOST_SENTENCES = 3
_REMOTE = 1.5  # less than this weakens the evidence too little to mention


@dataclass(frozen=True)
class Verification(Result):
    """Whether the author wrote each text, in the order the texts were given.

    `remoteness` is the known texts' distance from the background, whose middling writer has 1.
    """

    results: list[Finding]
    author: str | None
    known_texts: list[KnownText]
    background_writers: int
    remoteness: float | None
    method: str
    signature: str = ""

    @property
    def known_characters(self) -> int:
        return sum(text.characters for text in self.known_texts)

    @property
    def summary(self) -> str:
        if len(findings := self.results) == 1:
            return _answer_for(findings[0], self.author or tr("the author in question"))
        counts = Counter(one.verdict for one in findings)
        if counts[UNDECIDED] == len(findings):
            return plural(
                "In none of the {n:,} texts does the style decide for this author or against.",
                "In none of the {n:,} texts does the style decide for this author or against.",
                len(findings),
            )
        return plural(
            "Of {n:,} texts, the style speaks for this author in {same:,} and for another writer "
            "in {different:,}, and decides nothing in {undecided:,}.",
            "Of {n:,} texts, the style speaks for this author in {same:,} and for another writer "
            "in {different:,}, and decides nothing in {undecided:,}.",
            len(findings),
            same=counts[SAME],
            different=counts[DIFFERENT],
            undecided=counts[UNDECIDED],
        )

    def contents(self) -> dict[str, Any]:
        return {
            "author": self.author,
            "known": [text.id for text in self.known_texts],
            "known_characters": self.known_characters,
            "background_writers": self.background_writers,
            "remoteness": self.remoteness,
            "results": [finding.to_dict() for finding in self.results],
        }

    def tables(self) -> list[Table]:
        columns = [
            Column("id", tr("Text")),
            Column("verdict", tr("Verdict")),
            Column("support", tr("Strength")),
            Column("ratio", tr("Style")),
            Column("log10_lr", "log10", "+.2f"),
            Column("subject", tr("The subject adds")),
        ]
        rows = [
            [
                one.id,
                one.verdict,
                one.support,
                one.ratio and shown_ratio(one.ratio),
                one.log10_lr,
                None if one.log10_lr_subject is None else shown_ratio(10**one.log10_lr_subject),
            ]
            for one in self.results
        ]
        caption = as_sentences(self._legend())
        return [
            Table(tr("Did this author write it"), columns, rows, caption=caption, name="results")
        ]

    def _legend(self) -> list[str]:
        weighed = [one for one in self.results if one.log10_lr is not None]
        lines = [one.sentence for one in weighed]
        if len(lines) > _MOST_SENTENCES:
            lines = [
                tr(
                    "style sets this author against another writer on the same subject, and the "
                    "subject adds its ratio if the alternative is any writer at all"
                )
            ]
        lines.append(tr("a verdict needs {n} to 1 from style, either way", n=DECISIVE_RATIO))
        if by_subject := [one.id for one in weighed if one.rests_on_subject]:
            lines.append(tr("the likeness rests on the subject: {names}", names=listed(by_subject)))
        if weighed:
            lines.append(
                plural(
                    "the background of {n:,} writer supports at most {bound} to 1",
                    "the background of {n:,} writers supports at most {bound} to 1",
                    self.background_writers,
                    bound=rounded(weighed[0].bound or 1),
                )
            )
        if weighed and (self.remoteness or 0) > _REMOTE:
            lines.append(
                tr(
                    "the background seems to be of another genre or period, which weakens the "
                    "evidence"
                )
            )
        for reason in dict.fromkeys(one.reason for one in self.results if one.reason):
            names = listed([one.id for one in self.results if one.reason == reason])
            lines.append(tr("undecided, as {reason}: {names}", reason=reason, names=names))
        return lines


def _answer_for(finding: Finding, author: str) -> str:
    """The subject's own ratio is left to the details, since it is no evidence of who wrote."""
    if finding.ratio is None:
        return as_sentences([finding.sentence])
    said = {"id": finding.id, "author": author, "support": finding.support}
    said["n"] = rounded(finding.ratio)
    if finding.verdict == SAME:
        return tr(
            "The style of {id} gives {support} that {author} wrote it, rather than another writer "
            "on the same subject ({n} to 1).",
            **said,
        )
    if finding.verdict == DIFFERENT:
        return tr(
            "The style of {id} gives {support} that another writer on the same subject wrote it, "
            "rather than {author} ({n} to 1).",
            **said,
        )
    why = tr("their likeness rests on the subject") if finding.rests_on_subject else finding.reason
    return tr(
        "The style of {id} does not decide whether {author} wrote it: {why}.", why=why, **said
    )
