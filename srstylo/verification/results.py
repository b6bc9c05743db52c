"""The result of a verification, as tables and JSON."""

from dataclasses import dataclass
from typing import Any

from srstylo.attribution.known import KnownText
from srstylo.errors import listed
from srstylo.messages import as_sentences, plural, tr
from srstylo.tables import Result, Table
from srstylo.verification.findings import DECISIVE_RATIO, UNDECIDED, Finding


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

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "author": self.author,
            "known": [text.id for text in self.known_texts],
            "known_characters": self.known_characters,
            "background_writers": self.background_writers,
            "remoteness": self.remoteness,
            "results": [finding.to_dict() for finding in self.results],
        }

    def tables(self) -> list[Table]:
        columns = [
            tr("Text"),
            tr("Verdict"),
            tr("Ratio"),
            "log10",
            tr("Outsiders as high"),
            tr("Own texts as low"),
        ]
        rows = [
            [
                one.id,
                tr(one.verdict),
                one.ratio and shown_ratio(one.ratio),
                one.log10_lr,
                one.outsiders_as_high,
                one.own_as_low,
            ]
            for one in self.results
        ]
        formats = {"log10": "+.2f", tr("Outsiders as high"): ".0%", tr("Own texts as low"): ".0%"}
        return [
            Table(
                tr("Did this author write it"), columns, rows, formats, as_sentences(self._notes())
            )
        ]

    def _notes(self) -> list[str]:
        notes = [
            tr("the ratio says how much likelier the score is if this author wrote the text"),
            tr("a verdict needs {decisive_ratio} to 1 either way", decisive_ratio=DECISIVE_RATIO),
        ]
        if bounds := [one.bound for one in self.results if one.bound]:
            notes.append(
                plural(
                    "for these texts, the background of {n:,} writer supports at most {bounds} to "
                    "1",
                    "for these texts, the background of {n:,} writers supports at most {bounds} "
                    "to 1",
                    self.background_writers,
                    bounds=rounded(max(bounds)),
                )
            )
        undecided = [one for one in self.results if one.verdict == UNDECIDED]
        for reason in dict.fromkeys(one.reason for one in undecided):
            names = listed([one.id for one in undecided if one.reason == reason])
            notes.append(tr("undecided, as {reason}: {names}", reason=reason, names=names))
        return notes


def rounded(ratio: float) -> str:
    """The larger side of a ratio, to two figures: no more are warranted."""
    larger = float(f"{max(ratio, 1 / ratio):.2g}")
    return f"{larger:,.0f}" if larger >= DECISIVE_RATIO else f"{larger:.1f}"


def shown_ratio(ratio: float) -> str:
    return (
        tr("{ratio} to 1 for", ratio=rounded(ratio))
        if ratio >= 1
        else tr("{ratio} to 1 against", ratio=rounded(ratio))
    )
