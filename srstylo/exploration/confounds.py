"""Whether neighbours share their author, or rather their script, period, section or length."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.fields import field_value
from srstylo.corpus.traits import low_or_high, section_of
from srstylo.errors import option
from srstylo.exploration.resemblance import Resemblance, numbered
from srstylo.exploration.samples import Sample
from srstylo.messages import tr

# Standard deviations above chance. One-sided, this is p < 0.01.
_BEYOND_CHANCE = 2.33
# Where authors cannot be compared with, a kappa that is commonly called fair.
_NOTABLE_KAPPA = 0.3


class Agreement(NamedTuple):
    """Of so many `texts`, how many share a value with their neighbour, and would by chance."""

    hits: int
    texts: int
    chance: float
    deviation: float

    @property
    def kappa(self) -> float:
        return (self.hits - self.chance) / (self.texts - self.chance or 1)

    @property
    def beyond_chance(self) -> bool:
        return self.hits - self.chance > _BEYOND_CHANCE * self.deviation > 0


class Neighbours(NamedTuple):
    """Each text's `nearest` among those with another number in `apart`, such as another work's."""

    nearest: Ints
    apart: Ints

    @classmethod
    def of(cls, texts: Resemblance, apart: Ints) -> "Neighbours":
        return cls(texts.nearest_outside(apart), apart)

    def chances(self, values: Ints) -> np.ndarray:
        """For each text, the share of its possible neighbours that have its value.

        It is 0 where the text or its neighbour has no value, which is -1.
        """
        known = values >= 0
        both = numbered(zip(values.tolist(), self.apart.tolist(), strict=True))
        alike = np.bincount(values + 1)[values + 1] - np.bincount(both)[both]
        possible = known.sum() - np.bincount(self.apart, known)[self.apart]
        return np.where(known & known[self.nearest], alike / np.maximum(possible, 1), 0)

    def agreement(self, values: Ints) -> Agreement:
        """Only texts that could have a neighbour with their value are counted."""
        chances = self.chances(values)
        hits = (values == values[self.nearest]) & (chances > 0)
        deviation = float(np.sqrt(chances @ (1 - chances)))
        return Agreement(int(hits.sum()), int((chances > 0).sum()), float(chances.sum()), deviation)


def writers(texts: Resemblance) -> Ints:
    """A number for each sample's author. A work with no author stands for one."""
    works = texts.works.tolist()
    first = dict(zip(reversed(works), reversed(texts.samples), strict=True))
    return numbered(first[work].author or work for work in works)


def confounds(texts: Resemblance, by_work: Neighbours, by_writer: Neighbours) -> dict[str, str]:
    """A warning for each property of the texts that draws them together more than authors do."""
    authors = numbered(sample.author for sample in texts.samples)
    by_author = by_work.agreement(authors)
    warnings = {}
    for name, raw in _properties(texts.samples):
        values = numbered(raw)
        if values.max() < 1:
            continue
        # Between different authors, a shared value cannot be the author's doing.
        shared = by_writer.agreement(values)
        rival = by_author.kappa if by_author.texts else _NOTABLE_KAPPA
        if (shared.beyond_chance and shared.kappa > rival) or _outweighs_author(
            texts, values, authors
        ):
            warnings[name] = (_WITH_AUTHORS if by_author.texts else _WITHOUT_AUTHORS)[name]
    return warnings


def _outweighs_author(texts: Resemblance, values: Ints, authors: Ints) -> bool:
    """Whether most texts are nearer to strangers' with their value than to their own without."""
    known = (values >= 0) & (authors >= 0)
    signs = []
    for text in np.flatnonzero(known):
        alike, own = values == values[text], authors == authors[text]
        strangers, unlike = known & alike & ~own, known & own & ~alike
        if strangers.any() and unlike.any():
            row = texts.distances[text]
            signs.append(np.sign(row[unlike].mean() - row[strangers].mean()))
    return bool(sum(signs) > _BEYOND_CHANCE * np.sqrt(len(signs)))


def _properties(samples: Sequence[Sample]) -> Iterator[tuple[str, Sequence[Hashable]]]:
    documents = [sample.document for sample in samples]
    yield "script", [sample.script for sample in samples]
    years = [field_value(document, "year") or "" for document in documents]
    if any(map(str.isdecimal, years)):
        yield "period", low_or_high([int(year) if year.isdecimal() else None for year in years])
    else:
        yield "period", [field_value(document, "period") for document in documents]
    yield "section", [section_of(document) or None for document in documents]
    lengths = [len(sample.text) for sample in samples]
    short, long = np.percentile(lengths, [20, 80])
    if long >= 1.5 * short:
        yield "length", low_or_high(np.log(lengths).tolist())


_WITH_AUTHORS = {
    "script": tr(
        "the groups follow the script more than the authors; both scripts are counted alike, so "
        "look for a difference in source or edition that goes with it"
    ),
    "period": tr(
        "the groups follow the period more than the authors; compare texts of one period, chosen "
        "with {option}",
        option=option("where"),
    ),
    "section": tr(
        "the groups follow the section more than the authors; compare texts of one section, "
        "chosen with {option}",
        option=option("where"),
    ),
    "length": tr(
        "the groups follow the length of the texts more than the authors; cut the texts to one "
        "length with {option}",
        option=option("slice_size"),
    ),
}
_WITHOUT_AUTHORS = {
    "script": tr(
        "the groups follow the script, so they may show sources or editions and not authors"
    ),
    "period": tr("the groups follow the period, so they may not show authors"),
    "section": tr("the groups follow the section, so they may show topics and not authors"),
    "length": tr(
        "the groups follow the length of the texts, so they may not show authors; cut the texts "
        "to one length with {option}",
        option=option("slice_size"),
    ),
}
