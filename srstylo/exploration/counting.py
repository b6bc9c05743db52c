"""The options that say what to count, shared by every job that compares frequencies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from srstylo.errors import CorpusError, SrstyloError, listed, option
from srstylo.exploration.samples import Sample
from srstylo.features.annotated import conllu_of
from srstylo.features.document_term import DocumentTermMatrix
from srstylo.features.ngrams.counts import check_ngrams
from srstylo.features.ngrams.units import Splitter, splitter, strategy_for
from srstylo.messages import tr
from srstylo.syllables.strategy import StrategyLike
from srstylo.text.diacritics import DiacriticLoss, fold


@dataclass(frozen=True)
class Counting:
    """The `size` commonest n-grams of `features`, of those in `culling` percent of the texts."""

    features: str | Splitter
    n: int
    size: int
    strategy: StrategyLike | None = None
    culling: float = 0

    def __post_init__(self) -> None:
        check_ngrams(self.n, self.size)
        splitter(self.features, self.strategy)
        if not (isinstance(self.culling, Real) and 0 <= self.culling <= 100):
            raise SrstyloError(
                "{option} is a percentage of the texts, from 0 to 100", option=option("culling")
            )

    def settings(self) -> dict[str, Any]:
        return {
            "features": self.features,
            "n": self.n,
            "size": self.size,
            "strategy": strategy_for(self.features, self.strategy),
            "culling": f"{self.culling:g}" if self.culling else None,
        }

    def matrix(self, samples: Sequence[Sample], folding: DiacriticLoss) -> DocumentTermMatrix:
        texts = (sample.folded(folding) for sample in samples)
        split = splitter(self.features, self.strategy)
        matrix = DocumentTermMatrix.of(texts, split, self.n, self.size, self.culling)
        if self.culling and not matrix.vocabulary.names:
            raise CorpusError(
                "no feature is in {culling:g}% of the texts; lower {option}",
                culling=self.culling,
                option=option("culling"),
            )
        return matrix

    def notes(self, samples: Sequence[Sample]) -> list[str]:
        if self.features != "lemmas" or len({bool(conllu_of(one.text)) for one in samples}) < 2:
            return []
        return [
            tr(
                "only some texts came with lemmas, and the others were lemmatised in another way, "
                "which may set them apart"
            )
        ]

    def spelt(
        self, names: Iterable[str], samples: Sequence[Sample], folding: DiacriticLoss
    ) -> list[str]:
        """For each folded feature, its commonest spelling in the texts that have diacritics."""
        if not folding:
            return list(names)
        sound = (sample.text for sample in samples if not sample.damage)
        split = splitter(self.features, self.strategy)
        written = DocumentTermMatrix.of(sound, split, self.n, 2 * self.size).vocabulary.names
        # The letters around a feature keep it from being taken for a sentence's start or end.
        spellings = {fold(f"a{name}a", folding)[1:-1]: name for name in reversed(written)}
        return [spellings.get(name, name) for name in names]


def unfolded_notes(samples: Sequence[Sample], folding: DiacriticLoss) -> Iterator[str]:
    """A list of words is folded only on request, so the user must hear of damaged texts."""
    if not folding and (damaged := [one.id for one in samples if one.damage]):
        yield tr(
            "some texts lack diacritics, so their words are counted apart: {names}; to ignore "
            "diacritics in all, use {option}",
            names=listed(damaged, 3),
            option=option("fold", True),
        )


def refuse_other_options(options: Mapping[str, Any]) -> None:
    """For what is left of a job's keywords once it has taken its own and those for reading."""
    for name in options:
        raise SrstyloError("{option} means nothing to this job; leave it out", option=option(name))
