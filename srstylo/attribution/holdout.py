"""What is left out of training, and what is then scored, to see how a method fares on new text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np

from srstylo.arrays import Floats, evenly
from srstylo.attribution.known import FoldedTexts, Known
from srstylo.corpus.slices import equal_slices
from srstylo.corpus.works import find_works
from srstylo.errors import CorpusError
from srstylo.features.annotated import annotated, conllu_of, excerpts
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.spool import Lazy, joined

# With one work, or all but this share in one, a writer has no other work to be tested on.
_OTHER_WORKS = 0.2
_PARTS_OF_A_LONE_TEXT = 4
_MOST_UNITS = 1000
_SHORTEST_SLICE = 1500
# A solver's time grows with the cube of the slices, so a larger corpus gets longer ones.
_SLICES_WANTED = 1000
# Past this length, probes are fewer in proportion.
_LONG_PROBE = 3000

# A text's number, and where a stretch of it starts and ends.
Span = tuple[int, int, int]


class Part(NamedTuple):
    """A text or a stretch of one. The parts of one `unit` are left out together."""

    text: int
    start: int
    end: int
    writer: int
    unit: int


class Probe(NamedTuple):
    """A stretch of a part, scored as a disputed text would be. `length_bin` numbers its length."""

    text: str
    writer: int
    unit: int
    length_bin: int


@dataclass(frozen=True)
class Holdout:
    """The known and background texts in units, in an order that their files play no part in.

    Writers are the candidates and then those of the background. A unit is a work. For the
    writers in `one_work` it is only a text of that work, which makes them look easier to know.
    """

    known: Known
    texts: FoldedTexts
    parts: list[Part]
    one_work: set[int]

    @classmethod
    def of(cls, known: Known, as_counted: Callable[[str], str]) -> Self:
        """`as_counted` gives a text as the method counts it, as it is then kept."""
        writers = [*known.labels.tolist(), *known.background_labels]
        every = track(joined(known.texts, known.background), tr("Preparing"))
        texts = FoldedTexts.of(map(as_counted, every))
        # What a text says decides its place, and a repeated text counts once.
        contents = [
            (writer, crc32(text.encode()), len(text))
            for writer, text in zip(writers, texts, strict=True)
        ]
        firsts = {content: at for at, content in reversed([*enumerate(contents)])}
        lengths = [length for *_, length in contents]
        works = _works(known, writers, sorted(firsts.values()))
        by_writer: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for _, at in sorted(firsts.items()):
            by_writer[writers[at]][works[at]].append(at)
        parts: list[Part] = []
        one_work: set[int] = set()
        most = max(_MOST_UNITS // len(by_writer), 2)
        for writer, own in sorted(by_writer.items()):
            units = [[(at, 0, lengths[at]) for at in work] for work in own.values()]
            if _is_one_work(units):
                one_work.add(writer)
                units = _passages(texts, units)
            first = parts[-1].unit + 1 if parts else 0
            for number, unit in enumerate(units):
                merged = first + number * min(most, len(units)) // len(units)
                parts += (Part(*span, writer, merged) for span in unit)
        return cls(replace(known, texts=texts[: len(known.texts)]), texts, parts, one_work)

    def text_of(self, part: Part) -> str:
        return _stretch(self.texts[part.text], part.start, part.end)

    @property
    def known_lengths(self) -> Floats:
        """The characters of each writer's text."""
        sizes = [part.end - part.start for part in self.parts]
        return np.bincount([part.writer for part in self.parts], sizes).astype(float)

    def slices(self) -> Iterator[tuple[str, int, int]]:
        """All the text in slices of about one length, each with its unit and its writer."""
        size = max(int(self.known_lengths.sum()) // _SLICES_WANTED, _SHORTEST_SLICE)
        by_unit = groupby(track(self.parts, tr("Slicing")), attrgetter("unit", "writer"))
        for (unit, writer), parts in by_unit:
            for piece in equal_slices(" ".join(map(self.text_of, parts)), size) or [""]:
                yield piece.strip(), unit, writer

    def folds(self, count: int) -> list[set[int]]:
        """The units, with each writer's dealt round so many folds."""
        folds: list[set[int]] = [set() for _ in range(count)]
        firsts: dict[int, int] = {}
        for part in self.parts:
            folds[(part.unit - firsts.setdefault(part.writer, part.unit)) % count].add(part.unit)
        return folds

    def without(self, units: set[int]) -> Known:
        """The candidates' texts outside these units."""
        authors = self.known.authors
        kept = [
            part for part in self.parts if part.unit not in units and part.writer < len(authors)
        ]
        if len({part.writer for part in kept}) < len(authors):
            raise CorpusError("a candidate has too little text to leave some out")
        # What is left of a text stays one text, for Delta's scale depends on what the texts are.
        by_text = [[*parts] for _, parts in groupby(kept, attrgetter("text"))]
        texts = FoldedTexts.of(map(self._joined, by_text))
        labels, groups = np.array([(first.writer, first.unit) for first, *_ in by_text]).T
        return Known(texts, labels, authors, groups, [None] * len(by_text))

    def _joined(self, parts: list[Part]) -> str:
        pieces = [*map(self.text_of, parts)]
        return annotated("".join(pieces), "\n".join(filter(None, map(conllu_of, pieces))))

    def probes(
        self, lengths: Sequence[int], most: int, units: set[int] | None = None
    ) -> list[Probe]:
        """Stretches of about each length, spread evenly over the writers and their texts."""
        by_writer = defaultdict(list)
        for part in self.parts:
            if units is None or part.unit in units:
                by_writer[part.writer].append(part)
        wanted: dict[Part, list[tuple[int, int, int]]] = defaultdict(list)
        # The candidates share one allowance of probes, and the background's writers another.
        candidates, reached = len(self.known.authors), 0.0
        peers = Counter(writer < candidates for writer in by_writer)
        for length_bin, length in enumerate(lengths):
            count = min(most, most * _LONG_PROBE // length)
            spans = [
                span
                for writer, own in by_writer.items()
                for span in _spread(own, length, -(-count // peers[writer < candidates]))
            ]
            typical = np.median([end - start for _, start, end in spans])
            if typical > 1.5 * reached:  # or the texts are too short for this bin
                reached = float(typical)
                for part, start, end in spans:
                    wanted[part].append((start, end, length_bin))
        probes = []
        for part in filter(wanted.__contains__, self.parts):
            whole = self.texts[part.text]
            for start, end, length_bin in wanted[part]:
                probes.append(
                    Probe(_stretch(whole, start, end), part.writer, part.unit, length_bin)
                )
        return probes


def _works(known: Known, writers: list[int], distinct: list[int]) -> dict[int, int]:
    """A number for each text's work. Chapters of a book are one."""
    stated = [*known.works, *known.background_works]
    texts = Lazy(joined(known.texts, known.background).__getitem__, distinct)
    found = find_works(texts, [writers[at] for at in distinct], [stated[at] for at in distinct])
    return dict(zip(distinct, found.tolist(), strict=True))


def _is_one_work(works: list[list[Span]]) -> bool:
    sizes = [sum(length for *_, length in work) for work in works]
    return max(sizes) > (1 - _OTHER_WORKS) * sum(sizes)


def _passages(texts: Sequence[str], works: list[list[Span]]) -> list[list[Span]]:
    """Each text as a unit, and in parts if it is too much of the whole to be left out at once."""
    spans = [*chain.from_iterable(works)]
    total, units = sum(length for *_, length in spans), []
    for at, _, length in spans:
        ends = [length]
        if 2 * length > total:
            pieces = equal_slices(texts[at], max(length // _PARTS_OF_A_LONE_TEXT, 1))
            ends = [*accumulate(map(len, pieces))]
        units += [[(at, start, end)] for start, end in pairwise([0, *ends])]
    return units


def _spread(parts: list[Part], length: int, most: int) -> Iterator[tuple[Part, int, int]]:
    """At most so many stretches. Every text gives one before any gives a second."""
    room = np.array([max((part.end - part.start) // length, 1) for part in parts])
    depth = next((n for n in range(1, most) if room.clip(max=n).sum() >= most), most)
    stretches = []
    for part, fits in zip(parts, room.tolist(), strict=True):
        for number in evenly(fits, depth):
            start = part.start + number * (part.end - part.start) // fits
            stretches.append((part, start, min(start + length, part.end)))
    return (stretches[at] for at in evenly(len(stretches), most))


def _stretch(text: str, start: int, end: int) -> str:
    """A stretch of whole words, with its part of any annotation."""
    start, end = (max(text.find(" ", at, at + 30), at) if at else 0 for at in (start, end))
    if not start and end >= len(text):
        return text
    if type(text) is str:
        return text[start:end]
    return excerpts(text, [text[:start], text[start:end], text[end:]])[1]
