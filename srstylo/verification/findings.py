"""The answer about one text, in numbers and in words."""

from dataclasses import dataclass, field
from math import log10
from typing import TYPE_CHECKING, Any

from srstylo.messages import tr

if TYPE_CHECKING:
    from srstylo.verification.ratios import Distributions

SAME, DIFFERENT, UNDECIDED = tr("same author"), tr("different author"), "undecided"
DECISIVE_RATIO, STRONG_RATIO = 10, 100

TOO_SHORT = tr("the text is too short")
COPY = tr("the text is a copy or an excerpt of a known text")
KNOWN_REMOTE = tr(
    "the background seems to be of another genre, period or subject than the known texts"
)
TEXT_REMOTE = tr("the background seems to be of another genre, period or subject than this text")
UNCHECKED = tr("the texts are too short to show that the background is of their kind")
SHARED_GENRE = tr("the likeness may come from a genre, period or subject that the background lacks")
OTHER_GENRE = tr("the text may be of another genre than the known texts")
UNCOMPARED = tr("the texts are too short to show that they are of one genre")
FEW_WRITERS = tr("the background has too few writers")
WEAK = tr("the evidence is weak either way")


def is_decisive(log10_lr: float) -> bool:
    return abs(log10_lr) >= log10(DECISIVE_RATIO)


@dataclass(frozen=True)
class Finding:
    """`log10_lr` is None where the text gives no evidence, and `reason` says why it is undecided.

    The ratio lies between 1 / `bound` and `bound`. `remoteness` is the text's distance from the
    background, where that of a middling writer of the background is 1.
    """

    id: str
    characters: int
    log10_lr: float | None = None
    reason: str | None = None
    score: float | None = None
    bound: float | None = None
    remoteness: float | None = None
    distributions: "Distributions | None" = field(default=None, repr=False, compare=False)

    @property
    def ratio(self) -> float | None:
        """How many times as likely the score is if the author wrote the text as if another did."""
        return None if self.log10_lr is None else 10**self.log10_lr

    @property
    def verdict(self) -> str:
        if self.reason or self.log10_lr is None:
            return UNDECIDED
        return SAME if self.log10_lr > 0 else DIFFERENT

    @property
    def outsiders_as_high(self) -> float | None:
        """The share of the trials with two different writers that scored as high."""
        if self.distributions is None or self.score is None:
            return None
        return float((self.distributions.different >= self.score).mean())

    @property
    def own_as_low(self) -> float | None:
        """The share of the trials with one writer that scored as low."""
        if self.distributions is None or self.score is None:
            return None
        return float((self.distributions.same <= self.score).mean())

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _KEYS}


_KEYS = [
    "id",
    "log10_lr",
    "verdict",
    "reason",
    "score",
    "outsiders_as_high",
    "own_as_low",
    "bound",
    "remoteness",
    "characters",
]
