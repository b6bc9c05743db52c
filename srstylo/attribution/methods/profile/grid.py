"""The profile method's scores, at one setting or at many from one count."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Floats, Ints
from srstylo.attribution.methods.profile.measures import Measure, is_built_in, lowest_wins, measured
from srstylo.attribution.methods.profile.profiles import Candidates, Pairing, Profiles, profiles
from srstylo.attribution.verdicts import Scores
from srstylo.errors import CorpusError, listed
from srstylo.features.ngrams.encoding import EncodedTexts, encode
from srstylo.features.ngrams.units import Splitter
from srstylo.messages import tr
from srstylo.parallel import Sharing, batches, parallel_map, threaded_map
from srstylo.progress import track

# Symbols of unknown text, and those times the authors. With fewer, threads would mostly wait.
_SYMBOLS_AT_ONCE, _PAIRS_AT_ONCE = 130_000, 2_000_000


class ProfileGrid(NamedTuple):
    """The settings are `product(measures, ns, sizes)`. `ns` and `sizes` are in rising order."""

    split: Splitter
    measures: Sequence[Measure]
    ns: Sequence[int]
    sizes: Sequence[int]

    def learn(self, by_author: Sequence[Iterable[str]], authors: list[str]) -> list[Candidates]:
        """The authors' profiles for each n."""
        return self._candidates(parallel_map(self.profile, by_author, tr("Counting")), authors)

    def profile(self, texts: Iterable[str]) -> list[Profiles]:
        """For each n, the one profile of all these texts."""
        return self._profiles(encode(texts, self.split).in_byte_order().joined())

    def values(self, candidates: list[Candidates], texts: Sequence[str]) -> Floats:
        """The measure's values by setting, text and author."""
        job = partial(self._values_of_texts, candidates)
        return np.hstack([*parallel_map(job, [*batches(texts)], tr("Attributing"))])

    def choices(
        self, known: EncodedTexts, labels: Ints, authors: list[str], unknown: EncodedTexts
    ) -> Ints:
        """The author chosen, by setting and unknown text. The symbols are in byte order."""
        own = (known[np.flatnonzero(labels == at)].joined() for at in range(len(authors)))
        counted = threaded_map(self._profiles, track(own, tr("Counting"), len(authors)))
        signs = np.repeat([-1 if lowest_wins(one) else 1 for one in self.measures], self._each)
        in_batches = self._values(self._candidates(counted, authors), unknown)
        return np.hstack([Scores(one * signs[:, None, None]).choices() for one in in_batches])

    @property
    def sharing(self) -> Sharing:
        return "threads" if all(map(is_built_in, self.measures)) else "processes"

    @property
    def _each(self) -> int:
        return len(self.ns) * len(self.sizes)

    def _profiles(self, texts: EncodedTexts) -> list[Profiles]:
        return profiles(texts, self.ns, self.sizes[-1])

    def _candidates(
        self, counted: Iterable[list[Profiles]], authors: list[str]
    ) -> list[Candidates]:
        by_author = list(counted)
        pairs = zip(authors, by_author, strict=True)
        if empty := [str(name) for name, own in pairs if not len(own[-1].keys)]:
            raise CorpusError(
                "the texts of {names} are too short to give a single {ns}-gram; add more text or "
                "lower n",
                names=listed(empty),
                ns=self.ns[-1],
            )
        return [*map(Candidates.of, zip(*by_author, strict=True))]

    def _values_of_texts(self, candidates: list[Candidates], texts: list[str]) -> Floats:
        return np.hstack([*self._values(candidates, encode(texts, self.split).in_byte_order())])

    def _values(self, candidates: list[Candidates], texts: EncodedTexts) -> Iterator[Floats]:
        authors = len(candidates[0].keys)

        def values(batch: EncodedTexts) -> Floats:
            by_n = []
            for known, unknown in zip(candidates, self._profiles(batch), strict=True):
                pairing = Pairing(known, unknown, self.sizes)
                by_n.append([measured(measure, pairing) for measure in self.measures])
            return np.swapaxes(by_n, 0, 1).reshape(-1, len(batch), authors)

        if self.sharing == "threads":
            return threaded_map(
                values, texts.batches(min(_SYMBOLS_AT_ONCE, _PAIRS_AT_ONCE // authors))
            )
        # A plug-in may compare the authors' scores with each other, so it sees one text at a time.
        return map(values, texts.batches(0))
