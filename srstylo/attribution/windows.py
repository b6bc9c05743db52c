"""A long text scored window by window."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple, Self

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.borrowed import Borrowing, without
from srstylo.attribution.contract import State
from srstylo.attribution.known import Prepared
from srstylo.attribution.model import Model
from srstylo.attribution.verdicts import Scores
from srstylo.calibration.calibration import Calibration, Likeness
from srstylo.corpus.slices import slices
from srstylo.errors import SrstyloError, option
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.progress import progress_hook
from srstylo.text.diacritics import DiacriticLoss, fold
from srstylo.text.sentences import sentence_ends

WINDOW_BYTES = 2500

_SMALLEST = 100
_MOST_OVERLAP = 50
_MOST_WINDOWS = 400  # unless the user chose them
_LONGEST_WAIT = 400  # characters, for a sentence to end


@dataclass(frozen=True)
class Windowing:
    """The size of a window and the step between two, in bytes. None leaves the choice to us."""

    window: int | None = None
    step: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not (isinstance(value, Integral) and int(value) >= _SMALLEST):
                raise SrstyloError(
                    "{option} is a number of bytes, {smallest} or more",
                    option=option(name),
                    smallest=_SMALLEST,
                )
        if self.step and self.step * _MOST_OVERLAP < self.size:
            least = -(-self.size // _MOST_OVERLAP)
            raise SrstyloError(
                "{option} must be at least {least} for such a window",
                option=option("step"),
                least=least,
            )

    @property
    def size(self) -> int:
        return self.window or WINDOW_BYTES

    @property
    def is_chosen(self) -> bool:
        return bool(self.window or self.step)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each window starts and ends in a normalised text, at the ends of sentences."""
        per_byte = len(text) / max(len(text.encode()), 1)
        size, step = self.size * per_byte, (self.step or self.size) * per_byte
        if not self.is_chosen:
            step = max(step, len(text) / _MOST_WINDOWS)
        if len(text) < size + step / 2 or not text:
            return [(0, len(text))]
        starts = np.arange(round((len(text) - size) / step) + 1) * step
        wait = int(min(step / 2, size / 2, _LONGEST_WAIT))
        spans = [(_cut(text, round(at), wait), _cut(text, round(at + size), wait)) for at in starts]
        if step <= size:
            spans[-1] = spans[-1][0], len(text)
        return [(start, end) for start, end in spans if start < end]


def _cut(text: str, at: int, wait: int) -> int:
    if not 0 < at < len(text):
        return min(at, len(text))
    word = max(text.find(" ", at, at + wait) + 1, at)
    return next(sentence_ends(text, start=at, stop=at + wait), word)


class Windows(NamedTuple):
    """`scores` has a row for each window and a column for each candidate, highest best.

    Where the method is calibrated they are in deviations above what outsiders score.
    """

    spans: Ints
    scores: Floats


class Scorer(NamedTuple):
    """Scores parts of one text as the model scored the whole."""

    model: Model
    text: str
    folding: DiacriticLoss
    borrowed: Sequence[Borrowing]

    @classmethod
    def of(cls, model: Model, prepared: Prepared, borrowed: Sequence[Borrowing]) -> Self:
        foldings = model.foldings
        folding = min(max(prepared.damage, foldings[0]), foldings[-1])
        return cls(model, prepared.folded(DiacriticLoss.NONE), folding, borrowed)

    @property
    def state(self) -> State:
        return self.model.state(self.folding)

    @property
    def calibration(self) -> Calibration | None:
        return self.model.method.calibration(self.state)

    def parts(self, spans: list[tuple[int, int]]) -> list[str]:
        """The writer's own words in each span, with their share of any annotation."""
        return [
            without(
                text,
                [
                    one._replace(start=max(one.start, start) - start, end=min(one.end, end) - start)
                    for one in self.borrowed
                    if one.start < end and start < one.end
                ],
            )
            for text, (start, end) in zip(self._excerpts(spans), spans, strict=True)
        ]

    def _excerpts(self, spans: list[tuple[int, int]]) -> list[str]:
        if not conllu_of(self.text):
            return [self.text[start:end] for start, end in spans]
        cuts = sorted({0, len(self.text), *(at for span in spans for at in span)})
        pieces = excerpts(self.text, [self.text[start:end] for start, end in pairwise(cuts)])
        place = {cut: at for at, cut in enumerate(cuts)}
        return [
            annotated(self.text[a:b], "\n".join(map(conllu_of, pieces[place[a] : place[b]])))
            for a, b in spans
        ]

    def folded(self, text: str) -> str:
        return annotated(fold(text, self.folding), conllu_of(text))

    def as_read(self, text: str) -> str:
        """Normalised text with all the differences folded that the method is to overlook."""
        return self.model.method.as_read(self.folded(text))

    def weigh(self, spans: list[tuple[int, int]]) -> Scores:
        with progress_hook(None):
            return self.model.method.weigh(self.state, [*map(self.folded, self.parts(spans))])

    def windows(self, spans: list[tuple[int, int]]) -> Windows:
        with progress_hook(None):
            texts = [*map(self.folded, self.parts(spans))]
            scores = self.model.method.window_scores(self.state, texts)
        return Windows(np.array(spans), scores)

    def likeness(self, spans: list[tuple[int, int]]) -> Likeness:
        with progress_hook(None):
            texts = [*map(self.folded, self.parts(spans))]
            return self.model.method.window_likeness(self.state, texts)

    def pieces(self, start: int, end: int, size: int) -> list[tuple[int, int]]:
        """Spans of whole sentences, of about `size` bytes, that fill the given one."""
        lengths = map(len, slices(self.text[start:end], size))
        return [*pairwise(np.cumsum([start, *lengths]).tolist())]
