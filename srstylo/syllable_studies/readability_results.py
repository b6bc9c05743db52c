"""The measures of readability, and whether they change over time."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from srstylo.errors import listed
from srstylo.evaluation.significance import SIGNIFICANCE_LEVEL, holm, reading_of
from srstylo.messages import tr
from srstylo.tables import Column, Result, Table, filled

MEASURES = [
    Column("sentence_length", tr("Words a sentence"), ".1f"),
    Column("word_length", tr("Letters a word"), ".2f"),
    Column("word_syllables", tr("Syllables a word"), ".2f"),
    Column("long_share", tr("Long words"), ".1%"),
    Column("lix", tr("LIX"), ".1f"),
    Column("mattr", tr("MATTR"), ".3f"),
]
# With fewer, even a steady rise could be chance, among the tests of six measures.
FEWEST_DATES = 6

_SUMMARY_ROWS = 40


class Counts(NamedTuple):
    """What some texts add up to. A measure is None where they have nothing to measure."""

    texts: int
    words: int
    sentences: int
    syllables: int
    letters: int
    long_words: int
    window_types: int
    window_words: int

    @property
    def sentence_length(self) -> float | None:
        return _ratio(self.words, self.sentences)

    @property
    def word_length(self) -> float | None:
        return _ratio(self.letters, self.words)

    @property
    def word_syllables(self) -> float | None:
        return _ratio(self.syllables, self.words)

    @property
    def long_share(self) -> float | None:
        return _ratio(self.long_words, self.words)

    @property
    def lix(self) -> float | None:
        """Björnsson (1968): words a sentence, plus the percentage of words of over six letters."""
        if not self.words:
            return None
        return self.words / self.sentences + 100 * self.long_words / self.words

    @property
    def mattr(self) -> float | None:
        """Covington and McFall (2010): the mean share of distinct words in a moving window."""
        return _ratio(self.window_types, self.window_words)


class Trend(NamedTuple):
    """Kendall's tau between a measure and the date. `p` is adjusted for all the tests."""

    author: str | None
    measure: Column
    dates: int
    tau: float
    p: float


@dataclass(frozen=True, repr=False)
class Readability(Result):
    """`groups` has the counts for each value of `by`, and `histories` each author's by date."""

    by: str
    groups: dict[str | None, Counts]
    histories: dict[str | None, dict[str, Counts]]
    signature: str = field()

    def __repr__(self) -> str:
        return f"<Readability: {self.summary}>"

    @property
    def total(self) -> Counts:
        return Counts(*map(sum, zip(*self.groups.values(), strict=True)))

    @cached_property
    def trends(self) -> list[Trend]:
        """An author's texts of one date are one observation, as chapters of a book should be."""
        found = []
        for author, history in self.histories.items():
            for measure in MEASURES:
                measured = (getattr(counts, measure.key) for counts in history.values())
                values = [value for value in measured if value is not None]
                if len(values) >= FEWEST_DATES and len(set(values)) > 1:
                    from scipy.stats import kendalltau

                    tau, p = kendalltau(range(len(values)), values)
                    found.append(Trend(author, measure, len(values), float(tau), float(p)))
        adjusted = holm([one.p for one in found]) if found else []
        return [one._replace(p=p) for one, p in zip(found, adjusted, strict=True)]

    @property
    def summary(self) -> str:
        """The finding in one sentence."""
        changed = [one.author for one in self.trends if one.p < SIGNIFICANCE_LEVEL]
        if changed:
            names = listed([name or tr("texts with no author") for name in dict.fromkeys(changed)])
            return tr(
                "Some measures rise or fall with time beyond chance in: {names}.", names=names
            )
        if self.trends:
            return tr("No measure rises or falls with time by more than chance could explain.")
        return tr(
            "The mean length of a sentence in words is {sentence:.1f}, that of a word in "
            "syllables is {word:.2f}, and LIX is {lix:.1f}.",
            sentence=self.total.sentence_length,
            word=self.total.word_syllables,
            lix=self.total.lix,
        )

    def measures_table(self) -> Table:
        columns = [
            *[Column("texts", tr("Texts"))] * (self.by != "text"),
            Column("words", tr("Words")),
            Column("sentences", tr("Sentences")),
            Column("syllables", tr("Syllables")),
            *MEASURES,
        ]
        rows = [[name, *_cells(counts, columns)] for name, counts in self.groups.items()]
        heading = {"text": tr("Text"), "author": tr("Author")}.get(self.by, self.by)
        caption = tr(
            "A long word has over six letters. LIX is the words a sentence plus the percentage of "
            "long words. MATTR is the mean share of distinct words in a moving window. Every word "
            "counts, even an abbreviation or a foreign word, which a syllable inventory sets apart."
        )
        columns = [Column("id", heading), *columns]
        return Table(tr("Readability"), columns, rows, caption=caption, name="results")

    def trends_table(self) -> Table:
        columns = [
            Column("author", tr("Author")),
            Column("measure", tr("Measure")),
            Column("dates", tr("Dates")),
            Column("tau", tr("Kendall's tau"), "+.2f"),
            Column("p", tr("p"), ".3f"),
            Column("reading", tr("Trend")),
        ]
        rows = [
            [author, measure.heading, dates, tau, p, reading_of(p)]
            for author, measure, dates, tau, p in sorted(self.trends, key=lambda one: one.p)
        ]
        caption = tr(
            "Tau is +1 for a steady rise and −1 for a steady fall. p is adjusted for all these "
            "tests. A change of genre, subject or editor makes a trend too."
        )
        return Table(tr("Change over time"), columns, rows, caption=caption, name="trends")

    def dates_table(self) -> Table:
        columns = [Column("texts", tr("Texts")), Column("words", tr("Words")), *MEASURES]
        rows = [
            [author, date, *_cells(counts, columns)]
            for author, history in self.histories.items()
            for date, counts in history.items()
        ]
        columns = [Column("author", tr("Author")), Column("date", tr("Date")), *columns]
        return Table(tr("By date"), columns, rows, name="dates")

    def tables(self) -> list[Table]:
        return filled([self.measures_table(), self.trends_table(), self.dates_table()])

    def summary_tables(self) -> list[Table]:
        return [it.head(_SUMMARY_ROWS) for it in self.tables() if it.name != "dates"]

    def contents(self) -> dict[str, Any]:
        trends = [one._asdict() | {"measure": one.measure.key} for one in self.trends]
        return super().contents() | {"trends": trends, "dates": self.dates_table().records()}


def _cells(counts: Counts, columns: list[Column]) -> list[float | None]:
    return [getattr(counts, column.key) for column in columns]


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
