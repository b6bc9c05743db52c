"""The features that tell two candidates apart, in words, with their rates and examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from srstylo.attribution.contract import Ngram
from srstylo.attribution.explain import shapes
from srstylo.attribution.explain.examples import Concordance, Quotable
from srstylo.attribution.explain.shapes import Shape
from srstylo.attribution.windows import Scorer
from srstylo.text.marks import APOSTROPHE
from srstylo.text.quoting import Source, in_script
from srstylo.text.words import with_typed_apostrophes

PER_WORDS = 1000

_EACH_WAY, _MOST_TRIED, _MOST_OF_A_KIND = 10, 150, 3
# A pattern is shown if one author has it this many times as often as the other.
_TELLING_RATIO = 1.3
# A pattern with more than this share of its places in those of another adds nothing to it.
_SAME_PLACES = 0.6
_LITERAL = {"characters": shapes.CHARACTERS, "words": shapes.WORD}


class Use(NamedTuple):
    """How often some texts have a pattern in a thousand words, and one place where they do."""

    rate: float
    example: str | None


@dataclass(frozen=True)
class Pattern:
    """`weight` is what it adds to the lead of the author whom it speaks for.

    A saved model has no texts, so `in_leader` and `in_rival` are then None.
    """

    name: str
    kind: str
    weight: float
    count: int
    in_text: Use
    in_leader: Use | None
    in_rival: Use | None


@dataclass
class Reader:
    """Reads the clues of one disputed text. `authors` may be shared among texts."""

    scorer: Scorer
    source: Source
    authors: dict[object, Concordance] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.function_words = frozenset(self.scorer.model.method.function_words(self.scorer.state))
        self.text = Concordance([Quotable.written(self.source)], self._as_counted)

    def _as_counted(self, word: str) -> str:
        method, word = self.scorer.model.method, self.scorer.as_read(word)
        if method.clue_unit == "words":
            return with_typed_apostrophes(word.lower()).replace("'", APOSTROPHE)
        return method.word_as_counted(self.scorer.state, word)

    def author(self, label: int) -> Concordance | None:
        if not (known := self.scorer.model.known):
            return None
        if (key := (label, self.scorer.folding)) not in self.authors:
            places = (known.labels == label).nonzero()[0].tolist()
            texts = [Quotable.kept(known.texts.spool[at], known.cyrillic[at]) for at in places]
            self.authors[key] = Concordance(texts, self._as_counted)
        return self.authors[key]

    def sources(self, leans: list[tuple[str, float]]) -> dict[str, float]:
        ngrams = [(name, lean) for name, lean in leans if isinstance(name, Ngram)]
        return shapes.sources(ngrams, self.text.counted, self.function_words) if ngrams else {}

    def patterns(
        self, leans: list[tuple[str, float]], leader: int, rival: int
    ) -> tuple[list[Pattern], list[Pattern]]:
        """Those for the leader and those for the rival. Features that are not text give none."""
        totals: dict[Shape, float] = defaultdict(float)
        for name, lean in leans:
            if shape := self._shape(name):
                totals[shape] += lean
        pair = self.author(leader), self.author(rival)
        return [*self._telling(totals, pair, 1)], [*self._telling(totals, pair, -1)]

    def _shape(self, name: str) -> Shape | None:
        if isinstance(name, Ngram):
            return shapes.shape_of(name, self.function_words)
        kind = _LITERAL.get(str(self.scorer.model.method.clue_unit))
        return Shape(kind, name) if kind and name.strip() else None

    def _telling(
        self,
        totals: dict[Shape, float],
        pair: tuple[Concordance | None, Concordance | None],
        side: int,
    ) -> Iterator[Pattern]:
        """The weightiest shapes whose rates, too, speak for this side: one for each habit."""
        contest = _Contest(self, [author for author in pair if author], totals, side)
        # A phrase that tells no more than one of its words or marks is only a use of that one.
        habits: dict[Shape, float] = defaultdict(float)
        for shape in sorted(totals, key=lambda one: -side * totals[one])[:_MOST_TRIED]:
            if side * totals[shape] > 0 and contest.strength(shape):
                habit = max([*shape.parts(self.function_words), shape], key=contest.strength)
                habits[habit] += side * totals[shape]

        shown, kinds = dict[Shape, set[int]](), Counter[str]()
        counts = Counter(self.text.counted.split())
        for shape in sorted(habits, key=lambda one: -habits[one]):
            if len(shown) == _EACH_WAY:
                return
            if self.scorer.model.method.clue_unit is None and kinds[shape.kind] == _MOST_OF_A_KIND:
                continue
            in_text, *in_authors = contest.found(shape)
            places = {at for first, last in in_text for at in range(first, last + 1)}
            if any(part in habits for part in shape.parts(self.function_words)) or any(
                len(places & own) > _SAME_PLACES * len(places) for own in shown.values()
            ):
                continue
            shown[shape] = places
            kinds[shape.kind] += 1
            in_leader, in_rival, *_ = *map(_use, contest.authors, in_authors), None, None
            yield Pattern(
                _in_script(shape.spelt(self.text.spellings, counts), self.source.cyrillic),
                shape.kind,
                habits[shape],
                len(in_text),
                _use(self.text, in_text),
                in_leader,
                in_rival,
            )


@dataclass
class _Contest:
    """Weighs shapes for the first of the `authors` if `side` is 1, and for the second if -1."""

    reader: Reader
    authors: list[Concordance]
    totals: dict[Shape, float]
    side: int
    _found: dict[Shape, list[list[tuple[int, int]]]] = field(default_factory=dict)

    def found(self, shape: Shape) -> list[list[tuple[int, int]]]:
        """Its places in the text and, if there are any, in each author's texts."""
        if shape not in self._found:
            regex = shape.regex(self.reader.function_words)
            in_text = self.reader.text.find(shape, regex)
            in_authors = (one.find(shape, regex) for one in self.authors if in_text)
            self._found[shape] = [in_text, *in_authors]
        return self._found[shape]

    def strength(self, shape: Shape) -> float:
        """How far apart it sets the authors, or 0 if it does not speak for this side."""
        if not self.found(shape)[0]:
            return 0
        if not self.authors:
            return max(self.side * self.totals.get(shape, 0), 0)
        uses = zip([self.reader.text, *self.authors], self.found(shape), strict=True)
        rate, *rates = (PER_WORDS * len(places) / texts.size for texts, places in uses)
        own, other = rates[:: self.side]
        if own <= _TELLING_RATIO * other or 2 * sqrt(rate) < sqrt(own) + sqrt(other):
            return 0
        return sqrt(own) - sqrt(other)


def _use(texts: Concordance, found: list[tuple[int, int]]) -> Use:
    example = texts.quote(*found[len(found) // 2]) if found else None
    return Use(PER_WORDS * len(found) / texts.size, example)


def _in_script(name: str, cyrillic: bool) -> str:
    """Word by word, because a few letters between dashes look like nothing Serbian."""
    return re.sub(r"[^\W\d_]+", lambda word: in_script(word[0], cyrillic), name)
