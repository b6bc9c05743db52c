"""The metre of each poem in a corpus, and the lines that depart from it."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.corpus.readers.sheets import read_rows
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.messages import plural, spelt, tr
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.syllable_studies.verse import Metre, Scansion, headings, may_be_wrapped
from srstylo.syllables.gold_lists import plain_words
from srstylo.syllables.selection import Strategies, strategies_from
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.strategy import Strategy
from srstylo.tables import Column, Result, Table, keeps_notes
from srstylo.text.decoding import decode
from srstylo.text.normalization.normalize import normalize

_LINE_COLUMNS = ("line", "verse", "stih")
_LONGEST_SHOWN = 80
_IN_SUMMARY = 12
_FEWEST_LINES = 5  # with fewer, one line that departs may hide a metre
_TEXT, _STRATEGY = Column("id", tr("Text")), Column("strategy", tr("Strategy"))
_SYLLABLES = Column("syllables", tr("Syllables"))


class Line(NamedTuple):
    """`number` counts from the top of the text, blank lines included."""

    number: int
    text: str


@dataclass(frozen=True)
class Reading:
    """A poem's lines as one strategy counts them, against the poem's metre."""

    scansions: list[Scansion]
    metre: Metre | None

    @property
    def reason(self) -> str | None:
        """Why there is no metre to name, if there is none."""
        if self.metre:
            return None
        return tr("too few lines") if len(self.scansions) < _FEWEST_LINES else tr("no metre")

    @cached_property
    def departures(self) -> list[str | None]:
        return [self.metre and self.metre.departure(line) for line in self.scansions]

    def in_metre(self) -> list[float | None]:
        """The shares of lines of the right length with ije as two, as one, and as either."""
        if not self.metre:
            return [None] * 3
        lengths, lines = self.metre.caesuras.keys(), self.scansions
        return [
            sum(sum(line.long) in lengths for line in lines) / len(lines),
            sum(sum(line.short) in lengths for line in lines) / len(lines),
            sum(not lengths.isdisjoint(line.lengths) for line in lines) / len(lines),
        ]


class Poem(NamedTuple):
    id: str
    lines: list[Line]
    readings: dict[str, Reading]


@dataclass(frozen=True)
class Metres(Result):
    poems: list[Poem]
    signature: str = ""

    @property
    def strategies(self) -> list[str]:
        return list(self.poems[0].readings)

    def commonest_metres(self) -> list[tuple[str, int]]:
        """The name of each metre that the first strategy finds, with its number of poems."""
        metres = (poem.readings[self.strategies[0]].metre for poem in self.poems)
        return Counter(
            tr("{name} {scheme}", name=spelt(one.name), scheme=one.scheme) for one in metres if one
        ).most_common()

    @property
    def summary(self) -> str:
        if not (metres := self.commonest_metres()):
            return tr("No length of line prevails, so this is free verse or prose.")
        name, poems = metres[0]
        if self.poems[1:]:
            return plural(
                "The commonest metre is {name}, in {poems:,} of {n:,} poem.",
                "The commonest metre is {name}, in {poems:,} of {n:,} poems.",
                len(self.poems),
                name=name,
                poems=poems,
            )
        departures = self.poems[0].readings[self.strategies[0]].departures
        return plural(
            "The metre is {name}, which is kept in {kept:,} of {n:,} line.",
            "The metre is {name}, which is kept in {kept:,} of {n:,} lines.",
            len(departures),
            name=name,
            kept=departures.count(None),
        )

    def tables(self) -> list[Table]:
        return [self.metre_table(), self.departure_table(), self.length_table(), self.line_table()]

    def summary_tables(self) -> list[Table]:
        tables = [self.metre_table(), self.departure_table()]
        return [table.head(_IN_SUMMARY) for table in tables if table.rows]

    def metre_table(self) -> Table:
        columns = [
            *(_TEXT, _STRATEGY, Column("lines", tr("Verses")), Column("metre", tr("Metre"))),
            Column("ije_as_two", tr("ije as two"), ".1%"),
            Column("ije_as_one", tr("ije as one"), ".1%"),
            Column("either", tr("Either"), ".1%"),
            Column("departures", tr("Departures")),
        ]
        rows = [
            [
                *(poem.id, name, len(poem.lines)),
                (
                    tr("{name} {scheme}", name=spelt(one.metre.name), scheme=one.metre.scheme)
                    if one.metre
                    else one.reason
                ),
                *one.in_metre(),
                sum(map(bool, one.departures)) if one.metre else None,
            ]
            for poem in self.poems
            for name, one in poem.readings.items()
        ]
        return Table(
            tr("Prevailing metre"),
            columns,
            rows,
            name="metres",
            caption=tr(
                "The shares are of lines that have the metre's length. 4+6 is a caesura after the "
                "fourth syllable. A departure is a wrong length or a missing caesura, however ije "
                "is read."
            ),
        )

    def departure_table(self) -> Table:
        rows = [row for row in self._rows() if row[-2]]
        title = tr("Lines that depart from the metre")
        return self._of_lines("departures", title, rows, "boundaries")

    def line_table(self) -> Table:
        return self._of_lines("lines", tr("Every line"), [*self._rows()], "departure")

    def length_table(self) -> Table:
        columns = [
            Counter(sum(line.long) for poem in self.poems for line in poem.readings[name].scansions)
            for name in self.strategies
        ]
        rows = [[n, *(own[n] for own in columns)] for n in sorted(set().union(*columns))]
        heads, caption = (
            [_SYLLABLES, *Column.each(self.strategies)],
            tr("ije is counted as two syllables."),
        )
        return Table(tr("Lines by length"), heads, rows, caption=caption, name="lengths")

    def contents(self) -> dict[str, Any]:
        results = [
            {"id": poem.id, "strategy": name, **_figures(poem.lines, reading)}
            for poem in self.poems
            for name, reading in poem.readings.items()
        ]
        return {"results": results}

    def _rows(self) -> Iterator[list[Any]]:
        for name in self.strategies:
            for poem in self.poems:
                one = poem.readings[name]
                for line, scansion, reason in zip(
                    poem.lines, one.scansions, one.departures, strict=True
                ):
                    ends = " ".join(map(str, scansion.boundaries[:_LONGEST_SHOWN]))
                    cut = len(line.text) > _LONGEST_SHOWN
                    shown = f"{line.text[:_LONGEST_SHOWN]}…" if cut else line.text
                    lengths = sum(scansion.long), sum(scansion.short)
                    yield [name, poem.id, line.number, *lengths, ends, reason, shown]

    def _of_lines(self, name: str, title: str, rows: list[list[Any]], omitted: str) -> Table:
        """Without the column of strategies if there is one strategy, and likewise that of texts."""
        columns = [
            *(_STRATEGY, _TEXT, Column("line", tr("Line")), _SYLLABLES),
            Column("with_ije_as_one", tr("ije as one")),
            Column("boundaries", tr("Words end after")),
            Column("departure", tr("Departure")),
            Column("text", tr("Verse")),
        ]
        single = ["strategy"] * (len(self.strategies) == 1) + ["id"] * (len(self.poems) == 1)
        return Table(title, columns, rows, name=name).without(omitted, *single)


def _figures(lines: Sequence[Line], reading: Reading) -> dict[str, Any]:
    found = reading.metre
    length, caesura = next(iter(found.caesuras.items())) if found else (None, None)
    return {
        "metre": found and found.name,
        "reason": reading.reason,
        "scheme": found and found.scheme,
        "syllables": length,
        "caesura": caesura,
        "in_metre": dict(
            zip(["ije_as_two", "ije_as_one", "either"], reading.in_metre(), strict=True)
        ),
        "lines": [
            {
                "line": line.number,
                "text": line.text,
                "syllables": sum(scansion.long),
                "with_ije_as_one": sum(scansion.short),
                "boundaries": scansion.boundaries,
                "departure": reason,
            }
            for line, scansion, reason in zip(
                lines, reading.scansions, reading.departures, strict=True
            )
        ],
    }


@keeps_notes
def metre(corpus: CorpusLike, *, strategy: Strategies = "sonorant", **options: Any) -> Metres:
    """Find each poem's prevailing metre and caesura, and the lines that depart from them.

    Args:
        corpus: Poems with a verse on each line, or a table with a verse in each row.
        strategy: One strategy, or several. The first that finds a metre in a poem decides it.
        **options: Those of `read_corpus`.

    Returns:
        The tables. Each of its `poems` has `lines`, and `readings` of them by strategy.
    """
    reading = pop_reading_options(options)
    for name in options:
        raise SrstyloError("{option} means nothing to metre; leave it out", option=option(name))
    strategies = strategies_from(strategy)
    reading["text_column"] = reading.get("text_column") or _column_of_lines(corpus)
    poems, left_out, digest = [], [], Digest()
    for id, text in track(_poems(documents_of(corpus, **reading)), tr("Scanning")):
        digest.add(normalize(text))
        words = {
            Line(number, line.strip()): own
            for number, line in enumerate(text.splitlines(), 1)
            if any(map(find_syllable, own := plain_words(normalize(line))))
        }
        if titles := _headings(words, strategies[0]):
            left_out += [f"{id}:{line.number}" for line in titles]
            words = {line: own for line, own in words.items() if line not in titles}
        scanned = {
            one.name: [Scansion.of(own, one) for own in words.values()] for one in strategies
        }
        wrapped = may_be_wrapped([line.text for line in words])
        found = next(
            filter(None, (Metre.prevailing(own, wrapped) for own in scanned.values())), None
        )
        readings = {name: Reading(own, found) for name, own in scanned.items()}
        poems += [Poem(id, list(words), readings)] * bool(words)
    if not poems:
        raise CorpusError("there is no word with a syllable in it; give Serbian text")
    if left_out:
        note("these lines are taken for headings, not verses: {lines}", lines=listed(left_out))
    return Metres(poems, signature({"strategy": strategies, "corpus": digest}))


def _headings(words: dict[Line, tuple[str, ...]], strategy: Strategy) -> list[Line]:
    lines = list(words)
    lengths = [Scansion.of(own, strategy).lengths for own in words.values()]
    found = headings([normalize(it.text) for it in lines], [it.number for it in lines], lengths)
    return [lines[at] for at in sorted(found)]


def _column_of_lines(corpus: CorpusLike) -> str | None:
    """A list of verses calls its column something other than "text"."""
    if not (isinstance(corpus, str | os.PathLike) and os.path.isfile(corpus)):  # noqa: PTH113
        return None
    if Path(corpus).suffix.lower() not in (".csv", ".tsv"):
        return None
    heads = next(iter(read_rows(decode(Path(corpus).read_bytes(), str(corpus))).values()), [])
    found = [head for head in heads if normalize(head).lower() in _LINE_COLUMNS]
    return found[0] if found and not {"text", "tekst"} & {*map(str.lower, heads)} else None


def _poems(documents: Iterable[Document]) -> Iterator[tuple[str, str]]:
    """Rows of one line each are one poem, as long as their file, author, work and title stay."""

    def poem_of(one: Document) -> tuple[Any, ...]:
        if "\n" in one.text:
            return (one.id,)
        file = one.id.rpartition(":")[0] or ("lines" if one.id.isdecimal() else one.id)
        return one.fields.get("title") or one.work or file, one.author

    for (name, *_), own in groupby(documents, poem_of):
        yield str(name), "\n".join(one.text for one in own)
