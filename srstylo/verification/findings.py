"""The answer about one text, in numbers and in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log10
from typing import Any

from srstylo.arrays import Floats
from srstylo.attribution.borrowed import Borrowing
from srstylo.messages import numeral, tr

SAME, DIFFERENT, UNDECIDED = tr("same author"), tr("different author"), tr("undecided")
DECISIVE_RATIO, STRONG_RATIO = 10, 100

TOO_SHORT = tr("the text is too short")
COPY = tr("the text is a copy or an excerpt of a known text")
FEW_WRITERS = tr("the background has too few writers")
WEAK = tr("the evidence is weak either way")

# The word for a ratio up to each size, either way.
_SUPPORT = [
    (2, tr("next to no support")),
    (DECISIVE_RATIO, tr("weak support")),
    (STRONG_RATIO, tr("moderate support")),
    (float("inf"), tr("strong support")),
]


@dataclass(frozen=True)
class Finding:
    """The evidence on one text. It has no ratios where there is an `objection` to the text.

    `log10_lr` sets the author against another writer on the same subject, and
    `log10_lr_subject` is what the subject adds. Each lies within `bound` to 1, either way.
    `score` is the text's lead over such writers, in deviations, and `own` and `outsiders` are
    percentiles of the leads in the trials. `remoteness` is the text's distance from the
    background, where a middling writer of it has 1.
    """

    id: str
    characters: int
    objection: str | None = None
    log10_lr: float | None = None
    log10_lr_subject: float | None = None
    score: float | None = None
    bound: float | None = None
    remoteness: float | None = None
    borrowed: Sequence[Borrowing] = ()
    own: Floats | None = field(default=None, repr=False, compare=False)
    outsiders: Floats | None = field(default=None, repr=False, compare=False)

    @property
    def ratio(self) -> float | None:
        """How many times as likely the style is if the author wrote the text as if another did."""
        return None if self.log10_lr is None else 10**self.log10_lr

    @property
    def verdict(self) -> str:
        if self.log10_lr is None or abs(self.log10_lr) < log10(DECISIVE_RATIO):
            return UNDECIDED
        return SAME if self.log10_lr > 0 else DIFFERENT

    @property
    def reason(self) -> str | None:
        """Why the verdict is undecided, if it is."""
        if self.objection or self.verdict != UNDECIDED:
            return self.objection
        return FEW_WRITERS if (self.bound or 0) <= DECISIVE_RATIO else WEAK

    @property
    def support(self) -> str | None:
        """How strong `log10_lr` is, in words."""
        if self.log10_lr is None:
            return None
        return next(word for limit, word in _SUPPORT if abs(self.log10_lr) < log10(limit))

    @property
    def rests_on_subject(self) -> bool:
        """Whether the text is much like the author's, but more for its subject than its style."""
        style, subject = self.log10_lr or 0, self.log10_lr_subject or 0
        return self.verdict != SAME and subject >= log10(DECISIVE_RATIO) and style + subject > 0

    @property
    def sentence(self) -> str:
        """The finding as it could be quoted."""
        if self.log10_lr is None or self.log10_lr_subject is None:
            return tr("{id} gives no evidence, as {reason}", id=self.id, reason=self.reason)
        return tr(
            "the style of {id} gives {support} to {side} ({ratio}), and if the alternative is any "
            "writer at all, its subject adds {subject}",
            id=self.id,
            support=self.support,
            side=tr("this author rather than another writer on the same subject")
            if self.log10_lr >= 0
            else tr("another writer on the same subject rather than this author"),
            ratio=tr("{n} to 1", n=rounded(10**self.log10_lr)),
            subject=shown_ratio(10**self.log10_lr_subject),
        )

    @property
    def outsiders_as_high(self) -> float | None:
        """The share of the trials with two different writers that led by as much."""
        if self.outsiders is None or self.score is None:
            return None
        return float((self.outsiders >= self.score).mean())

    @property
    def own_as_low(self) -> float | None:
        """The share of the trials with one writer that led by as little."""
        if self.own is None or self.score is None:
            return None
        return float((self.own <= self.score).mean())

    def to_dict(self) -> dict[str, Any]:
        borrowed = [one.to_dict() for one in self.borrowed]
        return {key: getattr(self, key) for key in _KEYS} | {"borrowed": borrowed}


_KEYS = [
    "id",
    "log10_lr",
    "log10_lr_subject",
    "verdict",
    "support",
    "reason",
    "rests_on_subject",
    "sentence",
    "score",
    "outsiders_as_high",
    "own_as_low",
    "bound",
    "remoteness",
    "characters",
]


def rounded(ratio: float) -> str:
    """The larger side of a ratio, to two figures: no more are warranted."""
    larger = float(f"{max(ratio, 1 / ratio):.2g}")
    return numeral(larger, ",.0f" if larger >= DECISIVE_RATIO else ".1f")


def shown_ratio(ratio: float) -> str:
    if ratio >= 1:
        return tr("{n} to 1 for", n=rounded(ratio))
    return tr("{n} to 1 against", n=rounded(ratio))
